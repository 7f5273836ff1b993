import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

WHEEL_DIAMETER = 90
SLOT_COUNT = 5
PIN_DIAMETER = 6
THICKNESS = 6
BORE = 10
HUB_HEIGHT = 10

doc = App.newDocument("GenevaWheel")
body = doc.addObject("PartDesign::Body", "Wheel")
normal = Vector(0, 0, 1)


def new_sketch(name):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XY_Plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def circle(name, radius, x=0, y=0):
    sketch = new_sketch(name)
    sketch.addGeometry(Part.Circle(Vector(x, y), normal, radius))
    sketch.addConstraint(Sketcher.Constraint("Radius", 0, radius))
    sketch.addConstraint(Sketcher.Constraint("DistanceX", 0, 3, x))
    sketch.addConstraint(Sketcher.Constraint("DistanceY", 0, 3, y))
    return sketch


def pad(name, sketch, length):
    feature = body.newObject("PartDesign::Pad", name)
    feature.Profile = sketch
    feature.Length = length


def pocket(name, sketch):
    feature = body.newObject("PartDesign::Pocket", name)
    feature.Profile = sketch
    feature.Type = "ThroughAll"
    feature.Reversed = True
    return feature


half_pitch = math.radians(180 / SLOT_COUNT)
rim = WHEEL_DIAMETER / 2
centre_distance = rim / math.cos(half_pitch)
crank = rim * math.tan(half_pitch)

pad("Disc", circle("DiscOutline", rim), THICKNESS)
pad("Hub", circle("HubOutline", BORE / 2 + 5), THICKNESS + HUB_HEIGHT)
pocket("Bore", circle("BoreOutline", BORE / 2))

pin = PIN_DIAMETER / 2
inner, outer = centre_distance - crank, rim + 1
track = new_sketch("Track")
track.addGeometry(Part.ArcOfCircle(Part.Circle(Vector(inner, 0), normal, pin), math.pi / 2, 1.5 * math.pi))
track.addGeometry(Part.LineSegment(Vector(inner, -pin), Vector(outer, -pin)))
track.addGeometry(Part.LineSegment(Vector(outer, -pin), Vector(outer, pin)))
track.addGeometry(Part.LineSegment(Vector(outer, pin), Vector(inner, pin)))
for i, joint in enumerate(("Tangent", "Coincident", "Coincident", "Tangent")):
    track.addConstraint(Sketcher.Constraint(joint, i, 2, (i + 1) % 4, 1))
for line, direction in ((1, "Horizontal"), (2, "Vertical"), (3, "Horizontal")):
    track.addConstraint(Sketcher.Constraint(direction, line))
track.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -1))
track.addConstraint(Sketcher.Constraint("Radius", 0, pin))
track.addConstraint(Sketcher.Constraint("DistanceX", 0, 3, inner))
track.addConstraint(Sketcher.Constraint("DistanceX", 2, 1, outer))
slot = pocket("Slot", track)

lock_x = centre_distance * math.cos(half_pitch)
lock_y = centre_distance * math.sin(half_pitch)
lock = pocket("LockingArc", circle("LockOutline", crank - 1.5 * PIN_DIAMETER, lock_x, lock_y))

stations = doc.addObject("PartDesign::PolarPattern", "Stations")
stations.Originals = [slot, lock]
stations.Axis = (doc.Z_Axis, [""])
stations.Angle = 360
stations.Occurrences = SLOT_COUNT
body.addObject(stations)

doc.recompute()
