import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    ball,
    block,
    cos,
    frame,
    hexagon,
    joined,
    leg,
    placed,
    polar,
    prism,
    publish,
    rod,
    sin,
    taper,
    tube,
    without,
)

# Parameters
INLET = 50
OUTLET = 36
LENGTH = 140
WALL = 4
BRANCH = 16
BRANCH_ANGLE = 90
BOLTS = 4
BALL = 48

# Fixed sizes
FLANGE = 8
RIM = 26
BOLT_HOLE = 7
STUB = 26
SOCKET = 6
GASKET = 2
CAP = 5
CAP_EXTRA = 2
GUARD = 2
GUARD_WIDTH = 40
GAP = 2
BOSS = 16
BOSS_Z = 30
PROUD = 3
TAP = 8
PROP = 5
PROP_OUT = 8
BAND = 6
BAND_WALL = 2
LID = 2

doc = App.newDocument("LateralReducer")
top = Z * LENGTH
slope = (OUTLET - INLET) / 2 / LENGTH

# Main run
radial_wall = WALL * math.hypot(1, slope)
shell = taper(INLET + 2 * radial_wall, OUTLET + 2 * radial_wall, ORIGIN, top)
passage = taper(INLET, OUTLET, ORIGIN, top)


def skin_at(z):
    """The radius of the wall's outer surface."""
    return INLET / 2 + radial_wall + slope * z


def flange(opening, face, inwards):
    disc = rod(opening + 2 * RIM, face, face + inwards * FLANGE)
    holes = []
    for number in range(BOLTS):
        centre = face + polar((opening + RIM) / 2, (number + 0.5) * 360 / BOLTS)
        holes.append(rod(BOLT_HOLE, centre - inwards, centre + inwards * (FLANGE + 1)))
    return without(disc, *holes)


flanges = [flange(INLET, ORIGIN, Z), flange(OUTLET, top, -Z)]

# Branch
root = top / 2
outwards = Vector(sin(BRANCH_ANGLE), 0, cos(BRANCH_ANGLE))
waist = (INLET + OUTLET) / 4 + radial_wall
to_skin = waist / (outwards.x - slope * outwards.z)
mouth = root + outwards * (to_skin + STUB)
stub = rod(BRANCH + 2 * WALL, root, mouth)
branch_bore = rod(BRANCH, root, mouth + outwards)
socket = rod(BRANCH + WALL, mouth - outwards * SOCKET, mouth + outwards)

# Drain boss
drain = Z * BOSS_Z
boss_face = drain - X * (skin_at(BOSS_Z) + BOSS / 2 * abs(slope) + PROUD)
boss = rod(BOSS, drain, boss_face)
tapping = rod(TAP, drain, boss_face - X)

casting = joined(shell, stub, boss, *flanges)
casting = without(casting, passage, tapping)
casting = without(casting, joined(branch_bore, socket))
publish(doc, "Reducer", casting)

# Gasket, taken from the face that it seals
seal = flanges[0].cut(rod(INLET, -Z, top))
underside = min(seal.Faces, key=lambda face: face.CenterOfMass.z)
publish(doc, "Gasket", underside.extrude(-Z * GASKET))

# Test ball
if slope > 0 and BALL / math.hypot(1, slope) < OUTLET:
    ball_z = (BALL * math.hypot(1, slope) - INLET) / 2 / slope
else:
    ball_z = LENGTH + leg(BALL, OUTLET) / 2
publish(doc, "Ball", ball(BALL, Z * ball_z))

# Cap
flats = BRANCH + 2 * WALL + CAP_EXTRA
cap = placed(prism(hexagon(flats), Z * CAP), frame(mouth, outwards, Y.cross(outwards)))
publish(doc, "Cap", cap)

# Guard
cap_reach = mouth.x + CAP * outwards.x + flats / 2 / cos(30) * abs(outwards.z)
guard_x = max(cap_reach, max(INLET, OUTLET) / 2 + RIM) + GAP
publish(doc, "Guard", block((guard_x, guard_x + GUARD), (-GUARD_WIDTH / 2, GUARD_WIDTH / 2), (0, LENGTH)))

# Prop
skin_point = mouth - outwards * STUB
rise = outwards.z / outwards.x
belly_z = skin_point.z + PROP_OUT * rise - (BRANCH / 2 + WALL) / outwards.x
prop_z = belly_z - PROP / 2 * abs(rise)
prop_x = skin_point.x + PROP_OUT
publish(doc, "Prop", rod(PROP, Vector(prop_x, 0, FLANGE), Vector(prop_x, 0, prop_z)))

# Band
band_z = LENGTH - FLANGE - BAND
band_bore = 2 * max(skin_at(band_z), skin_at(band_z + BAND))
publish(doc, "Band", tube(band_bore + 2 * BAND_WALL, band_bore, Z * band_z, Z * (band_z + BAND)))

# Lid
lid_z = max(LENGTH, ball_z + BALL / 2)
publish(doc, "Lid", rod(OUTLET + 2 * RIM, Z * lid_z, Z * (lid_z + LID)))
doc.recompute()
