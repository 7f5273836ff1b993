import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

JOURNAL_DIAMETER = 21
SHOULDER_HEIGHT = 3
DRIVE_LENGTH = 44
BODY_LENGTH = 60
JOURNAL_LENGTH = 20
KEY_WIDTH = 6
KEY_DEPTH = 3

doc = App.newDocument("KeyedShaft")
body = doc.addObject("PartDesign::Body", "Shaft")


def half_section(name, points):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XY_Plane, "")]
    sketch.MapMode = "FlatFace"
    corners = [Vector(x, y) for x, y in points]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        line = sketch.addGeometry(Part.LineSegment(start, end))
        sketch.addConstraint(Sketcher.Constraint("DistanceX", line, 1, start.x))
        sketch.addConstraint(Sketcher.Constraint("DistanceY", line, 1, start.y))
    for line in range(len(corners)):
        sketch.addConstraint(Sketcher.Constraint("Coincident", line, 2, (line + 1) % len(corners), 1))
    return sketch


journal = JOURNAL_DIAMETER / 2
shoulder = journal + SHOULDER_HEIGHT
body_end = DRIVE_LENGTH + BODY_LENGTH
length = body_end + JOURNAL_LENGTH

outline = [(0, 0), (0, journal - 1), (1, journal), (DRIVE_LENGTH, journal), (DRIVE_LENGTH, shoulder)]
outline += [(body_end, shoulder), (body_end, journal), (length - 1, journal), (length, journal - 1)]
turned = body.newObject("PartDesign::Revolution", "Turned")
turned.Profile = half_section("Outline", [*outline, (length, 0)])
turned.ReferenceAxis = (doc.X_Axis, [""])
turned.Angle = 360

near, far = length - 4.3, length - 3
root = journal - 0.5
circlip = body.newObject("PartDesign::Groove", "CirclipGroove")
circlip.Profile = half_section("Circlip", [(near, root), (far, root), (far, shoulder), (near, shoulder)])
circlip.ReferenceAxis = (doc.X_Axis, [""])
circlip.Angle = 360

radius = KEY_WIDTH / 2
first, last = 5 + radius, DRIVE_LENGTH - 5 - radius
slot = body.newObject("Sketcher::SketchObject", "KeyOutline")
slot.AttachmentSupport = [(doc.XY_Plane, "")]
slot.MapMode = "FlatFace"
slot.AttachmentOffset = App.Placement(Vector(0, 0, journal), App.Rotation())
up = Vector(0, 0, 1)
slot.addGeometry(Part.ArcOfCircle(Part.Circle(Vector(first, 0), up, radius), math.pi / 2, 3 * math.pi / 2))
slot.addGeometry(Part.LineSegment(Vector(first, -radius), Vector(last, -radius)))
slot.addGeometry(Part.ArcOfCircle(Part.Circle(Vector(last, 0), up, radius), -math.pi / 2, math.pi / 2))
slot.addGeometry(Part.LineSegment(Vector(last, radius), Vector(first, radius)))
for i in range(4):
    slot.addConstraint(Sketcher.Constraint("Tangent", i, 2, (i + 1) % 4, 1))
for arc, x in ((0, first), (2, last)):
    slot.addConstraint(Sketcher.Constraint("PointOnObject", arc, 3, -1))
    slot.addConstraint(Sketcher.Constraint("DistanceX", arc, 3, x))
    slot.addConstraint(Sketcher.Constraint("Radius", arc, radius))

keyseat = body.newObject("PartDesign::Pocket", "Keyseat")
keyseat.Profile = slot
keyseat.Length = KEY_DEPTH

doc.recompute()
