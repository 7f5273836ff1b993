import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

HOLE_COUNT = 4
HOLE_PITCH = 30
TOP_WIDTH = 34
DOVETAIL_HEIGHT = 8
FLANK_ANGLE = 60
BASE_THICKNESS = 12
SCREW_HOLE = 5.5

doc = App.newDocument("DovetailRail")
body = doc.addObject("PartDesign::Body", "Rail")

length = (HOLE_COUNT - 1) * HOLE_PITCH + 30
height = BASE_THICKNESS + DOVETAIL_HEIGHT
top = TOP_WIDTH / 2
root = top - DOVETAIL_HEIGHT / math.tan(math.radians(FLANK_ANGLE))
base = top + 6

half = [(base, 0), (base, BASE_THICKNESS), (root, BASE_THICKNESS), (top, height)]
points = [Vector(y, z) for y, z in half] + [Vector(-y, z) for y, z in half[::-1]]

section = body.newObject("Sketcher::SketchObject", "Section")
section.AttachmentSupport = [(doc.YZ_Plane, "")]
section.MapMode = "FlatFace"
for start, end in zip(points, points[1:] + points[:1], strict=True):
    line = section.addGeometry(Part.LineSegment(start, end))
    section.addConstraint(Sketcher.Constraint("DistanceX", line, 1, start.x))
    section.addConstraint(Sketcher.Constraint("DistanceY", line, 1, start.y))
for line in range(section.GeometryCount):
    section.addConstraint(Sketcher.Constraint("Coincident", line, 2, (line + 1) % section.GeometryCount, 1))

bar = body.newObject("PartDesign::Pad", "Bar")
bar.Profile = section
bar.Length = length
doc.recompute()

top_face = max(bar.Shape.Faces, key=lambda face: face.CenterOfMass.z)
centre = body.newObject("Sketcher::SketchObject", "FirstHole")
centre.Placement.Base.z = top_face.CenterOfMass.z
centre.addGeometry(Part.Circle(Vector(15, 0), Vector(0, 0, 1), SCREW_HOLE / 2))
centre.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -1))
centre.addConstraint(Sketcher.Constraint("DistanceX", 0, 3, 15))
centre.addConstraint(Sketcher.Constraint("Diameter", 0, SCREW_HOLE))

hole = body.newObject("PartDesign::Hole", "ScrewHole")
hole.Profile = centre
hole.Diameter = SCREW_HOLE
hole.DepthType = "ThroughAll"
hole.HoleCutType = "Countersink"
hole.HoleCutDiameter = 2 * SCREW_HOLE
hole.HoleCutCountersinkAngle = 90

row = doc.addObject("PartDesign::LinearPattern", "ScrewHoles")
row.Originals = [hole]
row.Direction = (doc.X_Axis, [""])
row.Length = bar.Length.Value - 30
row.Occurrences = HOLE_COUNT
body.addObject(row)

doc.recompute()
