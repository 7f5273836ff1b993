import math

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
    half_round,
    instance,
    placed,
    polar,
    polygon,
    prism,
    publish,
    rod,
    side_prism,
    sin,
    spun,
    tan,
    tube,
    without,
)

# Parameters
STATIONS = 4
APOTHEM = 30
START = 0
SHIFT = 0
RAKE = 0
BIT_LENGTH = 36
HOLDER_LENGTH = 20

# Fixed sizes
HEIGHT = 30
BORE = 20
HOLDER_WIDTH = 16
BIT = 8
SEAT = 14
GUARD = 3
GUARD_HEIGHT = 12
GAP = 2
STOP_THICKNESS = 4
KEY = 6
KEY_TURN = 30
BLANK = 170
GROOVE = 6
GROOVE_DEPTH = 2
GROOVE_Z = 19
DOWEL = 5
COOLANT = 6
COOLANT_Z = 9
PIN = 7
PIN_Z = 6
LAND = 2
LID = 3

doc = App.newDocument("ToolTurret")
pitch = 360 / STATIONS

# Turret
corner_radius = APOTHEM / cos(pitch / 2)
corners = [polar(corner_radius, START + (number + 0.5) * pitch) for number in range(STATIONS)]
turret = prism(polygon(corners), Z * HEIGHT)
turret = turret.common(rod(BLANK, ORIGIN, Z * HEIGHT))
neck = polygon([corner * (1 - GROOVE_DEPTH / APOTHEM) + Z * GROOVE_Z for corner in corners])
groove = rod(2 * BLANK, Z * GROOVE_Z, Z * (GROOVE_Z + GROOVE)).cut(prism(neck, Z * GROOVE))
dowel_at = polar((BORE / 2 + min(corner_radius, BLANK / 2)) / 2, START + pitch / 2)
dowel = rod(DOWEL, dowel_at - Z, dowel_at + Z * (HEIGHT + 1))
coolant = rod(COOLANT, Vector(0, SHIFT, COOLANT_Z), Vector(APOTHEM + 1, SHIFT, COOLANT_Z))
publish(doc, "Turret", without(turret, rod(BORE, -Z, Z * (HEIGHT + 1)), groove, dowel, spun(coolant, START)))

# A holder for a side that faces +X, drawn with its rear face on x = 0
blank = block((0, HOLDER_LENGTH), (-HOLDER_WIDTH / 2, HOLDER_WIDTH / 2), (0, HEIGHT))
front_z = SEAT + HOLDER_LENGTH * tan(RAKE)
slot = side_prism([(0, SEAT), (HOLDER_LENGTH, front_z), (HOLDER_LENGTH, HEIGHT), (0, HEIGHT)], -BIT / 2, BIT)
headroom = ((SEAT + front_z) / 2 - PIN_Z) * cos(RAKE)
pin_at = Vector(HOLDER_LENGTH / 2, 0, PIN_Z)
pin = rod(min(PIN, 2 * (headroom - LAND)), pin_at - Y * HOLDER_WIDTH, pin_at + Y * HOLDER_WIDTH)
holder = without(blank, slot, pin)
holder.translate(Y * SHIFT)

# Its bit
setback = (GROOVE_Z - SEAT) * sin(RAKE)
setback = max(setback, 0)
bit = block((setback, setback + BIT_LENGTH), (-BIT / 2, BIT / 2), (0, BIT))
bit = placed(bit, App.Placement(Vector(0, SHIFT, SEAT), App.Rotation(Y, -RAKE)))

sources = [publish(doc, "Holder", holder), publish(doc, "Bit", bit)]
for number in range(STATIONS):
    turn = App.Rotation(Z, START + number * pitch)
    station = App.Placement(turn.multVec(X * APOTHEM), turn)
    for source in sources:
        instance(source, f"{source.Name}{number + 1}", station)


def swing(shape):
    """How far a station's shape reaches from the turret's axis."""
    return max(math.hypot(APOTHEM + vertex.X, vertex.Y) for vertex in shape.Vertexes)


# Guard
reaches = [swing(holder), swing(bit)]
reaches.append(min(corner_radius, BLANK / 2))
inside = 2 * (max(reaches) + GAP)
publish(doc, "Guard", tube(inside + 2 * GUARD, inside, ORIGIN, Z * GUARD_HEIGHT))

# Stop plate
box = bounds(turret)
xs, ys = (box.XMin, box.XMax), (box.YMin, box.YMax)
stop = block((min(xs), max(xs)), (min(ys), max(ys)), (-STOP_THICKNESS, 0))
publish(doc, "Stop", stop)

# Drive key
key_ends = [polar(reach, START + KEY_TURN, HEIGHT) for reach in (BORE / 2, APOTHEM)]
publish(doc, "Key", half_round(KEY, *key_ends))

# Lid
lid_z = max(HEIGHT + KEY / 2, bounds(bit).ZMax) + GAP
publish(doc, "Lid", rod(inside + 2 * GUARD, Z * lid_z, Z * (lid_z + LID)))
doc.recompute()
