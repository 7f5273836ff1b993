import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    ball,
    belt,
    block,
    circles_of,
    cos,
    drilling,
    frame,
    leg,
    near,
    placed,
    prism,
    publish,
    rod,
    sin,
    tan,
    taper,
    tube,
    turned,
    without,
)

# Parameters
MOUTH = 30
BORE_ANGLE = 10
BORE_DEPTH = 50
TIP = 22
SHANK_ANGLE = 10
SHANK = 60
SINK_ANGLE = 60
BALL = 10

# Fixed sizes
HEIGHT = 64
WALL = 6
SLOT = 5
SLOT_LENGTH = 15
PILOT = 5
PILOT_DEPTH = 12
SINK = 11
COLLAR = 4
FILLET = 1
BEVEL = 1.5
RING_DOWN = 28
RING_WIDTH = 6
RING_DEPTH = 1
SCREW = 6
SCREW_Z = 43
SCREW_LENGTH = 20
DRIFT = 3.5
BAND = 1
KNOCK = 14
LAND = 2
SILL = 4

doc = App.newDocument("TaperSocket")
floor_z = HEIGHT - BORE_DEPTH
outside = MOUTH + 2 * WALL


def bore_at(z):
    """The bore's diameter."""
    return MOUTH - 2 * (HEIGHT - z) * tan(BORE_ANGLE / 2)


def shank_at(height):
    """The shank's diameter, at a height above its tip."""
    return TIP + 2 * height * tan(SHANK_ANGLE / 2)


def height_of(diameter):
    """Where the bore has narrowed to a diameter. A parallel bore never does."""
    return HEIGHT - (MOUTH - diameter) / 2 / tan(BORE_ANGLE / 2) if BORE_ANGLE else floor_z


# Socket
bore = taper(bore_at(floor_z), MOUTH, Z * floor_z, Z * HEIGHT)
slot = prism(belt(Y * SLOT / 2, SLOT, Y * (SLOT_LENGTH - SLOT / 2), SLOT), Z * (outside + 2))
slot = placed(slot, frame(Vector(0, outside / 2 + 1, floor_z + SILL), -Y, X))
ring_top = HEIGHT - RING_DOWN
ring_z = ring_top - RING_WIDTH
ring = rod(bore_at(ring_top) + 2 * RING_DEPTH, Z * ring_z, Z * ring_top)
tapping = rod(SCREW, Z * SCREW_Z, Vector(outside, 0, SCREW_Z))
knock = rod(min(KNOCK, TIP - 2 * BEVEL - 2 * LAND), -Z, Z * (floor_z + 1))
publish(doc, "Socket", without(rod(outside, ORIGIN, Z * HEIGHT), bore, slot, ring, tapping, knock))

# The shank stops at the first place where it meets the socket
head = shank_at(SHANK)
end, shoulder = TIP - 2 * BEVEL, shank_at(BEVEL)
stops = [floor_z, height_of(shoulder) - BEVEL]
if ring_z < height_of(shoulder) < ring_top:
    stops[1] = ring_z - BEVEL * max(bore_at(ring_z) - end, 0) / (shoulder - end)
if head > MOUTH:
    stops.append(HEIGHT - (MOUTH - TIP) / 2 / tan(SHANK_ANGLE / 2))
else:
    stops.append(height_of(head) - SHANK)
tip_z = max(stops)
top_z = tip_z + SHANK
shank = turned([(0, tip_z), (end / 2, tip_z), (shoulder / 2, tip_z + BEVEL), (head / 2, top_z), (0, top_z)])

half = SINK_ANGLE / 2
apex_z = top_z - SINK / 2 / tan(half)
centre_hole = [drilling(PILOT, PILOT_DEPTH, Z * top_z, -Z, lead=1), taper(0, SINK, Z * apex_z, Z * top_z)]
publish(doc, "Shank", without(shank, *centre_hole))

# Ball
touch = BALL / 2 * cos(half)
ball_z = apex_z + BALL / 2 / sin(half)
if touch > SINK / 2:
    ball_z = top_z + leg(BALL, SINK) / 2
if touch < PILOT / 2:
    ball_z = apex_z + PILOT / 2 / tan(half) + leg(BALL, PILOT) / 2
if BALL > MOUTH:
    ball_z = max(ball_z, HEIGHT + leg(BALL, MOUTH) / 2)
publish(doc, "Ball", ball(BALL, Z * ball_z))

# Collar
summit = max(HEIGHT, top_z, ball_z + BALL / 2)
collar = tube(outside + 2 * COLLAR, outside, ORIGIN, Z * summit)
rims = [edge for edge in circles_of(collar) if near(edge.CenterOfMass.z, summit)]
collar = collar.makeFillet(FILLET, [max(rims, key=lambda edge: edge.Length)])
band_z = top_z - PILOT_DEPTH - PILOT / 2 / tan(59)
band = tube(outside + 4 * COLLAR, outside + 2 * (COLLAR - BAND), Z * (band_z - BAND), Z * band_z)
publish(doc, "Collar", without(collar, tapping, band))

# Set screw
nose = Vector(shank_at(min(SCREW_Z + SCREW / 2 - tip_z, SHANK)) / 2, 0, SCREW_Z)
publish(doc, "Screw", rod(SCREW, nose, nose + X * SCREW_LENGTH))

# Drift
drift_z = floor_z + SILL + (SLOT - leg(SLOT, DRIFT)) / 2
if drift_z + DRIFT <= tip_z:
    publish(doc, "Drift", block((-DRIFT / 2, DRIFT / 2), (-MOUTH / 2, MOUTH / 2), (drift_z, drift_z + DRIFT)))
doc.recompute()
