import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import X, Y, Z, block, placed, publish, spun, tan, without

# Parameters
NEST = 0

doc = App.newDocument("Nest")


# Nest
def sunk(width, length, floor, turn, tilt, roll, drafts):
    """A pocket, from the middle of its floor outwards. Its walls at -X, +X, -Y and +Y lean out by the drafts."""
    left, right, front, back = (100 * tan(draft) for draft in drafts)
    x, y = width / 2, length / 2
    tool = spun(Part.makeWedge(-x, 0, -y, -y - back, -x - left, x, 100, y, y + front, x + right), 90, X)
    attitude = App.Rotation(Z, turn) * App.Rotation(Y, tilt) * App.Rotation(Z, roll)
    return placed(tool, App.Placement(Vector(floor), attitude))


if NEST:
    nest_pockets = []
    nest = without(block((0, 60), (0, 50), (0, 40)), *nest_pockets)
    publish(doc, "Nest", max(nest.Solids, key=lambda piece: piece.Volume).translated(Vector(-60, -420, 0)))
doc.recompute()
