import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

OUTER_DIAMETER = 44
HUB_LENGTH = 22
BORE = 13
JAW_COUNT = 3
JAW_HEIGHT = 12
SET_SCREW = 5

doc = App.newDocument("JawCouplingHub")
body = doc.addObject("PartDesign::Body", "Hub")
normal = Vector(0, 0, 1)


def make_sketch(name, plane):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def add_circle(sketch, y, radius):
    circle = sketch.addGeometry(Part.Circle(Vector(0, y), normal, radius))
    sketch.addConstraint(Sketcher.Constraint("PointOnObject", circle, 3, -2))
    sketch.addConstraint(Sketcher.Constraint("DistanceY", circle, 3, y))
    sketch.addConstraint(Sketcher.Constraint("Radius", circle, radius))


outer = OUTER_DIAMETER / 2
inner = BORE / 2 + 3
span = math.radians(120 / JAW_COUNT)

ring = make_sketch("Ring", doc.XY_Plane)
add_circle(ring, 0, outer)
add_circle(ring, 0, BORE / 2)
barrel = body.newObject("PartDesign::Pad", "Barrel")
barrel.Profile = ring
barrel.Length = HUB_LENGTH

sector = make_sketch("Sector", doc.XY_Plane)
sector.AttachmentOffset = App.Placement(Vector(0, 0, HUB_LENGTH), App.Rotation())
for radius in (inner, outer):
    arc = sector.addGeometry(Part.ArcOfCircle(Part.Circle(Vector(), normal, radius), 0, span))
    sector.addConstraint(Sketcher.Constraint("Coincident", arc, 3, -1, 1))
    sector.addConstraint(Sketcher.Constraint("Radius", arc, radius))
    sector.addConstraint(Sketcher.Constraint("PointOnObject", arc, 1, -1))
    sector.addConstraint(Sketcher.Constraint("Angle", arc, span))
for end in (1, 2):
    flank = sector.addGeometry(Part.LineSegment(sector.getPoint(0, end), sector.getPoint(1, end)))
    sector.addConstraint(Sketcher.Constraint("Coincident", flank, 1, 0, end))
    sector.addConstraint(Sketcher.Constraint("Coincident", flank, 2, 1, end))
jaw = body.newObject("PartDesign::Pad", "Jaw")
jaw.Profile = sector
jaw.Length = JAW_HEIGHT

jaws = doc.addObject("PartDesign::PolarPattern", "Jaws")
jaws.Originals = [jaw]
jaws.Axis = (doc.Z_Axis, [""])
jaws.Angle = 360
jaws.Occurrences = JAW_COUNT
body.addObject(jaws)

screw = make_sketch("ScrewSection", doc.XZ_Plane)
add_circle(screw, HUB_LENGTH / 2, SET_SCREW / 2)
screw_hole = body.newObject("PartDesign::Pocket", "SetScrewHole")
screw_hole.Profile = screw
screw_hole.Type = "ThroughAll"

doc.recompute()
