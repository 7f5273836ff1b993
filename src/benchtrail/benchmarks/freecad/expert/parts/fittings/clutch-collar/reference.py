import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import ORIGIN, X, Z, block, publish, rod

# Parameters
CLUTCH_DEPTH = 3
CLUTCH_LENGTH = 6

doc = App.newDocument("ClutchCollar")
# Clutch collar
clutch_floor = 10 - CLUTCH_DEPTH
clutch_groove = block((-2, 2), (clutch_floor, 11), (10 - CLUTCH_LENGTH, 11))
clutch_plain = rod(20, ORIGIN, Z * 10).cut(clutch_groove)
clutch_pinned = clutch_plain.fuse(rod(8, Z * 10, Z * 15))
clutch_pair = Part.makeCompound([clutch_pinned.translated(X * -16), clutch_plain.translated(X * 16)])
publish(doc, "ClutchCollar", clutch_pair.translated(Vector(-240, -660, 0)))
doc.recompute()
