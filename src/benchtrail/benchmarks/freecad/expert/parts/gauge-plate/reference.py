import math

import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    X,
    Y,
    Z,
    circles_of,
    constrain,
    cos,
    draw_circle,
    draw_polygon,
    edges_of,
    feature,
    heading,
    leg,
    near,
    publish,
    rod,
    sketch_on,
    tan,
)

# Parameters
BASE = 100
TOP = 70
HEIGHT = 60
LEAN = 80
SPACING = 30
RISE = 4
SIDE = 10
POCKET_X = 62
DISC = 30

# Fixed sizes
THICKNESS = 6
CORNER = 10
HOLE = 6
EDGE = 12
POCKET_DEPTH = 2
LAND = 3
BEVEL = 4
DOWEL = 4
SKIN = 1.5
BREAK = 0.5
TIP = 4
EASE = 1

doc = App.newDocument("GaugePlate")
body = doc.addObject("PartDesign::Body", "Plate")

# Outline: drawn roughly, and pulled into shape by its constraints
outline = sketch_on(body, "XY_Plane")
rough = [Vector(0, 0, 0), Vector(100, 0, 0), Vector(80, 60, 0), Vector(10, 60, 0)]
outline.addGeometry([Part.LineSegment(rough[number], rough[(number + 1) % 4]) for number in range(4)])
constrain(outline, *[("Coincident", number, 2, (number + 1) % 4, 1) for number in range(4)])
constrain(outline, ("Coincident", 0, 1, -1, 1), ("Horizontal", 0), ("DistanceX", 0, 1, 0, 2, BASE))
constrain(outline, ("Horizontal", 2), ("DistanceX", 2, 2, 2, 1, TOP))
constrain(outline, ("DistanceY", 2, 2, HEIGHT), ("Angle", 0, 1, 3, 2, math.radians(LEAN)))
blank = feature(body, "Pad", "Blank", Profile=outline, Length=THICKNESS)

top_left = Vector(HEIGHT / tan(LEAN), HEIGHT, 0)
top_right = top_left + X * TOP
upright = edges_of(blank, lambda point: (point - top_right - Z * THICKNESS / 2).Length < 0.001)
shaped = feature(body, "Fillet", "Corner", Base=upright, Radius=CORNER)
if LEAN > 90:
    upright = edges_of(shaped, lambda point: (point - top_left - Z * THICKNESS / 2).Length < 0.001)
    feature(body, "Fillet", "Tip", Base=upright, Radius=TIP)

# Holes
holes = sketch_on(body, "XY_Plane")
first = Vector(EDGE / tan(LEAN / 2), EDGE, 0)
guesses = [first, first + X * SPACING, top_left + Vector(TOP / 2, -EDGE, 0)]
holes.addGeometry([Part.Circle(guess, Z, HOLE / 2) for guess in guesses])
constrain(holes, ("Diameter", 0, HOLE), ("Equal", 0, 1), ("Equal", 0, 2))
constrain(holes, ("DistanceX", 0, 3, first.x), ("DistanceY", 0, 3, first.y))
constrain(holes, ("Distance", 0, 3, 1, 3, SPACING), ("DistanceY", 0, 3, 1, 3, RISE))
constrain(holes, ("DistanceX", 2, 3, top_left.x + TOP / 2 + SIDE), ("DistanceY", 2, 3, HEIGHT - EDGE))
drilled = feature(body, "Pocket", "Holes", Profile=holes, Type="ThroughAll", Reversed=True)

# Pocket
underside = next(face for face in drilled.Shape.Faces if near(face.CenterOfMass.z, 0))
centre = Part.Vertex(POCKET_X, HEIGHT / 2, 0)
room = min(centre.distToShape(wire)[0] for wire in underside.Wires)
recess = draw_circle(sketch_on(body, "XY_Plane", THICKNESS), 2 * (room - LAND), POCKET_X, HEIGHT / 2)
recessed = feature(body, "Pocket", "Recess", Profile=recess, Length=POCKET_DEPTH)

# Broken edges
rims = [edge for edge in circles_of(drilled.Shape) if near(edge.Curve.Radius, HOLE / 2)]
centres = [edge.Curve.Center for edge in rims if near(edge.Curve.Center.z, THICKNESS)]
mouths = edges_of(recessed, lambda point: any(near((point - at).Length, HOLE / 2) for at in centres))
broken = feature(body, "Chamfer", "Mouths", Base=mouths, Size=BREAK)
bevel = sketch_on(body, "YZ_Plane")
draw_polygon(bevel, [(0, THICKNESS - BEVEL), (BEVEL, THICKNESS), (0, THICKNESS)])
feature(body, "Pocket", "Bevel", Profile=bevel, Type="ThroughAll", SideType="Symmetric")

# Dowel hole
middle = (first + holes.getPoint(1, 3)) / 2
sunk = (middle - centre.Point).Length < room - LAND + DOWEL / 2
dowel_depth = THICKNESS - SKIN - (POCKET_DEPTH if sunk else 0)
dowel = draw_circle(sketch_on(body, "XY_Plane"), DOWEL, middle.x, middle.y)
doweled = feature(body, "Pocket", "Dowel", Profile=dowel, Length=dowel_depth, Reversed=True)

# Bevel under the left edge
ease = sketch_on(body, "YZ_Plane", turn=App.Rotation(Y, LEAN))
draw_polygon(ease, [(-EASE, 0), (EASE, 2 * EASE), (EASE, 0)])
feature(body, "Pocket", "Ease", Profile=ease, Type="ThroughAll", SideType="Symmetric")

# The disc meets the foot of the right edge, the edge itself, or the rounded corner
radius = DISC / 2
slant = heading(top_right - X * BASE)
round_centre = top_right + Vector(-CORNER * tan((180 - slant) / 2), -CORNER, 0)
disc_x = BASE + radius / tan(slant / 2)
if radius + radius * cos(slant) > round_centre.y - CORNER * cos(slant):
    disc_x = round_centre.x + leg(radius + CORNER, radius - round_centre.y)
foot = Vector(disc_x, radius, 0)
publish(doc, "Disc", rod(DISC, foot, foot + Z * THICKNESS))
doc.recompute()
