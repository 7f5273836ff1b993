import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

LENGTH = 110
WIDTH = 32
THICKNESS = 16
NOSE_ANGLE = 30
SLOT_WIDTH = 11
SLOT_TRAVEL = 20

doc = App.newDocument("StrapClamp")
body = doc.addObject("PartDesign::Body", "Clamp")
table = doc.addObject("Spreadsheet::Sheet", "Table")

entries = {
    "length": f"={LENGTH} mm",
    "width": f"={WIDTH} mm",
    "thickness": f"={THICKNESS} mm",
    "nose_angle": f"={NOSE_ANGLE} deg",
    "slot_width": f"={SLOT_WIDTH} mm",
    "travel": f"={SLOT_TRAVEL} mm",
    "nose_run": "=(thickness - 6 mm) / tan(nose_angle)",
    "slot_start": "=length - 26 mm - travel",
}
for column, (alias, formula) in zip("ABCDEFGH", entries.items(), strict=True):
    table.set(f"{column}1", alias)
    table.set(f"{column}2", formula)
    table.setAlias(f"{column}2", alias)


def new_sketch(name, plane):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def bind(sketch, constraint, expression):
    sketch.setExpression(f"Constraints[{sketch.addConstraint(constraint)}]", expression)


side = new_sketch("Side", doc.XZ_Plane)
draft = [Vector(0, 0), Vector(100, 0), Vector(100, 20), Vector(20, 20), Vector(0, 6)]
side.addGeometry([Part.LineSegment(draft[i], draft[(i + 1) % 5]) for i in range(5)])
side.addConstraint([Sketcher.Constraint("Coincident", i, 2, (i + 1) % 5, 1) for i in range(5)])
side.addConstraint([Sketcher.Constraint("Horizontal", 0), Sketcher.Constraint("Horizontal", 2)])
side.addConstraint([Sketcher.Constraint("Vertical", 1), Sketcher.Constraint("Vertical", 4)])
side.addConstraint(Sketcher.Constraint("Coincident", 0, 1, -1, 1))
side.addConstraint(Sketcher.Constraint("DistanceY", 4, 1, 6))
bind(side, Sketcher.Constraint("DistanceX", 0, 2, 100), "Table.length")
bind(side, Sketcher.Constraint("DistanceY", 1, 2, 20), "Table.thickness")
bind(side, Sketcher.Constraint("DistanceX", 3, 1, 20), "Table.nose_run")

strap = body.newObject("PartDesign::Pad", "Strap")
strap.Profile = side
strap.SideType = "Symmetric"
strap.setExpression("Length", "Table.width")

plan = new_sketch("Plan", doc.XY_Plane)
plan.addGeometry(Part.ArcOfCircle(Vector(50, 5), Vector(45, 0), Vector(50, -5)))
plan.addGeometry(Part.LineSegment(Vector(50, -5), Vector(70, -5)))
plan.addGeometry(Part.ArcOfCircle(Vector(70, -5), Vector(75, 0), Vector(70, 5)))
plan.addGeometry(Part.LineSegment(Vector(70, 5), Vector(50, 5)))
plan.addGeometry(Part.Circle(Vector(90, 0), Vector(0, 0, 1), 4.25))
plan.addConstraint([Sketcher.Constraint("Tangent", i, 2, (i + 1) % 4, 1) for i in range(4)])
plan.addConstraint([Sketcher.Constraint("PointOnObject", i, 3, -1) for i in (0, 2, 4)])
plan.addConstraint(Sketcher.Constraint("Equal", 0, 2))
plan.addConstraint(Sketcher.Constraint("Diameter", 4, 8.5))
bind(plan, Sketcher.Constraint("Radius", 0, 5), "Table.slot_width / 2")
bind(plan, Sketcher.Constraint("DistanceX", 0, 3, 50), "Table.slot_start")
bind(plan, Sketcher.Constraint("DistanceX", 0, 3, 2, 3, 20), "Table.travel")
bind(plan, Sketcher.Constraint("DistanceX", 4, 3, 90), "Table.length - 10 mm")

openings = body.newObject("PartDesign::Pocket", "Openings")
openings.Profile = plan
openings.Type = "ThroughAll"
openings.Reversed = True

doc.recompute()
