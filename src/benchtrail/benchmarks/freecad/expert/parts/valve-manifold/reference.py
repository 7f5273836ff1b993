import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    arc,
    block,
    cos,
    drilling,
    frame,
    hexagon,
    leg,
    line,
    near,
    placed,
    prism,
    publish,
    rod,
    sin,
    tan,
    taper,
    unit,
    uprights_of,
    without,
)

# Parameters
STATIONS = 3
PITCH = 24
WIDTH = 50
HEIGHT = 40
GALLERY = 10
GALLERY_Y = 0
FEED_Y = 6
PLUG = 15
SENSOR_DIP = 10
NOSE = 40
EASE = 2

# Fixed sizes
END = 30
CHAMFER = 1
GALLERY_Z = 12
OVERRUN = 5
SEAT_END = 14
SEAT_DEPTH = 8
SOCKET = 6
SOCKET_DEPTH = 4
FEED = 4
SENSOR = 6
SENSOR_Z = 12
SENSOR_DEPTH = 18
FLOOR = 4
MOUNT = 5
MOUNT_INSET = 5
DIP_ROD = 3
DIP_LENGTH = 40
DIP_PROUD = 8

doc = App.newDocument("ValveManifold")
length = 2 * END + (STATIONS - 1) * PITCH
stations = [END + number * PITCH for number in range(STATIONS)]

shoulder = length - NOSE + leg(NOSE, WIDTH / 2)
plan = [Vector(x, side * WIDTH / 2, 0) for x, side in ((0, -1), (shoulder, -1), (shoulder, 1), (0, 1))]
outline = [line(plan[0], plan[1]), arc(plan[1], X * length, plan[2]), line(plan[2], plan[3]), line(plan[3], plan[0])]
blank = prism(Part.Wire(outline), Z * HEIGHT)
blank = blank.makeFillet(EASE, [edge for edge in uprights_of(blank, Y) if near(edge.CenterOfMass.z, 0)])
bar = block((0, length), (-WIDTH / 2, WIDTH / 2), (0, HEIGHT))
long_edges = [edge for edge in uprights_of(bar, X) if near(edge.CenterOfMass.z, HEIGHT)]
blank = blank.common(bar.makeChamfer(CHAMFER, long_edges))

# Gallery and plug seat
entry = Vector(0, GALLERY_Y, GALLERY_Z)
gallery = drilling(GALLERY, stations[-1] + OVERRUN, entry, X, lead=1)
seat = taper(PLUG, SEAT_END, entry, entry + X * SEAT_DEPTH)

# One feed, at x = 0
feed_mouth = Vector(0, FEED_Y, HEIGHT)
aim = entry - feed_mouth
direction = unit(aim)
feed = drilling(FEED, aim.Length, feed_mouth, direction, lead=2 * FEED)
feeds = [feed.translated(X * x) for x in stations]

# Dip rod
dip_rod = placed(rod(DIP_ROD, ORIGIN, Z * DIP_LENGTH), frame(entry, -direction, X))
overhead = block((-WIDTH, WIDTH), (-WIDTH, WIDTH), (HEIGHT + DIP_PROUD, HEIGHT + DIP_PROUD + DIP_LENGTH))
dip_rod = publish(doc, "DipRod", dip_rod.cut(overhead).Solids[0])
dip_rod.Placement.move(X * stations[-1])

# Sensor hole
sensor_mouth = Vector(length - END / 2, min(WIDTH / 2, leg(NOSE, NOSE - END / 2)), SENSOR_Z)
dip = Vector(0, -cos(SENSOR_DIP), -sin(SENSOR_DIP))
below_end = SENSOR / 2 * max(cos(SENSOR_DIP), sin(SENSOR_DIP) / tan(59))
headroom = SENSOR_Z - FLOOR - below_end
sensor_depth = min(SENSOR_DEPTH, headroom / sin(SENSOR_DIP)) if SENSOR_DIP else SENSOR_DEPTH
sensor = drilling(SENSOR, sensor_depth, sensor_mouth, dip, lead=SENSOR)

# Mounting holes
mounts = []
for x in (MOUNT_INSET, stations[-1] - 2 * MOUNT_INSET):
    foot = Vector(x, MOUNT_INSET - WIDTH / 2, -1)
    mounts.append(rod(MOUNT, foot, foot + Z * (HEIGHT + 2)))
publish(doc, "Block", without(blank, gallery, seat, sensor, *feeds, *mounts))

# Plug
socket = prism(hexagon(SOCKET), Z * SOCKET_DEPTH)
socket = placed(socket, frame(entry, X, Y))
plug = publish(doc, "Plug", seat.cut(socket))
doc.recompute()
