import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import ORIGIN, X, Y, constrain, draw_circle, feature, sketch_on

# Parameters
LEDGER_LENGTH = 30
LEDGER_WIDTH = 20
LEDGER_HAND = 1

doc = App.newDocument("LedgerShim")
# Ledger shim
ledger_shim = doc.addObject("PartDesign::Body", "LedgerShim")
ledger_shim.Placement.Base = Vector(-240, -740, 0)
ledger_plan = sketch_on(ledger_shim, "XY_Plane")
ledger_corners = [ORIGIN, X * LEDGER_LENGTH, Vector(LEDGER_LENGTH, LEDGER_WIDTH, 0), Y * LEDGER_WIDTH]
ledger_plan.addGeometry([Part.LineSegment(ledger_corners[at], ledger_corners[(at + 1) % 4]) for at in range(4)])
constrain(ledger_plan, *[("Coincident", at, 2, (at + 1) % 4, 1) for at in range(4)], ("Coincident", 0, 1, -1, 1))
constrain(ledger_plan, ("Horizontal", 0), ("Vertical", 1), ("Horizontal", 2), ("Vertical", 3))
constrain(ledger_plan, ("DistanceX", 0, 1, 0, 2, LEDGER_LENGTH), ("DistanceY", 1, 1, 1, 2, LEDGER_WIDTH))
ledger_plan.fillet(1, 2 if LEDGER_HAND == 1 else 1, 5, True, True)
draw_circle(ledger_plan, 4, LEDGER_LENGTH / 2, LEDGER_WIDTH / 2)
feature(ledger_shim, "Pad", "LedgerPad", Profile=ledger_plan, Length=3)
doc.recompute()
