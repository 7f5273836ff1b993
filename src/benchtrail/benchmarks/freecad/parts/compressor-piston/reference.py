import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

DIAMETER = 56
HEIGHT = 58
WALL = 5
CROWN = 8
RING_COUNT = 3
RING_WIDTH = 2
PIN_DIAMETER = 12
PIN_HEIGHT = 18

doc = App.newDocument("CompressorPiston")
body = doc.addObject("PartDesign::Body", "Piston")


def upright_sketch(name):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XZ_Plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def polygon(name, points):
    sketch = upright_sketch(name)
    corners = [Vector(r, z) for r, z in points]
    sides = len(corners)
    sketch.addGeometry([Part.LineSegment(corners[i], corners[(i + 1) % sides]) for i in range(sides)])
    for i, corner in enumerate(corners):
        sketch.addConstraint(Sketcher.Constraint("Coincident", i, 2, (i + 1) % sides, 1))
        sketch.addConstraint(Sketcher.Constraint("DistanceX", i, 1, corner.x))
        sketch.addConstraint(Sketcher.Constraint("DistanceY", i, 1, corner.y))
    return sketch


outside = DIAMETER / 2
inside = outside - WALL
ceiling = HEIGHT - CROWN

skirt = [(0, ceiling), (inside, ceiling), (inside, 0), (outside, 0), (outside, HEIGHT)]
bowl = [(outside - 8, HEIGHT), (outside - 12, HEIGHT - 3), (0, HEIGHT - 3)]
blank = body.newObject("PartDesign::Revolution", "Blank")
blank.Profile = polygon("Section", skirt + bowl)
blank.ReferenceAxis = (doc.Z_Axis, [""])
blank.Angle = 360

upper = HEIGHT - 5
lower = upper - RING_WIDTH
root = outside - 2.5
groove = body.newObject("PartDesign::Groove", "TopRing")
groove.Profile = polygon("RingSection", [(root, lower), (outside, lower), (outside, upper), (root, upper)])
groove.ReferenceAxis = (doc.Z_Axis, [""])
groove.Angle = 360

rings = doc.addObject("PartDesign::LinearPattern", "Rings")
rings.Originals = [groove]
rings.Direction = (doc.Z_Axis, [""])
rings.Reversed = True
rings.Length = (RING_COUNT - 1) * (RING_WIDTH + 3)
rings.Occurrences = RING_COUNT
body.addObject(rings)

pin = upright_sketch("PinSection")
pin.addGeometry(Part.Circle(Vector(0, PIN_HEIGHT), Vector(0, 0, 1), PIN_DIAMETER / 2))
pin.addConstraint(Sketcher.Constraint("PointOnObject", 0, 3, -2))
pin.addConstraint(Sketcher.Constraint("DistanceY", 0, 3, PIN_HEIGHT))
pin.addConstraint(Sketcher.Constraint("Diameter", 0, PIN_DIAMETER))
pin_bore = body.newObject("PartDesign::Pocket", "PinBore")
pin_bore.Profile = pin
pin_bore.SideType = "Symmetric"
pin_bore.Length = DIAMETER + 2

doc.recompute()
