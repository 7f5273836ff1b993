import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    arc,
    asin,
    ball,
    block,
    circles_of,
    clamp,
    cos,
    curved_slot,
    heading,
    joined,
    leg,
    line,
    nearest_on,
    placed,
    polar,
    prism,
    publish,
    rod,
    rounded,
    sin,
    spread,
    spun,
    tan,
    threshold,
    without,
)

# Parameters
RADIUS = 90
SWEEP = 150
STOPS = 5
THICKNESS = 8
HUB = 36
SLOT = 8
BALL = 8
NOTCH_ANGLE = 90
STUD_ANGLE = 50

# Fixed sizes
HUB_RISE = 6
PIVOT = 12
KEY = 4
KEY_REACH = 9
BEVEL = 2.5
SLOT_INSET = 18
END_LAND = 5
RECESS = 12
RECESS_DEPTH = 2
NOTCH_MARGIN = 10
NOTCH_WIDTH = 8
ROOT = 3
EAR = 5
EAR_LENGTH = 8
RIB = 4
RIB_HEIGHT = 3
RIB_GAP = 3
DOWEL = 3
DOWEL_RADIUS = 28
STUD = 5
HEAD = 10
POINTER = 54
POINTER_WIDTH = 6
POINTER_THICKNESS = 2

doc = App.newDocument("IndexQuadrant")

# Plate and hub
rim = [polar(RADIUS, angle) for angle in (0, SWEEP / 2, SWEEP)]
plate = prism(Part.Wire([line(ORIGIN, rim[0]), arc(*rim), line(rim[2], ORIGIN)]), Z * THICKNESS)
ear = block((RADIUS - 1, RADIUS + EAR_LENGTH), (0, EAR), (0, THICKNESS))
ears = [ear, spun(ear.translated(-Y * EAR), SWEEP)]
hub = rod(HUB, ORIGIN, Z * (THICKNESS + HUB_RISE))
hub = hub.makeChamfer(BEVEL, [edge for edge in circles_of(hub) if edge.Curve.Center.z > THICKNESS])
keyway = block((-KEY_REACH, 0), (-KEY / 2, KEY / 2), (-1, THICKNESS + HUB_RISE + 1))
bore = rod(PIVOT, -Z, Z * (THICKNESS + HUB_RISE + 1)).fuse(keyway)

# Clamping slot
slot_radius = RADIUS - SLOT_INSET
keep_off = asin((END_LAND + SLOT / 2) / slot_radius)
slot = prism(curved_slot(slot_radius, keep_off, SWEEP - keep_off, SLOT, -1), Z * (THICKNESS + 2))
recess = prism(curved_slot(slot_radius, keep_off, SWEEP - keep_off, RECESS, -1), Z * (RECESS_DEPTH + 1))

# Notches, drawn on +X
stops = spread(NOTCH_MARGIN, SWEEP - NOTCH_MARGIN, STOPS)
half = NOTCH_ANGLE / 2
corner_x = leg(RADIUS, NOTCH_WIDTH / 2)
apex = Vector(corner_x - NOTCH_WIDTH / 2 / tan(half), 0, -1)
flanks = [apex + polar(2 * NOTCH_WIDTH, side * half) for side in (-1, 1)]
notch = prism(rounded([apex, *flanks], [ROOT, 0, 0]), Z * (THICKNESS + 2))
notches = [spun(notch, angle) for angle in stops]

# Ribs
rib_end = slot_radius - SLOT / 2 - RIB_GAP
rib_start = PIVOT / 2 + 1
rib = block((rib_start, RADIUS), (-RIB / 2, RIB / 2), (THICKNESS, THICKNESS + RIB_HEIGHT))
rib = rib.common(rod(2 * rib_end, ORIGIN, Z * (THICKNESS + HUB_RISE)))
between = [(stops[number] + stops[number + 1]) / 2 for number in range(STOPS - 1)]
ribs = [spun(rib, angle) for angle in between]

# Dowel holes
seats = [polar(DOWEL_RADIUS, SWEEP * share, -1) for share in (0.25, 0.75)]
dowels = [rod(DOWEL, seat, seat + Z * (THICKNESS + RIB_HEIGHT + 2)) for seat in seats]

plate = joined(without(plate, *notches), *ears)
quadrant = without(joined(plate, hub, *ribs), bore, slot, recess, *dowels)
publish(doc, "Quadrant", quadrant)

# Ball
ball_x = apex.x + max(BALL / 2, ROOT) / sin(half) - max(ROOT - BALL / 2, 0)
corner = Vector(corner_x, NOTCH_WIDTH / 2, 0)
half_pitch = (stops[1] - stops[0]) / 2
if half_pitch < heading(corner):
    corner = polar(apex.x * sin(half) / sin(half - half_pitch), half_pitch)
if BALL / 2 * cos(half) > corner.y:
    ball_x = corner.x + leg(BALL / 2, corner.y)
course = polar(1, min(stops[-2], SWEEP - stops[-2]))
side = (Vector(0, EAR, 0), Vector(RADIUS + EAR_LENGTH, EAR, 0))
ball_x = threshold(lambda x: (nearest_on(*side, course * x) - course * x).Length > BALL / 2, 2 * RADIUS, ball_x)
publish(doc, "Ball", ball(BALL, polar(ball_x, stops[-2], THICKNESS / 2)))

# Stud
play = 2 * asin(min(SLOT - STUD, RECESS - HEAD) / 4 / slot_radius)
wanted = STUD_ANGLE - 360 if STUD_ANGLE > SWEEP / 2 + 180 else STUD_ANGLE
stud_angle = clamp(wanted, keep_off - play, SWEEP - keep_off + play)
foot = polar(slot_radius, stud_angle)
stud = rod(STUD, foot, foot + Z * (THICKNESS + HUB_RISE))
publish(doc, "Stud", stud.fuse(rod(HEAD, foot, foot + Z * RECESS_DEPTH)))

# Pointer, drawn on +X
strip = block((-POINTER, 0), (-POINTER_WIDTH / 2, POINTER_WIDTH / 2), (0, POINTER_THICKNESS))
keep_out = rod(HUB + 2 * RIB_GAP, -Z, Z * (POINTER_THICKNESS + 1))
pointer = strip.translated(X * slot_radius).cut(keep_out).Solids[0]
pointer = placed(pointer, App.Placement(Z * (THICKNESS + HUB_RISE), App.Rotation(Z, stud_angle)))
publish(doc, "Pointer", pointer)
doc.recompute()
