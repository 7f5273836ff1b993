import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import Y, block, publish, rod

# Parameters
BLANKING_INSET = 5
BLANKING_VENT = 0

doc = App.newDocument("BlankingShim")
# Blanking shim
blanking_blank = block((0, 30), (0, 16), (0, 2))
blanking_xs = (BLANKING_INSET, 30 - BLANKING_INSET)
blanking_holes = [rod(4, Vector(x, 8, -1), Vector(x, 8, 3)) for x in blanking_xs]
blanking_shim = blanking_blank.cut(blanking_holes)
if BLANKING_VENT:
    blanking_holes.append(rod(BLANKING_VENT, Vector(15, 8, -1), Vector(15, 8, 3)))
blanking_lid = blanking_blank.cut(blanking_holes).translated(Y * 22)
publish(doc, "BlankingShim", Part.makeCompound([blanking_shim, blanking_lid]).translated(Vector(-80, -660, 0)))
doc.recompute()
