import math

import FreeCAD as App
import Part
from FreeCAD import Vector

HOSE_BORE = 10
BARB_COUNT = 3
BARB_PITCH = 6
ACROSS_FLATS = 21
HEX_HEIGHT = 8
SPIGOT_LENGTH = 12

doc = App.newDocument("HoseBarb")

corner_radius = ACROSS_FLATS / 2 / math.cos(math.radians(30))
angles = [math.radians(60 * i) for i in range(6)]
corners = [Vector(corner_radius * math.cos(a), corner_radius * math.sin(a), 0) for a in angles]
hexagon = Part.makePolygon([*corners, corners[0]])
nut = Part.Face(hexagon).extrude(Vector(0, 0, HEX_HEIGHT))

spigot = Part.makeCylinder(8, SPIGOT_LENGTH, Vector(0, 0, 0), Vector(0, 0, -1))
tip = min(spigot.Edges, key=lambda edge: edge.CenterOfMass.z)
spigot = spigot.makeChamfer(1, [tip])

stem = HOSE_BORE / 2
neck = Part.makeCylinder(stem, 5, Vector(0, 0, HEX_HEIGHT))
barbs = []
for i in range(BARB_COUNT):
    start = Vector(0, 0, HEX_HEIGHT + 5 + i * BARB_PITCH)
    barbs.append(Part.makeCone(stem + 0.75, stem, BARB_PITCH, start))
fitting = nut.fuse([spigot, neck, *barbs])

length = SPIGOT_LENGTH + HEX_HEIGHT + 5 + BARB_COUNT * BARB_PITCH
passage = Part.makeCylinder(stem - 1.5, length, Vector(0, 0, -SPIGOT_LENGTH))
fitting = fitting.cut(passage)

doc.addObject("Part::Feature", "HoseBarb").Shape = fitting.removeSplitter()
doc.recompute()
