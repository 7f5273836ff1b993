import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

NECK_WIDTH = 13
NECK_HEIGHT = 8
FOOT_LEDGE = 4.5
FOOT_HEIGHT = 6
LENGTH = 26
HOLE = 6.5

doc = App.newDocument("TSlotNut")
body = doc.addObject("PartDesign::Body", "Nut")

neck = NECK_WIDTH / 2
foot = neck + FOOT_LEDGE
height = FOOT_HEIGHT + NECK_HEIGHT

section = body.newObject("Sketcher::SketchObject", "Section")
section.AttachmentSupport = [(doc.XZ_Plane, "")]
section.MapMode = "FlatFace"
right = [(foot, 0), (foot, FOOT_HEIGHT), (neck, FOOT_HEIGHT), (neck, height)]
points = [Vector(x, z) for x, z in right] + [Vector(-x, z) for x, z in reversed(right)]
for i in range(8):
    section.addGeometry(Part.LineSegment(points[i], points[(i + 1) % 8]))
for i in range(8):
    section.addConstraint(Sketcher.Constraint("Coincident", i, 2, (i + 1) % 8, 1))
for i, (x, z) in enumerate(right):
    section.addConstraint(Sketcher.Constraint("DistanceX", i, 1, x))
    section.addConstraint(Sketcher.Constraint("DistanceY", i, 1, z))
    section.addConstraint(Sketcher.Constraint("Symmetric", i, 1, 7 - i, 1, -2))

bar = body.newObject("PartDesign::Pad", "Bar")
bar.Profile = section
bar.Length = LENGTH
bar.SideType = "Symmetric"
doc.recompute()

bottom_edges = [
    f"Edge{number}"
    for number, edge in enumerate(bar.Shape.Edges, start=1)
    if edge.BoundBox.ZMax < 1e-6 and edge.BoundBox.YLength > 1
]
chamfer = body.newObject("PartDesign::Chamfer", "FootChamfers")
chamfer.Base = (bar, bottom_edges)
chamfer.Size = 1.5
doc.recompute()

centre = body.newObject("Sketcher::SketchObject", "HoleCentre")
centre.AttachmentSupport = [(doc.XY_Plane, "")]
centre.MapMode = "FlatFace"
centre.AttachmentOffset = App.Placement(Vector(0, 0, height), App.Rotation())
centre.addGeometry(Part.Circle(Vector(0, 0), Vector(0, 0, 1), 3))
centre.addConstraint(Sketcher.Constraint("Coincident", 0, 3, -1, 1))
centre.addConstraint(Sketcher.Constraint("Radius", 0, 3))

hole = body.newObject("PartDesign::Hole", "TappingHole")
hole.Profile = centre
hole.Diameter = HOLE
hole.DepthType = "ThroughAll"
hole.HoleCutType = "Countersink"
hole.HoleCutDiameter = HOLE + 2
hole.HoleCutCountersinkAngle = 90

doc.recompute()
