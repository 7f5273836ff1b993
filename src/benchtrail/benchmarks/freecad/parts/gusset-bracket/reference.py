import FreeCAD as App
import Part
from FreeCAD import Vector

BASE_LENGTH = 70
HEIGHT = 60
WIDTH = 48
THICKNESS = 6
GUSSET = 24
HOLE = 6.5

doc = App.newDocument("GussetBracket")


def prism(points, width):
    corners = [Vector(x, -width / 2, z) for x, z in points]
    outline = Part.makePolygon([*corners, corners[0]])
    return Part.Face(outline).extrude(Vector(0, width, 0))


section = [
    (0, 0),
    (BASE_LENGTH, 0),
    (BASE_LENGTH, THICKNESS),
    (THICKNESS, THICKNESS),
    (THICKNESS, HEIGHT),
    (0, HEIGHT),
]
bracket = prism(section, WIDTH)

tips = [
    edge
    for edge in bracket.Edges
    if abs(edge.Length - THICKNESS) < 1e-6 and abs(abs(edge.CenterOfMass.y) - WIDTH / 2) < 1e-6
]
bracket = bracket.makeFillet(6, tips)

reach = THICKNESS + GUSSET
gusset = prism([(THICKNESS, THICKNESS), (reach, THICKNESS), (THICKNESS, reach)], 5)
bracket = bracket.fuse(gusset)

hole_offset = WIDTH / 2 - 10
for y in (-hole_offset, hole_offset):
    base_hole = Part.makeCylinder(HOLE / 2, THICKNESS, Vector(BASE_LENGTH - 12, y, 0))
    wall_hole = Part.makeCylinder(HOLE / 2, THICKNESS, Vector(0, y, HEIGHT - 12), Vector(1, 0, 0))
    bracket = bracket.cut([base_hole, wall_hole])

Part.show(bracket.removeSplitter(), "Bracket")
doc.recompute()
