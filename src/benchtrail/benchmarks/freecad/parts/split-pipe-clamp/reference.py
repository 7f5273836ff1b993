import FreeCAD as App
import Part
from FreeCAD import Vector

PIPE_DIAMETER = 28
WALL = 5
WIDTH = 22
GAP = 2
EAR_THICKNESS = 6
BOLT_HOLE = 6.5

doc = App.newDocument("SplitPipeClamp")

along = Vector(0, 1, 0)
front = Vector(0, -WIDTH / 2, 0)
outside = PIPE_DIAMETER / 2 + WALL
reach = outside + 18
split = GAP / 2

ears = Part.makeBox(2 * reach, WIDTH, EAR_THICKNESS, front + Vector(-reach, 0, split))
ears = ears.makeFillet(4, [edge for edge in ears.Edges if edge.BoundBox.ZLength > 1])

band = Part.makeCylinder(outside, WIDTH, front, along)
above_split = Part.makeBox(2 * reach, WIDTH, outside, front + Vector(-reach, 0, split))
half = ears.fuse(band.common(above_split))
half = half.cut(Part.makeCylinder(PIPE_DIAMETER / 2, WIDTH, front, along))

for x in (9 - reach, reach - 9):
    half = half.cut(Part.makeCylinder(BOLT_HOLE / 2, EAR_THICKNESS, Vector(x, 0, split)))

upper = half.removeSplitter()
lower = upper.copy()
lower.rotate(Vector(0, 0, 0), along, 180)

Part.show(upper, "UpperHalf")
Part.show(lower, "LowerHalf")
doc.recompute()
