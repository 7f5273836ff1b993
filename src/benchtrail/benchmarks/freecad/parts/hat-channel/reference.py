import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

INNER_WIDTH = 36
INNER_HEIGHT = 24
GAUGE = 2
FLANGE = 20
LENGTH = 80
HOLE = 5.5

doc = App.newDocument("HatChannel")
body = doc.addObject("PartDesign::Body", "Channel")

sheet = doc.addObject("Spreadsheet::Sheet", "Sizes")
rows = [
    ("inner_width", f"={INNER_WIDTH} mm"),
    ("inner_height", f"={INNER_HEIGHT} mm"),
    ("gauge", f"={GAUGE} mm"),
    ("flange", f"={FLANGE} mm"),
    ("length", f"={LENGTH} mm"),
    ("hole", f"={HOLE} mm"),
    ("inside", "=inner_width / 2"),
    ("outside", "=inside + gauge"),
    ("tip", "=outside + flange"),
    ("crown", "=inner_height + gauge"),
]
for number, (alias, formula) in enumerate(rows, start=1):
    sheet.set(f"A{number}", formula)
    sheet.setAlias(f"A{number}", alias)
doc.recompute()


def value(expression):
    return sheet.evalExpression(expression).Value


def drive(sketch, kind, target, expression):
    index = sketch.addConstraint(Sketcher.Constraint(kind, *target, value(expression)))
    sketch.setExpression(f"Constraints[{index}]", expression)


half = [
    ("Sizes.inside", "Sizes.inner_height"),
    ("Sizes.inside", "0 mm"),
    ("Sizes.tip", "0 mm"),
    ("Sizes.tip", "Sizes.gauge"),
    ("Sizes.outside", "Sizes.gauge"),
    ("Sizes.outside", "Sizes.crown"),
]
corners = half + [(f"-{x}", z) for x, z in reversed(half)]
points = [Vector(value(x), value(z)) for x, z in corners]

section = body.newObject("Sketcher::SketchObject", "Section")
section.AttachmentSupport = [(doc.XZ_Plane, "")]
section.MapMode = "FlatFace"
section.addGeometry([Part.LineSegment(points[i], points[(i + 1) % 12]) for i in range(12)])
section.addConstraint([Sketcher.Constraint("Coincident", i, 2, (i + 1) % 12, 1) for i in range(12)])
for i, (x, z) in enumerate(corners):
    drive(section, "DistanceX", (i, 1), x)
    drive(section, "DistanceY", (i, 1), z)

strip = body.newObject("PartDesign::Pad", "Strip")
strip.Profile = section
strip.Reversed = True
strip.setExpression("Length", "Sizes.length")

layout = body.newObject("Sketcher::SketchObject", "HoleLayout")
layout.AttachmentSupport = [(doc.XY_Plane, "")]
layout.MapMode = "FlatFace"
centres = [("0 mm", "Sizes.length / 2", "2 * Sizes.hole")]
for x in ("Sizes.tip - 8 mm", "8 mm - Sizes.tip"):
    centres += [(x, "12 mm", "Sizes.hole"), (x, "Sizes.length - 12 mm", "Sizes.hole")]
for x, y, diameter in centres:
    circle = layout.addGeometry(Part.Circle(Vector(value(x), value(y)), Vector(0, 0, 1), 2))
    drive(layout, "DistanceX", (circle, 3), x)
    drive(layout, "DistanceY", (circle, 3), y)
    drive(layout, "Diameter", (circle,), diameter)

holes = body.newObject("PartDesign::Pocket", "Holes")
holes.Profile = layout
holes.Reversed = True
holes.setExpression("Length", "Sizes.crown")

doc.recompute()
