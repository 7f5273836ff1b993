import math

import FreeCAD as App
from FreeCAD import Vector
from shop import X, Z, block, cos, joined, prism, publish, rectangle, rod, without

# Parameters
LENGTH = 100
WIDTH = 60
HEIGHT = 30
WALL = 3
CORNER = 6
POST_HEIGHT = 12
GLAND_Z = 15

# Fixed sizes
POST = 7
POST_INSET = 6
PILOT = 2.5
PILOT_DEPTH = 6
BOARD = 1.6
BOARD_GAP = 2
GLAND = 8
VENT_WIDTH = 2
VENT_HEIGHT = 6
VENT_PITCH = 14
VENT_DROP = 4
VENT_MARGIN = 3
LID = 2
SPIGOT = 1.5
FIT = 0.5
BOSS = 14
BOSS_HEIGHT = 3
NOTCH = 16
NOTCH_DEPTH = 2

doc = App.newDocument("InstrumentCase")


def outline(inset, z):
    """The case's outline, moved inwards."""
    radius = max(CORNER - inset, 0)
    return rectangle(LENGTH - 2 * inset, WIDTH - 2 * inset, radius, z)


envelope = prism(outline(0, 0), Z * HEIGHT)
case = envelope.cut(prism(outline(WALL, WALL), Z * HEIGHT))

# Board posts
board_z = WALL + POST_HEIGHT
pilot_floor = max(board_z - PILOT_DEPTH, WALL)
posts, pilots = [], []
for i, j in [(-1, -1), (1, -1), (1, 1), (-1, 1)]:
    foot = Vector(i * (LENGTH / 2 - WALL - POST_INSET), j * (WIDTH / 2 - WALL - POST_INSET), 0)
    posts.append(rod(POST, foot + Z * WALL, foot + Z * board_z))
    pilots.append(rod(PILOT, foot + Z * pilot_floor, foot + Z * board_z))
case = joined(case, *posts)
case = case.common(envelope)

# Cable entry
boss_end = Vector(LENGTH / 2 + BOSS_HEIGHT, 0, GLAND_Z)
case = joined(case, rod(BOSS, Vector(LENGTH / 2 - WALL, 0, GLAND_Z), boss_end))
gland_start = Vector(LENGTH / 2 - WALL - 2, 0, GLAND_Z)
gland = rod(GLAND, gland_start, boss_end + X)

# Prising notch
notch = block((-LENGTH / 2 - 1, 0), (-NOTCH / 2, NOTCH / 2), (HEIGHT - NOTCH_DEPTH, HEIGHT + 1))

# Vents
room = LENGTH - 2 * CORNER - 2 * VENT_MARGIN
count = math.floor((room - VENT_WIDTH) / VENT_PITCH) + 1
vent_top = HEIGHT - VENT_DROP
vents = []
for number in range(count):
    x = (number - (count - 1) / 2) * VENT_PITCH
    across = (WIDTH / 2 - WALL - 1, WIDTH / 2 + 1)
    vents.append(block((x - VENT_WIDTH / 2, x + VENT_WIDTH / 2), across, (vent_top - VENT_HEIGHT, vent_top)))
publish(doc, "Case", without(case, gland, notch, *pilots, *vents))

# Board
bend = max(CORNER - WALL, 0)
margin = max(BOARD_GAP, bend - (bend - BOARD_GAP) * cos(45))
board = rectangle(LENGTH - 2 * (WALL + margin), WIDTH - 2 * (WALL + margin), 0, board_z)
publish(doc, "Board", prism(board, Z * BOARD))

# Lid
plate = prism(outline(0, HEIGHT), Z * LID)
spigot = prism(outline(WALL + FIT, HEIGHT), -Z * SPIGOT)
publish(doc, "Lid", joined(plate, spigot))
doc.recompute()
