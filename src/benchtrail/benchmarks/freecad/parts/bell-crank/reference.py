import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

INPUT_ARM = 70
OUTPUT_ARM = 45
ARM_ANGLE = 90
ARM_WIDTH = 14
THICKNESS = 6
PIVOT_BORE = 13
PIN_HOLE = 6

doc = App.newDocument("BellCrank")
body = doc.addObject("PartDesign::Body", "Crank")
z_axis = Vector(0, 0, 1)


def turned_sketch(name, angle):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XY_Plane, "")]
    sketch.MapMode = "FlatFace"
    sketch.AttachmentOffset = App.Placement(Vector(), App.Rotation(z_axis, angle))
    return sketch


def add_circle(sketch, x, diameter):
    circle = sketch.addGeometry(Part.Circle(Vector(x, 0), z_axis, diameter / 2))
    sketch.addConstraint(Sketcher.Constraint("DistanceX", circle, 3, x))
    sketch.addConstraint(Sketcher.Constraint("PointOnObject", circle, 3, -1))
    sketch.addConstraint(Sketcher.Constraint("Diameter", circle, diameter))


def add_arm(name, reach, angle):
    half = ARM_WIDTH / 2
    sketch = turned_sketch(f"{name}Outline", angle)
    sketch.addGeometry(Part.LineSegment(Vector(0, half), Vector(0, -half)))
    sketch.addGeometry(Part.LineSegment(Vector(0, -half), Vector(reach, -half)))
    sketch.addGeometry(Part.ArcOfCircle(Vector(reach, -half), Vector(reach + half, 0), Vector(reach, half)))
    sketch.addGeometry(Part.LineSegment(Vector(reach, half), Vector(0, half)))
    for i, joint in enumerate(("Coincident", "Tangent", "Tangent", "Coincident")):
        sketch.addConstraint(Sketcher.Constraint(joint, i, 2, (i + 1) % 4, 1))
    sketch.addConstraint(Sketcher.Constraint("Horizontal", 1))
    sketch.addConstraint(Sketcher.Constraint("Horizontal", 3))
    sketch.addConstraint(Sketcher.Constraint("Vertical", 0))
    sketch.addConstraint(Sketcher.Constraint("Symmetric", 0, 1, 0, 2, -1, 1))
    sketch.addConstraint(Sketcher.Constraint("Radius", 2, half))
    sketch.addConstraint(Sketcher.Constraint("DistanceX", 2, 3, reach))
    add_circle(sketch, reach, PIN_HOLE)

    arm = body.newObject("PartDesign::Pad", name)
    arm.Profile = sketch
    arm.Length = THICKNESS
    return arm


input_arm = add_arm("InputArm", INPUT_ARM, 0)
add_arm("OutputArm", OUTPUT_ARM, ARM_ANGLE)

hub_outline = turned_sketch("HubOutline", 0)
add_circle(hub_outline, 0, PIVOT_BORE + 18)
hub = body.newObject("PartDesign::Pad", "Hub")
hub.Profile = hub_outline
hub.Length = input_arm.Length.Value + 8

bore_outline = turned_sketch("BoreOutline", 0)
add_circle(bore_outline, 0, PIVOT_BORE)
bore = body.newObject("PartDesign::Pocket", "Bore")
bore.Profile = bore_outline
bore.Type = "ThroughAll"
bore.Reversed = True
doc.recompute()

hub_top = bore.Shape.BoundBox.ZMax
rims = [f"Edge{i}" for i, edge in enumerate(bore.Shape.Edges, 1) if edge.CenterOfMass.z > hub_top - 1e-6]
chamfer = body.newObject("PartDesign::Chamfer", "HubChamfers")
chamfer.Base = (bore, rims)
chamfer.Size = 0.8

doc.recompute()
