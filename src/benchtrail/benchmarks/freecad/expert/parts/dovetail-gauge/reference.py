import FreeCAD as App
from FreeCAD import Vector
from shop import (
    X,
    Y,
    Z,
    block,
    clamp,
    cos,
    drilling,
    leg,
    publish,
    rod,
    side_prism,
    sin,
    tan,
    without,
)

# Parameters
WIDTH = 110
HEIGHT = 30
DEPTH = 16
MOUTH = 50
LEFT = 60
RIGHT = 60
ROLLER = 12
SLIP = 10
PROBE_X = 10

# Fixed sizes
LENGTH = 40
LIP = 2
OIL = 3
BRIDGE = 5
SCREW = 5
SCREW_Y = 8
SCREW_INSET = 5
SCREW_DEPTH = 22
FLOOR = 4
PROBE = 6
PROBE_Y = 30
PROBE_LENGTH = 40
PACKER = 14
FINGER = 5
LAND = 1

doc = App.newDocument("DovetailGauge")
floor_z = HEIGHT - DEPTH
radius = ROLLER / 2
flanks = {-1: LEFT, 1: RIGHT}


def root_x(side):
    """How far from the centre a flank meets the floor."""
    return MOUTH / 2 + DEPTH / tan(flanks[side])


def lip_x(side):
    return MOUTH / 2 + LIP / tan(flanks[side])


def wall(side):
    """From the floor upwards."""
    return [(side * root_x(side), floor_z), (side * lip_x(side), HEIGHT - LIP), (side * lip_x(side), HEIGHT + 1)]


# Way
blank = block((-WIDTH / 2, WIDTH / 2), (0, LENGTH), (0, HEIGHT))
groove = side_prism(wall(1) + wall(-1)[::-1], -1, LENGTH + 2)
oil_mouth = Vector((root_x(1) + MOUTH / 2) / 2, LENGTH / 2, HEIGHT - DEPTH / 2)
into = X * sin(RIGHT) + Z * cos(RIGHT)
oil = rod(OIL, oil_mouth - into * 0.5, oil_mouth + into * WIDTH)
screw_depth = min(SCREW_DEPTH, HEIGHT - FLOOR - SCREW / 2 / tan(59))
mouths = [Vector(side * (WIDTH / 2 - SCREW_INSET), SCREW_Y, HEIGHT) for side in flanks]
screws = [drilling(SCREW, screw_depth, mouth, -Z, lead=1) for mouth in mouths]
publish(doc, "Way", without(blank, groove, oil, *screws))


def roller_x(side):
    """How far from the centre a roller comes to rest."""
    angle = flanks[side]
    if radius * (1 + cos(angle)) <= DEPTH - LIP:
        return root_x(side) - radius / tan(angle / 2)
    touch_z = clamp(radius, DEPTH - LIP, DEPTH)
    return lip_x(side) - leg(radius, touch_z - radius)


# Rollers
centres = [Vector(side * roller_x(side), 0, floor_z + radius) for side in flanks]
for name, centre in zip(("Left", "Right"), centres, strict=True):
    publish(doc, f"{name}Roller", rod(ROLLER, centre, centre + Y * LENGTH))

# Slip
standoff = leg(radius, max(radius - SLIP, 0))
slip_xs = (centres[0].x + standoff, centres[1].x - standoff)
overhangs = [max(lip_x(side), root_x(side) - SLIP / tan(flanks[side])) for side in flanks]
slip_xs = (max(slip_xs[0], -overhangs[0]), min(slip_xs[1], overhangs[1]))
middle = Vector(sum(slip_xs) / 2, -1, floor_z + SLIP / 2)
finger = rod(min(FINGER, SLIP - 2 * LAND), middle, middle + Y * (LENGTH + 2))
publish(doc, "Slip", block(slip_xs, (0, LENGTH), (floor_z, floor_z + SLIP)).cut(finger))

# Bridge
bridge_z = floor_z + max(DEPTH, ROLLER, SLIP)
bridge = block((-WIDTH / 2, WIDTH / 2), (0, LENGTH), (bridge_z, bridge_z + BRIDGE))
guide = Vector(PROBE_X, PROBE_Y, bridge_z - 1)
publish(doc, "Bridge", bridge.cut(rod(PROBE, guide, guide + Z * (BRIDGE + 2))))

# Packers
if bridge_z > HEIGHT:
    for side in flanks:
        inner = lip_x(side)
        if ROLLER > DEPTH:
            inner = max(inner, roller_x(side) + leg(radius, max(DEPTH - radius, 0)))
        publish(doc, "Packer", block((side * inner, side * WIDTH / 2), (0, PACKER), (HEIGHT, bridge_z)))

# Probe
landings = [floor_z]
if slip_xs[0] - PROBE / 2 < PROBE_X < slip_xs[1] + PROBE / 2:
    landings.append(floor_z + SLIP)
if not PROBE / 2 - lip_x(-1) <= PROBE_X <= lip_x(1) - PROBE / 2:
    landings.append(HEIGHT)
for centre in centres:
    aside = max(abs(PROBE_X - centre.x) - PROBE / 2, 0)
    if aside < radius:
        landings.append(centre.z + leg(radius, aside))
foot = Vector(PROBE_X, PROBE_Y, max(landings))
publish(doc, "Probe", rod(PROBE, foot, foot + Z * PROBE_LENGTH))
doc.recompute()
