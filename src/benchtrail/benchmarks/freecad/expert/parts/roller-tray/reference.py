import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    Y,
    Z,
    belt,
    block,
    circles_of,
    clamp,
    cos,
    fitting,
    leg,
    prism,
    publish,
    rectangle,
    rod,
    side_prism,
    sin,
    tan,
)

# Parameters
FIRST = 24
SECOND = 20
THIRD = 22
FENCE = 16
WEDGE_HEIGHT = 16
SLOPE = 60

# Fixed sizes
DEPTH = 30
FLOOR = 5
LENGTH = 190
GROOVE = 1.5
BORE = 8
CHAMFER = 0.5
WEDGE_LENGTH = 40
PULL = 4
PULL_INSET = 6
COVER = 3
COVER_CORNER = 4
PACK = 8
SHIM = 3.2
EASE = 2
BLUNT = 1.5
BACKING = 6
BACKING_HEIGHT = 30
SLOT = 6
SLOT_END = 18
POINTER = 4
POINTER_HEIGHT = 10
MARK = 1
SENSOR = 12
GAP = 7

doc = App.newDocument("RollerTray")

# Tray
section = [(-FLOOR, -FLOOR), (LENGTH, -FLOOR), (LENGTH, 0), (0, 0)]
section += [(0, FENCE - EASE), (-EASE, FENCE), (EASE - FLOOR, FENCE), (-FLOOR, FENCE - EASE)]
groove = block((0, GROOVE), (-1, DEPTH + 1), (-GROOVE, 0))
tray = side_prism(section, 0, DEPTH).cut(groove)


def against_fence(radius):
    """The x of a roller's centre."""
    if radius * (1 - sin(45)) > FENCE:
        return leg(radius, radius - FENCE) - EASE
    if radius * (1 - sin(45)) > FENCE - EASE:
        return radius * tan(22.5) + FENCE - EASE
    return leg(radius, max(radius - FENCE + EASE, 0))


def against_roller(radius, other_x, other_radius):
    return other_x + 2 * math.sqrt(radius * other_radius)


def roller(diameter, x):
    start = Vector(x, 0, diameter / 2)
    blank = rod(diameter, start, start + Y * DEPTH)
    blank = blank.makeChamfer(CHAMFER, circles_of(blank))
    return blank.cut(rod(min(diameter / 3, BORE), start - Y, start + Y * (DEPTH + 1)))


# Rollers
resting = []
for name, diameter in (("First", FIRST), ("Second", SECOND), ("Third", THIRD)):
    stops = [against_roller(diameter / 2, *other) for other in resting]
    x = max([against_fence(diameter / 2), *stops])
    resting.append((x, diameter / 2))
    publish(doc, name, roller(diameter, x))

index_x = max(x + radius for x, radius in resting)
publish(doc, "Tray", tray.cut(block((index_x - MARK / 2, index_x + MARK / 2), (-1, DEPTH + 1), (-MARK, 1))))

# Wedge
setback = WEDGE_HEIGHT / tan(SLOPE)


def toe_against(x, radius):
    """Where the wedge's front edge is when the wedge touches a roller."""
    if radius * (1 - cos(SLOPE)) > WEDGE_HEIGHT:
        return x + leg(radius, radius - WEDGE_HEIGHT) - setback
    if radius * (1 - cos(SLOPE)) < BLUNT:
        return x + leg(radius, radius - BLUNT) - BLUNT / tan(SLOPE)
    return x + radius * tan(SLOPE / 2)


toe = max(toe_against(*other) for other in resting)
back = toe + WEDGE_LENGTH
wedge = side_prism([(toe, 0), (back, 0), (back, WEDGE_HEIGHT), (toe + setback, WEDGE_HEIGHT)], 0, DEPTH)
if SLOPE < 90:
    wedge = wedge.cut(block((toe - 1, toe + BLUNT / tan(SLOPE)), (-1, DEPTH + 1), (-1, BLUNT + 1)))
pull = Vector(back - PULL_INSET, -1, WEDGE_HEIGHT / 2)
publish(doc, "Wedge", wedge.cut(rod(PULL, pull, pull + Y * (DEPTH + 2))))

# Cover
cover_z = max(FIRST, SECOND, THIRD, FENCE, WEDGE_HEIGHT)
cover = prism(rectangle(back + FLOOR, DEPTH, COVER_CORNER, cover_z), Z * COVER)
first, last = SLOT_END + SLOT / 2 - FLOOR, back - SLOT_END - SLOT / 2
slot = belt(Vector(first, DEPTH / 2, cover_z - 1), SLOT, Vector(last, DEPTH / 2, cover_z - 1), SLOT)
publish(doc, "Cover", cover.translated(Vector(back - FLOOR, DEPTH, 0) / 2).cut(prism(slot, Z * (COVER + 2))))

# Pointer
pointer_x = clamp(resting[1][0], first - (SLOT - POINTER) / 2, last + (SLOT - POINTER) / 2)
foot = Vector(pointer_x, DEPTH / 2, cover_z)
publish(doc, "Pointer", rod(POINTER, foot, foot + Z * POINTER_HEIGHT))

# Sensor
berth = leg(POINTER / 2 + GAP, DEPTH / 2 - SENSOR)
sensor_x = max(toe + WEDGE_HEIGHT / tan(SLOPE) - SENSOR, pointer_x + berth)
sensor_z = cover_z + COVER
publish(doc, "Sensor", block((sensor_x, sensor_x + SENSOR), (0, SENSOR), (sensor_z, sensor_z + SENSOR)))

# Shim pack
shims = fitting(cover_z - WEDGE_HEIGHT, SHIM)
if shims:
    publish(doc, "Pack", block((back - PACK, back), (0, DEPTH), (WEDGE_HEIGHT, WEDGE_HEIGHT + shims * SHIM)))

# Backing bar
face_x = min(-FLOOR, *[x - radius for x, radius in resting])
publish(doc, "Backing", block((face_x - BACKING, face_x), (0, DEPTH), (-FLOOR, BACKING_HEIGHT)))
doc.recompute()
