import FreeCAD as App
import Part
from FreeCAD import Vector

CENTRES = 100
BIG_BORE = 28
SMALL_BORE = 13
EYE_WALL = 6
EYE_THICKNESS = 18
SHANK_THICKNESS = 8

doc = App.newDocument("ConnectingLink")


def centred_cylinder(diameter, x):
    return Part.makeCylinder(diameter / 2, EYE_THICKNESS, Vector(x, 0, -EYE_THICKNESS / 2))


def slot_face(start, end, radius):
    a, b = Vector(start, -radius), Vector(end, -radius)
    c, d = Vector(end, radius), Vector(start, radius)
    curves = [
        Part.LineSegment(a, b),
        Part.Arc(b, Vector(end + radius, 0), c),
        Part.LineSegment(c, d),
        Part.Arc(d, Vector(start - radius, 0), a),
    ]
    return Part.Face(Part.Wire([curve.toShape() for curve in curves]))


big_outside = BIG_BORE + 2 * EYE_WALL
small_outside = SMALL_BORE + 2 * EYE_WALL
shank_top = SHANK_THICKNESS / 2

stations = [(0, -11), (CENTRES, -7), (CENTRES, 7), (0, 11), (0, -11)]
outline = Part.makePolygon([Vector(x, y, -shank_top) for x, y in stations])
shank = Part.Face(outline).extrude(Vector(0, 0, SHANK_THICKNESS))
link = shank.fuse([centred_cylinder(big_outside, 0), centred_cylinder(small_outside, CENTRES)])
link = link.cut([centred_cylinder(BIG_BORE, 0), centred_cylinder(SMALL_BORE, CENTRES)])

recess = slot_face(big_outside / 2 + 8, CENTRES - small_outside / 2 - 8, 4).extrude(Vector(0, 0, 2))
upper = recess.translated(Vector(0, 0, shank_top - 2))
lower = recess.translated(Vector(0, 0, -shank_top))
link = link.cut([upper, lower])

oil_hole = Part.makeCylinder(1, small_outside, Vector(CENTRES, 0, 0), Vector(1, 0, 0))
link = link.cut(oil_hole)

Part.show(link.removeSplitter(), "Link")
doc.recompute()
