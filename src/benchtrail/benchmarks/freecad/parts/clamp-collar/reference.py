import FreeCAD as App
from FreeCAD import Vector

BORE = 20
WALL = 12
WIDTH = 15
SLIT = 1.5
SCREW = 4

doc = App.newDocument("ClampCollar")

data = doc.addObject("Spreadsheet::Sheet", "Data")
inputs = [("bore", BORE), ("wall", WALL), ("width", WIDTH), ("slit", SLIT), ("screw", SCREW)]
for row, (name, value) in enumerate(inputs, start=1):
    data.set(f"A{row}", name)
    data.set(f"B{row}", f"={value} mm")
    data.setAlias(f"B{row}", name)
data.set("D1", "=bore / 2 + wall")
data.setAlias("D1", "outer_radius")

blank = doc.addObject("Part::Cylinder", "Blank")
blank.setExpression("Radius", "Data.outer_radius")
blank.setExpression("Height", "Data.width")

bore = doc.addObject("Part::Cylinder", "Bore")
bore.setExpression("Radius", "Data.bore / 2")
bore.setExpression("Height", "Data.width")

ring = doc.addObject("Part::Cut", "Ring")
ring.Base = blank
ring.Tool = bore
doc.recompute()

chamfered = doc.addObject("Part::Chamfer", "Chamfered")
chamfered.Base = ring
chamfered.Edges = [(i, 0.5, 0.5) for i, edge in enumerate(ring.Shape.Edges, 1) if edge.isClosed()]

slit = doc.addObject("Part::Box", "Slit")
slit.setExpression("Length", "Data.outer_radius")
slit.setExpression("Width", "Data.slit")
slit.setExpression("Height", "Data.width")
slit.setExpression("Placement.Base.y", "-Data.slit / 2")


def screw_cut(name, radius, start, turn):
    tool = doc.addObject("Part::Cylinder", name)
    tool.Placement.Rotation = App.Rotation(Vector(1, 0, 0), turn)
    tool.setExpression("Radius", radius)
    tool.setExpression("Height", "Data.outer_radius")
    tool.setExpression("Placement.Base.x", "(Data.bore + Data.wall) / 2")
    tool.setExpression("Placement.Base.y", start)
    tool.setExpression("Placement.Base.z", "Data.width / 2")
    return tool


tapping = screw_cut("TappingHole", "0.4 * Data.screw", "0 mm", 90)
clearance = screw_cut("Clearance", "(Data.screw + 0.5 mm) / 2", "0 mm", -90)
data.set("D2", "=slit / 2 + 4 mm")
data.setAlias("D2", "head_seat")
head = screw_cut("Counterbore", "(Data.screw + 4 mm) / 2", "Data.head_seat", -90)

cutters = doc.addObject("Part::MultiFuse", "Cutters")
cutters.Shapes = [slit, tapping, clearance, head]

collar = doc.addObject("Part::Cut", "Collar")
collar.Base = chamfered
collar.Tool = cutters

doc.recompute()
