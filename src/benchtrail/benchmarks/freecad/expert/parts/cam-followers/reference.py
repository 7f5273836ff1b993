import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    EPS,
    ORIGIN,
    X,
    Z,
    acos,
    arc,
    belt,
    block,
    bounds,
    cos,
    leg,
    line,
    polar,
    polygon,
    prism,
    publish,
    rod,
    spun,
    tube,
    without,
)

# Parameters
BASE = 40
NOSE = 16
LIFT = 12
TURN = 0
OFFSET = 0
ROLLER = 20
TAPPET = 24

# Fixed sizes
THICKNESS = 10
BORE = 12
KEY = 4
KEY_DEPTH = 2
TIMING = 3
AXLE = 5
STEM = 11
PLAY = 0.5
STEM_TOP = 80
TAPPET_LENGTH = 15
SET_SCREW = 3
RIM = 6.5
RECESS = 2
RELIEF = 1.5

doc = App.newDocument("CamFollowers")

# The cam, drawn with its nose on +X
tip = BASE / 2 + LIFT
throw = tip - NOSE / 2
blank = prism(belt(ORIGIN, BASE, X * throw, NOSE), Z * THICKNESS)
bore = rod(BORE, -Z, Z * (THICKNESS + 1))
keyway = block((-BORE / 2 - KEY_DEPTH, 0), (-KEY / 2, KEY / 2), (-1, THICKNESS + 1))
timing_x = (BORE / 2 + tip) / 2
timing = rod(TIMING, Vector(timing_x, 0, -1), Vector(timing_x, 0, THICKNESS + 1))
set_screw = rod(SET_SCREW, Z * THICKNESS / 2, Vector(-BASE / 2 - 1, 0, THICKNESS / 2))

# Recess
wrap = acos((BASE - NOSE) / 2 / throw)
floor = Z * (THICKNESS - RECESS)
if NOSE > 2 * RIM:
    edge = belt(floor, BASE - 2 * RIM, floor + X * throw, NOSE - 2 * RIM)
else:
    heel = [floor + polar(BASE / 2 - RIM, angle) for angle in (wrap, 180, -wrap)]
    apex = floor + X * (BASE / 2 - RIM) / cos(wrap)
    edge = Part.Wire([arc(*heel), line(heel[2], apex), line(apex, heel[0])])
recess = prism(edge, Z * THICKNESS)
cam = spun(without(blank, bore, keyway, timing, set_screw, recess), TURN)
publish(doc, "Cam", cam)

# The roller stops at the first of the surfaces that lie in its way
nose = polar(throw, TURN)
heights = [leg((BASE + ROLLER) / 2, OFFSET)]
if abs(OFFSET - nose.x) < (NOSE + ROLLER) / 2:
    heights.append(nose.y + leg((NOSE + ROLLER) / 2, OFFSET - nose.x))
for side in (-1, 1):
    normal = polar(1, TURN + side * wrap)
    if normal.y > EPS:
        centre = Vector(OFFSET, ((BASE + ROLLER) / 2 - OFFSET * normal.x) / normal.y, 0)
        along = normal.cross(Z) * side
        if 0 <= centre.dot(along) <= nose.dot(along):
            heights.append(centre.y)
axle = Vector(OFFSET, max(heights), 0)
publish(doc, "Roller", tube(ROLLER, AXLE, axle, axle + Z * THICKNESS))

# Stem
stem_foot = axle.y
stem = block((OFFSET - STEM / 2, OFFSET + STEM / 2), (stem_foot, STEM_TOP), (0, THICKNESS))
hollow = rod(ROLLER + 2 * PLAY, axle - Z, axle + Z * (THICKNESS + 1))
publish(doc, "Stem", stem.cut(hollow))

# Tappet
lane, land = TAPPET / 2, TAPPET / 2 - RELIEF
plan = spun(blank, TURN)


def lowest(xs, degrees=0):
    """The least y of a strip of the cam, once that is turned."""
    return bounds(spun(plan.common(block(xs, (-2 * tip, 0), (0, THICKNESS))), degrees)).YMin


stops = [lowest((-land, land))]
for side in (-1, 1):
    if land < max(side * nose.x + NOSE / 2, BASE / 2):
        stops.append(lowest((side * land, side * lane), side * 45) / cos(45) - land)
face_y = min(stops)
half = [(land, face_y), (lane, face_y - RELIEF), (lane, face_y - TAPPET_LENGTH)]
corners = [Vector(x, y, 0) for x, y in half] + [Vector(-x, y, 0) for x, y in reversed(half)]
publish(doc, "Tappet", prism(polygon(corners), Z * THICKNESS))
doc.recompute()
