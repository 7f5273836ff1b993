import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

OUTER_DIAMETER = 100
RIM_WIDTH = 20
GROOVE_DEPTH = 11
GROOVE_ANGLE = 38
HUB_LENGTH = 14
BORE = 18
KEY_WIDTH = 5

doc = App.newDocument("VBeltPulley")
body = doc.addObject("PartDesign::Body", "Pulley")


def new_sketch(name, plane):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def add_polygon(sketch, points):
    count = len(points)
    for i, (x, y) in enumerate(points):
        sketch.addGeometry(Part.LineSegment(Vector(x, y), Vector(*points[(i + 1) % count])))
    for i, (x, y) in enumerate(points):
        sketch.addConstraint(Sketcher.Constraint("Coincident", i, 2, (i + 1) % count, 1))
        sketch.addConstraint(Sketcher.Constraint("DistanceX", i, 1, x))
        sketch.addConstraint(Sketcher.Constraint("DistanceY", i, 1, y))


rim = OUTER_DIAMETER / 2
bore = BORE / 2
hub = bore + 10
top = RIM_WIDTH + HUB_LENGTH

section = new_sketch("Section", doc.XZ_Plane)
add_polygon(section, [(bore, 0), (rim, 0), (rim, RIM_WIDTH), (hub, RIM_WIDTH), (hub, top), (bore, top)])
blank = body.newObject("PartDesign::Revolution", "Blank")
blank.Profile = section
blank.ReferenceAxis = (section, ["V_Axis"])
blank.Angle = 360

middle = RIM_WIDTH / 2
root = rim - GROOVE_DEPTH
mouth = 2 + GROOVE_DEPTH * math.tan(math.radians(GROOVE_ANGLE / 2))
vee = new_sketch("Vee", doc.XZ_Plane)
add_polygon(vee, [(root, middle - 2), (rim, middle - mouth), (rim, middle + mouth), (root, middle + 2)])
groove = body.newObject("PartDesign::Groove", "BeltGroove")
groove.Profile = vee
groove.ReferenceAxis = (vee, ["V_Axis"])
groove.Angle = 360

half_key = KEY_WIDTH / 2
key_top = bore + 2.5
key = new_sketch("Key", doc.XY_Plane)
add_polygon(key, [(-half_key, 0), (half_key, 0), (half_key, key_top), (-half_key, key_top)])
keyway = body.newObject("PartDesign::Pocket", "Keyway")
keyway.Profile = key
keyway.Type = "ThroughAll"
keyway.Reversed = True

doc.recompute()
