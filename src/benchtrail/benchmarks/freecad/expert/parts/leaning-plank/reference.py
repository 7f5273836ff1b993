import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    X,
    Y,
    Z,
    acos,
    asin,
    block,
    cos,
    crossing,
    drilling,
    heading,
    joined,
    leg,
    near,
    outward,
    placed,
    publish,
    rod,
    sin,
    tan,
    uprights_of,
)

# Parameters
STEP = 50
NOSE = 8
FOOT = 70
LENGTH = 130
THICKNESS = 10
CHOCK = 12
ROLLER = 20
BAR = 8

# Fixed sizes
WIDTH = 30
STEP_LENGTH = 90
CLEAT = 4
CLEAT_PITCH = 25
CLEAT_START = 36
CHOCK_LENGTH = 20
HOLE = 6
HOLE_AT = 8
ANCHOR = 10
ANCHOR_DEPTH = 24
FLOOR = 5
STOP = 14
SCOTCH = 10
SCOTCH_LENGTH = 5
POST = 6

doc = App.newDocument("LeaningPlank")

# Step
step = block((0, STEP_LENGTH), (0, WIDTH), (0, STEP))
nose_edge = [edge for edge in uprights_of(step, Y) if near(edge.CenterOfMass.x, 0) and near(edge.CenterOfMass.z, STEP)]
step = step.makeFillet(NOSE, nose_edge)
tread = next(face for face in step.Faces if near(face.CenterOfMass.z, STEP))
anchor_depth = min(ANCHOR_DEPTH, STEP - FLOOR - ANCHOR / 2 / tan(59))
publish(doc, "Step", step.cut(drilling(ANCHOR, anchor_depth, tread.CenterOfMass, -Z, lead=1)))

# The plank's slope. In the side view, y is Z
foot = X * -FOOT
centre = Vector(NOSE, STEP - NOSE, 0)
to_nose = centre - foot
slope = heading(to_nose) + asin(NOSE / to_nose.Length)
if leg(to_nose.Length, NOSE) > LENGTH:
    slope = acos(FOOT / LENGTH)
    if LENGTH * sin(slope) > centre.y:
        slope = heading(crossing(foot, LENGTH, centre, NOSE) - foot)

# Plank, drawn lying on +X
count = math.floor((LENGTH - CLEAT_START - CLEAT) / CLEAT_PITCH) + 1
starts = [CLEAT_START + number * CLEAT_PITCH for number in range(count)]
cleats = [block((x, x + CLEAT), (0, WIDTH), (THICKNESS, THICKNESS + CLEAT)) for x in starts]
lean = App.Placement(foot, App.Rotation(Y, -slope))
bar = placed(block((0, LENGTH), (0, WIDTH), (0, THICKNESS)), lean)
plank = joined(bar, *[placed(cleat, lean) for cleat in cleats])

# Hole
underside = min(bar.Faces, key=lambda face: (-round(face.Area), outward(face).z))
uphill = Y.cross(-outward(underside))
mouth = foot + Y * WIDTH / 2 + uphill * HOLE_AT
spill = HOLE / 2 * tan(slope) + 1
through = (THICKNESS + CLEAT) / cos(slope)
publish(doc, "Plank", plank.cut(rod(HOLE, mouth - Z * spill, mouth + Z * (through + spill))))

# Chock
touch_z = min(CHOCK, THICKNESS * cos(slope))
chock_x = -FOOT - touch_z * tan(slope)
publish(doc, "Chock", block((chock_x - CHOCK_LENGTH, chock_x), (0, WIDTH), (0, CHOCK)))

# Roller
roller_x = -FOOT + ROLLER / 2 / tan(slope / 2)
axle = Vector(roller_x, 0, ROLLER / 2)
publish(doc, "Roller", rod(ROLLER, axle, axle + Y * WIDTH))

# Scotch
scotch_x = roller_x + leg(ROLLER / 2, max(ROLLER / 2 - SCOTCH, 0))
publish(doc, "Scotch", block((scotch_x, scotch_x + SCOTCH_LENGTH), (0, WIDTH), (0, SCOTCH)))

# Round bar, in the plank's axes
gap = CLEAT_PITCH - CLEAT
lift = BAR / 2
along = leg(BAR / 2, max(BAR / 2 - CLEAT, 0))
if gap < BAR and CLEAT + leg(BAR, gap) / 2 > lift:
    along, lift = gap / 2, CLEAT + leg(BAR, gap) / 2
seat = lean.multVec(Vector(CLEAT_START + CLEAT + along, 0, THICKNESS + lift))
publish(doc, "Bar", rod(BAR, seat, seat + Y * WIDTH))

# Stop
reach = min(LENGTH * cos(slope), (STEP + STOP) / tan(slope)) - FOOT
stop_x = max(reach, NOSE)
publish(doc, "Stop", block((stop_x, stop_x + STOP), (0, WIDTH), (STEP, STEP + STOP)))

# Post
peaks = [Vector(LENGTH, 0, THICKNESS), Vector(starts[-1] + CLEAT, 0, THICKNESS + CLEAT)]
post_z = max(lean.multVec(peak).z for peak in peaks)
publish(doc, "Post", block((STEP_LENGTH, STEP_LENGTH + POST), (0, WIDTH), (0, post_z)))
doc.recompute()
