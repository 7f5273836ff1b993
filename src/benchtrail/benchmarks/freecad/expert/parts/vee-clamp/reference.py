import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    block,
    bounds,
    cos,
    drilling,
    fitting,
    leg,
    near,
    publish,
    rod,
    side_prism,
    sin,
    spun,
    tan,
    tube,
    unit,
    uprights_of,
    without,
)

# Parameters
WIDTH = 90
HEIGHT = 40
MOUTH = 30
ANGLE = 90
OFFSET = 0
BAR = 30
RELIEF = 4
TENON_X = 12
KEYWAY_TURN = 25

# Fixed sizes
LENGTH = 50
CHAMFER = 1
HEEL = 4
WHEEL_Z = 42
TENON = 14
TENON_DEPTH = 3
RELIEF_DEPTH = 3
SCREW = 5
TAP_DEPTH = 22
FLOOR = 4
AIR = 2.5
AIR_Y = 10
AIR_DROP = 6
TOE = 16
TOE_HEIGHT = 18
BOLT = 8
SPACER = 9
SPACER_MIN = 4
STRAP = 6
STRAP_WIDTH = 16
STRAP_END = 8
GAP = 0.5
STOP = 18
STOP_LENGTH = 15
RULE = 1
RULE_WIDTH = 6
TICK = 2
TICK_PITCH = 10
WIPER = 2
WIPER_SIDE = 12
WIPER_DROP = 14
WIPER_OUT = 20
WIPER_HOLE = 3
SOLE = 5
SOLE_MARGIN = 3
SOLE_REACH = 50

doc = App.newDocument("VeeClamp")
half = ANGLE / 2
radius = BAR / 2
apex_z = HEIGHT - MOUTH / 2 / tan(half)
floor_z = apex_z - RELIEF_DEPTH

# Blank
blank = block((-WIDTH / 2, WIDTH / 2), (0, LENGTH), (0, HEIGHT))
long_edges = [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.z, HEIGHT)]
blank = blank.makeChamfer(CHAMFER, long_edges)
wheel = spun(block((-WIDTH, WIDTH), (LENGTH, 2 * LENGTH), (WHEEL_Z, 2 * WHEEL_Z)), 45, X, Vector(0, LENGTH, WHEEL_Z))
tenon = block((TENON_X - TENON / 2, TENON_X + TENON / 2), (-1, LENGTH + 1), (-1, TENON_DEPTH))
heel = [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.z, 0) and edge.CenterOfMass.x < 0]
blank = without(blank.makeChamfer(HEEL, heel), wheel)

# Foot
flank = WIDTH / 2
toe = block((flank, flank + TOE), (0, LENGTH), (0, TOE_HEIGHT))
bolt = Vector(flank + TOE / 2, LENGTH / 2, 0)
blank = blank.fuse(toe.cut(rod(BOLT, bolt - Z, bolt + Z * (TOE_HEIGHT + 1))))
blank = blank.cut(tenon)

# Vee and relief
spill = MOUTH / 2 + tan(half)
vee = side_prism([(OFFSET, apex_z), (OFFSET + spill, HEIGHT + 1), (OFFSET - spill, HEIGHT + 1)], -1, LENGTH + 2)
relief = block((OFFSET - RELIEF / 2, OFFSET + RELIEF / 2), (-1, LENGTH + 1), (floor_z, apex_z + RELIEF))

# Screw holes
land_edge = WIDTH / 2 - CHAMFER
screw_y = (LENGTH - max(HEIGHT - WHEEL_Z, 0)) / 2
screws = [Vector((OFFSET + side * (MOUTH / 2 + land_edge)) / 2, screw_y, HEIGHT) for side in (-1, 1)]
taps = []
for mouth in screws:
    metal = HEIGHT - TENON_DEPTH if abs(mouth.x - TENON_X) < TENON / 2 else HEIGHT
    tap_depth = min(TAP_DEPTH, metal - FLOOR - SCREW / 2 / tan(59))
    taps.append(drilling(SCREW, tap_depth, mouth, -Z, lead=1))

# Air passage
air_mouth = Vector(-WIDTH / 2, AIR_Y, HEIGHT - AIR_DROP)
air_end = Vector(OFFSET, AIR_Y, floor_z)
air = rod(AIR, air_mouth - unit(air_end - air_mouth) * AIR, air_end)
body = without(blank, vee, relief, air, *taps)
publish(doc, "Block", body)

# Sole plate
box = bounds(body)
sole_xs = (min(box.XMin - SOLE_MARGIN, -SOLE_REACH), box.XMax + SOLE_MARGIN)
publish(doc, "Sole", block(sole_xs, (box.YMin - SOLE_MARGIN, box.YMax + SOLE_MARGIN), (-SOLE, 0)))

# Bar
axis_z = apex_z + radius / sin(half)
if radius * cos(half) > MOUTH / 2:
    axis_z = HEIGHT + leg(radius, MOUTH / 2)
if radius * cos(half) < RELIEF / 2:
    axis_z = apex_z + RELIEF / 2 / tan(half) + leg(radius, RELIEF / 2)
keyway = block((-BAR / 8, BAR / 8), (-1, LENGTH + 1), (0.75 * radius, BAR))
bar = rod(BAR, ORIGIN, Y * LENGTH).cut(spun(keyway, KEYWAY_TURN, Y))
bar.translate(Vector(OFFSET, 0, axis_z))
publish(doc, "Bar", bar)

# Spacers and strap
crown_z = bounds(bar).ZMax
stand = max(crown_z + GAP - HEIGHT, SPACER_MIN)
for name, foot in zip("AB", screws, strict=True):
    publish(doc, f"Spacer{name}", tube(SPACER, SCREW, foot, foot + Z * stand))
strap_z = HEIGHT + stand
strap = block(
    (screws[0].x - STRAP_END, screws[1].x + STRAP_END),
    (screw_y - STRAP_WIDTH / 2, screw_y + STRAP_WIDTH / 2),
    (strap_z, strap_z + STRAP),
)
clearances = [rod(SCREW, foot, foot + Z * (stand + STRAP + 1)) for foot in screws]
publish(doc, "Strap", without(strap, *clearances))

# Stop pin
stop_z = TOE_HEIGHT + STOP / 2
stop_x = WIDTH / 2 + leg(STOP / 2, max(stop_z - (HEIGHT - CHAMFER), 0))
publish(doc, "Stop", rod(STOP, Vector(stop_x, 0, stop_z), Vector(stop_x, STOP_LENGTH, stop_z)))

# Rule, drawn flat and stood up against the front face
rule_length = WIDTH / 2 + TENON_X - TENON / 2
strip = block((0, rule_length), (0, RULE_WIDTH), (0, RULE))
strip.translate(-Y * RULE_WIDTH / 2)
marks = [X * TICK_PITCH * (number + 1) for number in range(fitting(rule_length - TICK, TICK_PITCH))]
strip = without(strip, *[rod(TICK, mark - Z, mark + Z * (RULE + 1)) for mark in marks])
rule = publish(doc, "Rule", strip)
rule.Placement = App.Placement(Vector(-WIDTH / 2, 0, RULE_WIDTH / 2), App.Rotation(X, 90)).multiply(rule.Placement)

# Wipers, drawn about the vee's centre plane
wiper = side_prism([(WIPER_OUT, 0), (WIPER_OUT + WIPER_SIDE, 0), (WIPER_OUT, WIPER_SIDE)], 0, WIPER)
spare = max(radius - MOUTH / 2, 0)
wiper.translate(X * spare)
eye = Vector(WIPER_OUT + spare + WIPER_HOLE, 0, WIPER_HOLE)
wipers = {"RightWiper": wiper.cut(rod(TICK, eye - Y, eye + Y * (WIPER + 1))), "LeftWiper": wiper.mirror(ORIGIN, X)}
for name, shape in wipers.items():
    shape.translate(Vector(OFFSET, -WIPER, HEIGHT - WIPER_DROP))
    publish(doc, name, shape)
doc.recompute()
