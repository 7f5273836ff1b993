import math

import FreeCAD as App
from FreeCAD import Vector
from shop import ORIGIN, Z, ball, beam, block, cos, leg, near, polar, publish, rod, sin, spun, tan, tube, unit, without

# Parameters
POST = 50
HEIGHT = 140
BRACE_Z = 100
REACH = 70
BEARING = 0
WIDTH = 20
DEPTH = 12
STAY = 12
STAY_Z = 70

# Fixed sizes
WALL = 3
SHOW = 10
STAY_REACH = 70
STAY_TURN = 180
PIN = 4
PAD = 4
MARGIN = 5
COLLAR = 8
COLLAR_HEIGHT = 10
BALL = 72
TOE = 16
WEEP = 3
WEEP_AT = 45
KERB = 5
SPLIT = 8
DIAPHRAGM = 2
DIAPHRAGM_DROP = 12
VENT = 10
DRAIN = 16
DRAIN_Z = 14

doc = App.newDocument("BracedPost")
radius = POST / 2
core = rod(POST, -Z * POST, Z * 2 * (BRACE_Z + STAY_Z))
ground = block((-2 * REACH, 2 * REACH), (-2 * REACH, 2 * REACH), (-4 * POST, 0))
pads = []


def slope(height, reach):
    return math.degrees(math.atan2(height, reach))


def centre_line(height, reach, bearing, thickness):
    """From the post's axis to far enough underground that the whole section has passed z = 0."""
    start, foot = Z * height, polar(reach, bearing)
    overrun = thickness / 2 / tan(slope(height, reach)) + 1
    return start, foot + unit(foot - start) * overrun


def pad(name, foot, half_x, half_y):
    xs = (foot.x - half_x - MARGIN, foot.x + half_x + MARGIN)
    ys = (foot.y - half_y - MARGIN, foot.y + half_y + MARGIN)
    pads.append(publish(doc, name, block(xs, ys, (-PAD, 0))).Shape)


# Brace
brace_slope = slope(BRACE_Z, REACH)
brace = beam(WIDTH, DEPTH, *centre_line(BRACE_Z, REACH, BEARING, DEPTH))
saw = block((REACH + TOE, 3 * REACH), (-WIDTH, WIDTH), (-4 * POST, BRACE_Z))
brace = brace.cut(spun(saw, BEARING))
pin_reach = (radius + REACH) / 2
pin_centre = polar(pin_reach, BEARING, (REACH - pin_reach) * tan(brace_slope))
sideways = polar(WIDTH, BEARING + 90)
pin = rod(PIN, pin_centre - sideways, pin_centre + sideways)
publish(doc, "Brace", without(brace, core, ground, pin))

heel = DEPTH / 2 / sin(brace_slope)
toe = min(heel, TOE)
length = heel + toe
half_x = (length * abs(cos(BEARING)) + WIDTH * abs(sin(BEARING))) / 2
half_y = (length * abs(sin(BEARING)) + WIDTH * abs(cos(BEARING))) / 2
pad("BracePad", polar(REACH - max(DEPTH / 2 / sin(brace_slope) - TOE, 0) / 2, BEARING), half_x, half_y)

# Stay
stay_bearing = BEARING + STAY_TURN
stay_slope = slope(STAY_Z, STAY_REACH)
stay = rod(STAY, *centre_line(STAY_Z, STAY_REACH, stay_bearing, STAY))
weep_centre = polar(WEEP_AT, stay_bearing, (STAY_REACH - WEEP_AT) * tan(stay_slope))
weep = rod(WEEP, weep_centre - Z * STAY_Z, weep_centre + Z * STAY_Z)
publish(doc, "Stay", without(stay, core, ground, weep))

major, minor = polar(STAY / 2 / sin(stay_slope), stay_bearing), polar(STAY / 2, stay_bearing + 90)
pad("StayPad", polar(STAY_REACH, stay_bearing), math.hypot(major.x, minor.x), math.hypot(major.y, minor.y))

# Kerb
farthest = max(math.hypot(vertex.X, vertex.Y) for shape in pads for vertex in shape.Vertexes)
kerb_bore = 2 * (farthest + MARGIN)
publish(doc, "Kerb", tube(kerb_bore + 2 * KERB, kerb_bore, -Z * PAD, ORIGIN))

# Collar and post
on_brace = BRACE_Z + DEPTH / 2 / cos(brace_slope) - leg(radius, WIDTH / 2) * tan(brace_slope)
on_stay = STAY_Z + STAY / 2 / cos(stay_slope) - radius * tan(stay_slope)
if near(stay_bearing, 270):
    on_stay = STAY_Z + leg(STAY / 2, SPLIT / 2) / cos(stay_slope) - leg(radius, SPLIT / 2) * tan(stay_slope)
collar_z = max(on_brace, on_stay)
collar = tube(POST + 2 * COLLAR, POST, Z * collar_z, Z * (collar_z + COLLAR_HEIGHT))
split = block((-SPLIT / 2, SPLIT / 2), (-POST - COLLAR, 0), (collar_z - 1, collar_z + COLLAR_HEIGHT + 1))
publish(doc, "Collar", collar.cut(split))
top = max(HEIGHT, collar_z + COLLAR_HEIGHT + SHOW)
shelf_z = top - DIAPHRAGM_DROP
diaphragm = tube(POST - WALL, VENT, Z * (shelf_z - DIAPHRAGM), Z * shelf_z)
drain = rod(DRAIN, Z * DRAIN_Z, Vector(0, radius + 1, DRAIN_Z))
publish(doc, "Post", tube(POST, POST - 2 * WALL, ORIGIN, Z * top).fuse(diaphragm).cut(drain))

# Ball
ball_z = top + leg(BALL / 2, radius - WALL)
ball_z = max(ball_z, shelf_z + leg(BALL / 2, VENT / 2))
publish(doc, "Ball", ball(BALL, Z * ball_z))
doc.recompute()
