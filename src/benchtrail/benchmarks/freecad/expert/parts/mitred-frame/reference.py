import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    block,
    joined,
    leg,
    mitred,
    nearest_on,
    prism,
    publish,
    rectangle,
    rod,
    tube,
    unit,
    without,
)

# Parameters
BAR = 12
KNEE = 90
PEAK_X = 120
PEAK_Z = 90
SPAN = 120
BRACE_Z = 20
SLEEVE_X = 60

# Fixed sizes
BRACE = 6
PLATE = 4
MARGIN = 6
SLEEVE_WALL = 2
SLEEVE_Z = 58
GAP = 1
HOLE = 4
FIXING = 3
FIXING_INSET = 3.5
PLATE_CORNER = 2
CLEVIS = 4
CLEVIS_Z = 33
HOOK = 3
HOOK_FROM = 25
DOWEL = 4
DOWEL_DEPTH = 7

doc = App.newDocument("MitredFrame")

# Centre line, run on under the floor
corners = [ORIGIN, Z * KNEE, Vector(PEAK_X, 0, PEAK_Z), X * SPAN]
runs = [unit(end - start) for start, end in zip(corners, corners[1:], strict=False)]
rake = abs(runs[2].z)
overrun = BAR / 2 * leg(1, rake) / rake + 1
bar = mitred([*corners[:3], corners[3] + runs[2] * overrun], rectangle(BAR, BAR, 0))
bar = bar.cut(block((-BAR, 2 * SPAN), (-BAR, BAR), (-4 * BAR, 0)))

# Holes in the legs and the top bar
feet = [(corners[0], runs[0]), (corners[3], -runs[2])]
clevises, dowels = [], []
for foot, up in feet:
    station = foot + up * CLEVIS_Z / up.z
    clevises.append(rod(CLEVIS, station - Y * BAR, station + Y * BAR))
    dowels.append(rod(DOWEL, foot - up * (PLATE + DOWEL) / up.z, foot + up * DOWEL_DEPTH))
station = corners[2] - runs[1] * HOOK_FROM
square = runs[1].cross(Y)
hook = rod(HOOK, station - square * BAR / 2, station + square * BAR / 2)
drillings = [hook, *clevises, *dowels]

# Brace
far_x = SPAN + (PEAK_X - SPAN) * BRACE_Z / PEAK_Z
brace = rod(BRACE, Z * BRACE_Z, Vector(far_x, 0, BRACE_Z))

# Hole
hole = rod(HOLE, corners[2] - Y * BAR, corners[2] + Y * BAR)
publish(doc, "Frame", without(joined(bar, brace), hole, *drillings))

# Foot plates
footprints = {"Near": (0, BAR), "Far": (SPAN, BAR / rake)}
for name, (x, length) in footprints.items():
    plate_length = length + 2 * MARGIN
    plate_width = BAR + 2 * MARGIN
    plate = prism(rectangle(plate_length, plate_width, PLATE_CORNER), -Z * PLATE)
    fixings = []
    for i in (-1, 1):
        for j in (-1, 1):
            fixing_x = i * (plate_length / 2 - FIXING_INSET)
            fixing_y = j * (plate_width / 2 - FIXING_INSET)
            fixings.append(rod(FIXING, Vector(fixing_x, fixing_y, 1), Vector(fixing_x, fixing_y, -PLATE - 1)))
    plate = without(plate, *fixings).translated(X * x)
    publish(doc, f"{name}Plate", without(plate, *dowels))

# Sleeve
centre = Vector(SLEEVE_X, 0, SLEEVE_Z)
members = list(zip(corners, corners[1:], strict=False))
rooms = [(nearest_on(*ends, centre) - centre).Length - BAR / 2 for ends in members]
rooms.append(SLEEVE_Z - BRACE_Z - BRACE / 2)
outside = 2 * (min(rooms) - GAP)
publish(doc, "Sleeve", tube(outside, outside - 2 * SLEEVE_WALL, centre - Y * BAR / 2, centre + Y * BAR / 2))
doc.recompute()
