import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

BEARING_DIAMETER = 52
FLANGE_THICKNESS = 10
SPIGOT_HEIGHT = 6
SHAFT_HOLE = 21
SCREW_COUNT = 4
SCREW_HOLE = 5.5

doc = App.newDocument("BearingCap")
body = doc.addObject("PartDesign::Body", "Cap")


def circle_sketch(name, diameter, z, x=0):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XY_Plane, "")]
    sketch.MapMode = "FlatFace"
    sketch.AttachmentOffset = App.Placement(Vector(0, 0, z), App.Rotation())
    circle = sketch.addGeometry(Part.Circle(Vector(x, 0), Vector(0, 0, 1), diameter / 2))
    sketch.addConstraint(Sketcher.Constraint("Diameter", circle, diameter))
    sketch.addConstraint(Sketcher.Constraint("DistanceX", circle, 3, x))
    sketch.addConstraint(Sketcher.Constraint("PointOnObject", circle, 3, -1))
    return sketch


flange = body.newObject("PartDesign::Pad", "Flange")
flange.Profile = circle_sketch("FlangeOutline", BEARING_DIAMETER + 36, 0)
flange.Length = FLANGE_THICKNESS
doc.recompute()

outer_edge = max(flange.Shape.Edges, key=lambda edge: edge.CenterOfMass.z)
chamfer = body.newObject("PartDesign::Chamfer", "RimChamfer")
chamfer.Base = (flange, [f"Edge{flange.Shape.findSubShape(outer_edge)[1]}"])
chamfer.Size = 1.5

spigot = body.newObject("PartDesign::Pad", "Spigot")
spigot.Profile = circle_sketch("SpigotOutline", BEARING_DIAMETER, 0)
spigot.Length = SPIGOT_HEIGHT
spigot.Reversed = True

relief = body.newObject("PartDesign::Pocket", "Relief")
relief.Profile = circle_sketch("ReliefOutline", BEARING_DIAMETER - 8, 0)
relief.Length = spigot.Length

shaft = body.newObject("PartDesign::Pocket", "ShaftHole")
shaft.Profile = circle_sketch("ShaftOutline", SHAFT_HOLE, FLANGE_THICKNESS)
shaft.Type = "ThroughAll"
doc.recompute()

screw = body.newObject("PartDesign::Hole", "ScrewHole")
screw.Profile = circle_sketch("ScrewCentre", SCREW_HOLE, FLANGE_THICKNESS, x=BEARING_DIAMETER / 2 + 9)
screw.Diameter = SCREW_HOLE
screw.DepthType = "ThroughAll"
screw.HoleCutType = "Counterbore"
screw.HoleCutDiameter = screw.Diameter.Value + 4
screw.HoleCutDepth = 5

screws = doc.addObject("PartDesign::PolarPattern", "ScrewHoles")
screws.Originals = [screw]
screws.Axis = (doc.Z_Axis, [""])
screws.Angle = 360
screws.Occurrences = SCREW_COUNT
body.addObject(screws)

doc.recompute()
