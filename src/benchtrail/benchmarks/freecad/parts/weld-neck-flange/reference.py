import math

import FreeCAD as App
import Part
from FreeCAD import Vector

OUTER_DIAMETER = 160
THICKNESS = 18
BORE = 48
HUB_HEIGHT = 32
BOLT_COUNT = 6
BOLT_HOLE = 13

doc = App.newDocument("WeldNeckFlange")

disc = Part.makeCylinder(OUTER_DIAMETER / 2, THICKNESS)
disc = disc.makeChamfer(1, [edge for edge in disc.Edges if edge.isClosed()])
hub = Part.makeCone(BORE / 2 + 14, BORE / 2 + 4, HUB_HEIGHT, Vector(0, 0, THICKNESS))
raised_face = Part.makeCylinder(BORE / 2 + 15, 2, Vector(0, 0, -2))
flange = disc.fuse([hub, raised_face])

bore = Part.makeCylinder(BORE / 2, THICKNESS + HUB_HEIGHT + 2, Vector(0, 0, -2))
flange = flange.cut(bore)

bolt_radius = (OUTER_DIAMETER - 32) / 2
pitch = 360 / BOLT_COUNT
for i in range(BOLT_COUNT):
    angle = math.radians(pitch * (i + 0.5))
    centre = Vector(bolt_radius * math.cos(angle), bolt_radius * math.sin(angle), 0)
    flange = flange.cut(Part.makeCylinder(BOLT_HOLE / 2, THICKNESS, centre))

result = doc.addObject("Part::Feature", "Flange")
result.Shape = flange.removeSplitter()
doc.recompute()
