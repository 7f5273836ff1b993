import FreeCAD as App
import Part
from FreeCAD import Vector

BORE = 32
WALL = 3
BEND_RADIUS = 70
BEND_ANGLE = 75
FLANGE_THICKNESS = 10
BOLT_HOLE = 9

doc = App.newDocument("FlangedElbow")


def pipe_circle(diameter):
    return Part.Wire(Part.makeCircle(diameter / 2, Vector(BEND_RADIUS, 0, 0), Vector(0, 1, 0)))


def flange(name, angle, outward):
    direction = Vector(0, outward, 0)
    side = BORE + 40
    plate = Part.makeBox(side, FLANGE_THICKNESS, side, Vector(-side / 2, 0, -side / 2))
    plate = plate.makeFillet(8, [edge for edge in plate.Edges if edge.BoundBox.YLength > 1])
    plate.translate(Vector(0, min(outward, 0) * FLANGE_THICKNESS, 0))

    offset = side / 2 - 10
    holes = [Part.makeCylinder(BORE / 2, FLANGE_THICKNESS, Vector(0, 0, 0), direction)]
    for x in (-offset, offset):
        for z in (-offset, offset):
            holes.append(Part.makeCylinder(BOLT_HOLE / 2, FLANGE_THICKNESS, Vector(x, 0, z), direction))

    feature = doc.addObject("Part::Feature", name)
    feature.Shape = plate.cut(holes)
    turn = App.Rotation(Vector(0, 0, 1), angle)
    feature.Placement = App.Placement(turn.multVec(Vector(BEND_RADIUS, 0, 0)), turn)
    return feature


section = doc.addObject("Part::Feature", "Section")
section.Shape = Part.makeFace([pipe_circle(BORE + 2 * WALL), pipe_circle(BORE)], "Part::FaceMakerBullseye")

pipe = doc.addObject("Part::Revolution", "Pipe")
pipe.Source = section
pipe.Axis = Vector(0, 0, 1)
pipe.Angle = BEND_ANGLE

elbow = doc.addObject("Part::MultiFuse", "Elbow")
elbow.Shapes = [pipe, flange("Inlet", 0, -1), flange("Outlet", BEND_ANGLE, 1)]

doc.recompute()
