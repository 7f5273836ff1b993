import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

SCREW_SPACING = 31
PILOT_DIAMETER = 22
SCREW_HOLE = 3.5
THICKNESS = 5
SLOT_WIDTH = 5.5
TRAVEL = 14

doc = App.newDocument("StepperMount")
body = doc.addObject("PartDesign::Body", "Mount")
normal = Vector(0, 0, 1)


def new_sketch(name):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(doc.XY_Plane, "")]
    sketch.MapMode = "FlatFace"
    return sketch


def lock(sketch, element, point):
    position = sketch.getPoint(element, point)
    sketch.addConstraint(Sketcher.Constraint("DistanceX", element, point, position.x))
    sketch.addConstraint(Sketcher.Constraint("DistanceY", element, point, position.y))


def add_circle(sketch, x, y, diameter):
    circle = sketch.addGeometry(Part.Circle(Vector(x, y), normal, diameter / 2))
    lock(sketch, circle, 3)
    sketch.addConstraint(Sketcher.Constraint("Diameter", circle, diameter))


def cut_through(name, sketch):
    pocket = body.newObject("PartDesign::Pocket", name)
    pocket.Profile = sketch
    pocket.Type = "ThroughAll"
    pocket.Reversed = True
    return pocket


screw = SCREW_SPACING / 2
half_length = screw + 26
half_width = screw + 8

outline = new_sketch("Outline")
corners = [Vector(x * half_length, y * half_width) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
for i in range(4):
    outline.addGeometry(Part.LineSegment(corners[i - 1], corners[i]))
    lock(outline, i, 1)
    lock(outline, i, 2)
plate = body.newObject("PartDesign::Pad", "Plate")
plate.Profile = outline
plate.Length = THICKNESS
doc.recompute()

chamfer = body.newObject("PartDesign::Chamfer", "Corners")
chamfer.Base = (plate, [f"Edge{i}" for i, e in enumerate(plate.Shape.Edges, 1) if e.BoundBox.ZLength > 1])
chamfer.Size = 4

holes = new_sketch("MotorPattern")
add_circle(holes, 0, 0, PILOT_DIAMETER)
for x in (-screw, screw):
    for y in (-screw, screw):
        add_circle(holes, x, y, SCREW_HOLE)
cut_through("MotorHoles", holes)

slot_x = half_length - 9
radius = SLOT_WIDTH / 2
top = Vector(slot_x, TRAVEL / 2)
bottom = Vector(slot_x, -TRAVEL / 2)
side = Vector(radius, 0)
slot = new_sketch("SlotOutline")
slot.addGeometry(Part.ArcOfCircle(Part.Circle(top, normal, radius), 0, math.pi))
slot.addGeometry(Part.LineSegment(top - side, bottom - side))
slot.addGeometry(Part.ArcOfCircle(Part.Circle(bottom, normal, radius), math.pi, 2 * math.pi))
slot.addGeometry(Part.LineSegment(bottom + side, top + side))
slot.addConstraint([Sketcher.Constraint("Tangent", i, 2, (i + 1) % 4, 1) for i in range(4)])
slot.addConstraint(Sketcher.Constraint("Equal", 0, 2))
slot.addConstraint(Sketcher.Constraint("Radius", 0, radius))
lock(slot, 0, 3)
lock(slot, 2, 3)

mirrored = doc.addObject("PartDesign::Mirrored", "Slots")
mirrored.Originals = [cut_through("Slot", slot)]
mirrored.MirrorPlane = (doc.YZ_Plane, [""])
body.addObject(mirrored)

doc.recompute()
