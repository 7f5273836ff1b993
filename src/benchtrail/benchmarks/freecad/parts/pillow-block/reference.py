import FreeCAD as App
from FreeCAD import Vector

SHAFT_DIAMETER = 20
CENTRE_HEIGHT = 40
BOLT_SPACING = 80
WIDTH = 28
BASE_THICKNESS = 10
BOLT_HOLE = 9

doc = App.newDocument("PillowBlock")


def box(name, length, width, height):
    solid = doc.addObject("Part::Box", name)
    solid.Length, solid.Width, solid.Height = length, width, height
    solid.Placement.Base = Vector(-length / 2, -width / 2, 0)
    return solid


def cylinder(name, diameter, height, base, direction=(0, 0, 1)):
    solid = doc.addObject("Part::Cylinder", name)
    solid.Radius = diameter / 2
    solid.Height = height
    solid.Placement = App.Placement(Vector(*base), App.Rotation(Vector(0, 0, 1), Vector(*direction)))
    return solid


housing_diameter = SHAFT_DIAMETER + 18
front = (0, -WIDTH / 2, CENTRE_HEIGHT)

base = box("Base", BOLT_SPACING + 24, WIDTH, BASE_THICKNESS)
doc.recompute()

rounded = doc.addObject("Part::Fillet", "RoundedBase")
rounded.Base = base
uprights = [i for i, edge in enumerate(base.Shape.Edges, start=1) if edge.BoundBox.ZLength > 1]
rounded.Edges = [(i, 5, 5) for i in uprights]

housing = cylinder("Housing", housing_diameter, WIDTH, front, (0, 1, 0))
pedestal = box("Pedestal", 2 * housing.Radius.Value - 10, WIDTH - 8, CENTRE_HEIGHT)

casting = doc.addObject("Part::MultiFuse", "Casting")
casting.Shapes = [rounded, pedestal, housing]

bore = cylinder("Bore", SHAFT_DIAMETER, WIDTH, front, (0, 1, 0))
grease = cylinder("GreaseHole", 5, housing_diameter, (0, 0, CENTRE_HEIGHT))
bolts = [cylinder("BoltHole", BOLT_HOLE, BASE_THICKNESS, (side * BOLT_SPACING / 2, 0, 0)) for side in (-1, 1)]

drills = doc.addObject("Part::MultiFuse", "Drills")
drills.Shapes = [bore, grease, *bolts]

block = doc.addObject("Part::Cut", "PillowBlock")
block.Base = casting
block.Tool = drills
block.Refine = True

doc.recompute()
