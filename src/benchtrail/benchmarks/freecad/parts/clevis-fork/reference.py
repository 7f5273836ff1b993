import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

SIZE = 24
PIN_HEIGHT = 36
PIN_HOLE = 9
GAP = 11
THROAT = 18
SHANK_LENGTH = 16
ROD_HOLE = 7

doc = App.newDocument("ClevisFork")
body = doc.addObject("PartDesign::Body", "Clevis")
normal = Vector(0, 0, 1)


def attached_sketch(name, plane):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def add_circle(sketch, height, diameter):
    circle = sketch.addGeometry(Part.Circle(Vector(0, height), normal, diameter / 2))
    sketch.addConstraint(Sketcher.Constraint("PointOnObject", circle, 3, -2))
    sketch.addConstraint(Sketcher.Constraint("DistanceY", circle, 3, height))
    sketch.addConstraint(Sketcher.Constraint("Diameter", circle, diameter))


def add_arch(sketch, radius, base, centre):
    sketch.addGeometry(Part.LineSegment(Vector(-radius, base), Vector(radius, base)))
    sketch.addGeometry(Part.LineSegment(Vector(radius, base), Vector(radius, centre)))
    sketch.addGeometry(Part.ArcOfCircle(Part.Circle(Vector(0, centre), normal, radius), 0, math.pi))
    sketch.addGeometry(Part.LineSegment(Vector(-radius, centre), Vector(-radius, base)))
    sketch.addConstraint(
        [
            Sketcher.Constraint("Coincident", 3, 2, 0, 1),
            Sketcher.Constraint("Coincident", 0, 2, 1, 1),
            Sketcher.Constraint("Tangent", 1, 2, 2, 1),
            Sketcher.Constraint("Tangent", 2, 2, 3, 1),
            Sketcher.Constraint("Horizontal", 0),
            Sketcher.Constraint("Vertical", 1),
            Sketcher.Constraint("Vertical", 3),
            Sketcher.Constraint("PointOnObject", 2, 3, -2),
            Sketcher.Constraint("Radius", 2, radius),
            Sketcher.Constraint("DistanceY", 2, 3, centre),
            Sketcher.Constraint("DistanceY", 0, 1, base),
        ]
    )


cheek = attached_sketch("Cheek", doc.XZ_Plane)
add_arch(cheek, SIZE / 2, 0, PIN_HEIGHT)
add_circle(cheek, PIN_HEIGHT, PIN_HOLE)
head = body.newObject("PartDesign::Pad", "Head")
head.Profile = cheek
head.SideType = "Symmetric"
head.Length = SIZE

clearance = attached_sketch("Clearance", doc.XZ_Plane)
add_arch(clearance, SIZE, PIN_HEIGHT - THROAT, PIN_HEIGHT)
slot = body.newObject("PartDesign::Pocket", "Slot")
slot.Profile = clearance
slot.SideType = "Symmetric"
slot.Length = GAP

ring = attached_sketch("ShankSection", doc.XY_Plane)
add_circle(ring, 0, SIZE - 4)
shank = body.newObject("PartDesign::Pad", "Shank")
shank.Profile = ring
shank.Length = SHANK_LENGTH
shank.Reversed = True

rod = attached_sketch("RodSection", doc.XY_Plane)
rod.AttachmentOffset = App.Placement(Vector(0, 0, PIN_HEIGHT - THROAT), App.Rotation())
add_circle(rod, 0, ROD_HOLE)
rod_hole = body.newObject("PartDesign::Pocket", "RodHole")
rod_hole.Profile = rod
rod_hole.Type = "ThroughAll"

doc.recompute()
