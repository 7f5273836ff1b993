import math

import FreeCAD as App
import Part
from FreeCAD import Vector

LENGTH = 70
WIDTH = 56
HEIGHT = 48
VEE_WIDTH = 28
VEE_ANGLE = 90
SLOT_DEPTH = 5

doc = App.newDocument("VBlock")

block = Part.makeBox(LENGTH, WIDTH, HEIGHT, Vector(0, -WIDTH / 2, 0))

vee_depth = VEE_WIDTH / 2 / math.tan(math.radians(VEE_ANGLE / 2))
left = Vector(0, -VEE_WIDTH / 2, HEIGHT)
right = Vector(0, VEE_WIDTH / 2, HEIGHT)
apex = Vector(0, 0, HEIGHT - vee_depth)
vee = Part.Face(Part.makePolygon([left, apex, right, left]))
block = block.cut(vee.extrude(Vector(LENGTH, 0, 0)))

relief = Part.makeBox(LENGTH, 3, 6, apex - Vector(0, 1.5, 2))
block = block.cut(relief)

slot = Part.makeBox(LENGTH, SLOT_DEPTH, 8, Vector(0, WIDTH / 2 - SLOT_DEPTH, 10))
opposite_slot = slot.mirror(Vector(0, 0, 0), Vector(0, 1, 0))
block = block.cut([slot, opposite_slot])

for x in (12, LENGTH - 12):
    block = block.cut(Part.makeCylinder(3.4, 12, Vector(x, 0, 0)))

Part.show(block.removeSplitter(), "VBlock")
doc.recompute()
