import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import ORIGIN, X, Z, belt, publish, rectangle

# Parameters
ACCESS_TRAVEL = 6
ACCESS_MARGIN = 2

doc = App.newDocument("AccessSeal")
# Access seal
access_end = X * ACCESS_TRAVEL
access_plan = Part.Face(rectangle(44, 30, 0)).cut(Part.Face(belt(ORIGIN, 8, access_end, 8)))
access_plate = access_plan.Faces[0].extrude(Z * 4)
access_inset = ACCESS_MARGIN
access_seal = access_plan.Faces[0].makeOffset2D(-access_inset).translated(Z * 4).extrude(Z * 2)
publish(doc, "AccessSeal", access_plate.fuse(access_seal).translated(Vector(-400, -660, 0)))
doc.recompute()
