import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

LENGTH = 100
WIDTH = 64
HEIGHT = 30
WALL = 2.5
FLOOR = 4
BOSS_HEIGHT = 7
GLAND_HOLE = 12

doc = App.newDocument("EnclosureBase")
body = doc.addObject("PartDesign::Body", "Enclosure")


def sketch_on(plane, name, offset):
    sketch = body.newObject("Sketcher::SketchObject", name)
    sketch.AttachmentSupport = [(plane, "")]
    sketch.MapMode = "FlatFace"
    sketch.AttachmentOffset = App.Placement(Vector(0, 0, offset), App.Rotation())
    return sketch


def centred_rectangle(sketch, length, width):
    corners = [Vector(x * length / 2, y * width / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    for i in range(4):
        sketch.addGeometry(Part.LineSegment(corners[i], corners[(i + 1) % 4]))
    for i in range(4):
        sketch.addConstraint(Sketcher.Constraint("Coincident", i, 2, (i + 1) % 4, 1))
        sketch.addConstraint(Sketcher.Constraint("Vertical" if i % 2 else "Horizontal", i))
    sketch.addConstraint(Sketcher.Constraint("Symmetric", 0, 1, 2, 1, -1, 1))
    sketch.addConstraint(Sketcher.Constraint("Distance", 0, length))
    sketch.addConstraint(Sketcher.Constraint("Distance", 1, width))
    return sketch


def circles(sketch, centres, diameter):
    for x, y in centres:
        circle = sketch.addGeometry(Part.Circle(Vector(x, y), Vector(0, 0, 1), diameter / 2))
        sketch.addConstraint(Sketcher.Constraint("DistanceX", circle, 3, x))
        sketch.addConstraint(Sketcher.Constraint("DistanceY", circle, 3, y))
        sketch.addConstraint(Sketcher.Constraint("Diameter", circle, diameter))
    return sketch


block = body.newObject("PartDesign::Pad", "Block")
block.Profile = centred_rectangle(sketch_on(doc.XY_Plane, "Outside", 0), LENGTH, WIDTH)
block.Length = HEIGHT

cavity = body.newObject("PartDesign::Pocket", "Cavity")
inside = sketch_on(doc.XY_Plane, "Inside", HEIGHT)
cavity.Profile = centred_rectangle(inside, LENGTH - 2 * WALL, WIDTH - 2 * WALL)
cavity.Length = HEIGHT - FLOOR
doc.recompute()

uprights = [f"Edge{i}" for i, edge in enumerate(cavity.Shape.Edges, 1) if edge.BoundBox.ZLength > 1]
corners = body.newObject("PartDesign::Fillet", "Corners")
corners.Base = (cavity, uprights)
corners.Radius = 4

boss_x = LENGTH / 2 - 11
boss_y = WIDTH / 2 - 11
centres = [(x, y) for x in (-boss_x, boss_x) for y in (-boss_y, boss_y)]
bosses = body.newObject("PartDesign::Pad", "Bosses")
bosses.Profile = circles(sketch_on(doc.XY_Plane, "BossOutlines", FLOOR), centres, 7)
bosses.Length = BOSS_HEIGHT

pilots = body.newObject("PartDesign::Pocket", "PilotHoles")
pilots.Profile = circles(sketch_on(doc.XY_Plane, "PilotOutlines", FLOOR + BOSS_HEIGHT), centres, 2.5)
pilots.Length = 5

gland = body.newObject("PartDesign::Pocket", "GlandHole")
gland.Profile = circles(sketch_on(doc.YZ_Plane, "GlandOutline", LENGTH / 2), [(0, HEIGHT - 11)], GLAND_HOLE)
gland.Length = WALL

doc.recompute()
