import math

import FreeCAD as App
from FreeCAD import Vector

BALL_DIAMETER = 16
BALL_HEIGHT = 24
NECK_DIAMETER = 7
ACROSS_FLATS = 17
SHANK_DIAMETER = 10
SHANK_LENGTH = 20

doc = App.newDocument("BallStud")

collar = doc.addObject("Part::Prism", "Collar")
collar.Polygon = 6
collar.Circumradius = ACROSS_FLATS / 2 / math.cos(math.pi / 6)
collar.Height = 5

neck = doc.addObject("Part::Cone", "Neck")
neck.Radius1 = NECK_DIAMETER / 2 + 2
neck.Radius2 = NECK_DIAMETER / 2
neck.Height = BALL_HEIGHT - collar.Height.Value
neck.Placement.Base = Vector(0, 0, 5)

ball = doc.addObject("Part::Sphere", "Ball")
ball.Radius = BALL_DIAMETER / 2
ball.Angle2 = 60
ball.Placement.Base = Vector(0, 0, BALL_HEIGHT)

shank = doc.addObject("Part::Cylinder", "Shank")
shank.Radius = SHANK_DIAMETER / 2
shank.Height = SHANK_LENGTH
shank.Placement.Base = Vector(0, 0, -SHANK_LENGTH)
doc.recompute()

heights = [edge.CenterOfMass.z for edge in shank.Shape.Edges]
lead_in = doc.addObject("Part::Chamfer", "LeadIn")
lead_in.Base = shank
lead_in.Edges = [(heights.index(min(heights)) + 1, 1, 1)]

blank = doc.addObject("Part::MultiFuse", "Blank")
blank.Shapes = [collar, neck, ball, lead_in]

pin_hole = doc.addObject("Part::Cylinder", "PinHole")
pin_hole.Radius = 1.25
pin_hole.Height = 2 * SHANK_DIAMETER
pin_hole.Placement.Base = Vector(0, SHANK_DIAMETER, 4 - SHANK_LENGTH)
pin_hole.Placement.Rotation = App.Rotation(Vector(1, 0, 0), 90)

stud = doc.addObject("Part::Cut", "BallStud")
stud.Base = blank
stud.Tool = pin_hole

doc.recompute()
