import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    asin,
    belt,
    block,
    cos,
    frame,
    heading,
    joined,
    leg,
    placed,
    prism,
    publish,
    rod,
    tan,
    tube,
    without,
)

# Parameters
LENGTH = 130
WIDTH = 60
HEIGHT = 50
ROLL = 44
CARTON_HEIGHT = 40
CARTON_LENGTH = 30
NOTCH_DEPTH = 8

# Fixed sizes
WALL = 3
NOTCH = 24
CORE = 10
SIDE_PLAY = 2
PEG = 8
PEG_HEIGHT = 10
PEG_AT = 15
VENT = 6
HAND = 12
HAND_DROP = 19
HAND_LENGTH = 70
HAND_END = 24
DOWEL = 7
STAY_X = 30
SHELF = 2
GAP = 5

doc = App.newDocument("PackingBox")
radius = ROLL / 2
half = WIDTH / 2

# Box
outside = block((-WALL, LENGTH + WALL), (-half - WALL, half + WALL), (-WALL, HEIGHT))
cavity = block((0, LENGTH), (-half, half), (0, HEIGHT + 1))
notch_z = HEIGHT - NOTCH_DEPTH + NOTCH / 2
notch = rod(NOTCH, Vector(LENGTH - 1, 0, notch_z), Vector(LENGTH + WALL + 1, 0, notch_z))

hand_z = max(HEIGHT / 2, HEIGHT - HAND_DROP - HAND / 2)
hand_run = min(HAND_LENGTH, LENGTH - 2 * HAND_END) - HAND
hand = prism(belt(X * -hand_run / 2, HAND, X * hand_run / 2, HAND), Z * (WIDTH + 4 * WALL))
hand = placed(hand, frame(Vector(LENGTH / 2, -half - 2 * WALL, hand_z), Y, X))
publish(doc, "Box", without(outside, cavity, notch, hand))

# Roll
roll_x = radius if radius <= HEIGHT else leg(radius, radius - HEIGHT)
ends = [Vector(roll_x, side * (half - SIDE_PLAY), radius) for side in (-1, 1)]
publish(doc, "Roll", tube(ROLL, CORE, *ends))

# Carton
carton_x = roll_x + leg(radius, max(radius - CARTON_HEIGHT, 0))
across = (SIDE_PLAY - half, half - SIDE_PLAY)
publish(doc, "Carton", block((carton_x, carton_x + CARTON_LENGTH), across, (0, CARTON_HEIGHT)))

# How far the lid stays open. In the side view, y is Z
hinge = Vector(0, HEIGHT, 0)
to_roll = Vector(roll_x, radius, 0) - hinge
on_roll = heading(to_roll) + asin(radius / to_roll.Length)
on_carton = heading(Vector(carton_x, CARTON_HEIGHT, 0) - hinge)
opening = max(0, on_roll, on_carton)

# Lid, drawn shut with the hinge at the origin
lid_length = LENGTH + WALL
lid = block((0, lid_length), (-half - WALL, half + WALL), (0, WALL))
peg = rod(PEG, ORIGIN, Z * PEG_HEIGHT)
peg.translate(Vector(lid_length - PEG_AT, 0, WALL))
swing = App.Placement(Z * HEIGHT, App.Rotation(Y, -opening))
lid = joined(placed(lid, swing), placed(peg, swing))

# Vent
middle = swing.multVec(X * lid_length / 2)
below = VENT / 2 * tan(opening) + 1
above = below + WALL / cos(opening)
publish(doc, "Lid", lid.cut(rod(VENT, middle - Z * below, middle + Z * above)))

# Filler
filler_xs = (carton_x + CARTON_LENGTH, LENGTH)
filler_z = min(CARTON_HEIGHT, HEIGHT - NOTCH_DEPTH)
publish(doc, "Filler", block(filler_xs, across, (0, filler_z)))

# Dowel
dowel = min(DOWEL, 2 * (math.sqrt(radius + roll_x) - math.sqrt(radius)) ** 2)
publish(doc, "Dowel", rod(dowel, *[Vector(dowel / 2, y, dowel / 2) for y in across]))

# Stays
if opening > 0:
    stay_xs = (STAY_X - WALL / 2, STAY_X + WALL / 2)
    stay_z = HEIGHT + stay_xs[0] * tan(opening)
    for side in (-1, 1):
        publish(doc, "Stay", block(stay_xs, (side * half, side * (half + WALL)), (HEIGHT, stay_z)))

# Shelf
crown = Vector(lid_length - PEG_AT + PEG / 2, 0, WALL + PEG_HEIGHT)
shelf_z = max(swing.multVec(point).z for point in (crown, Vector(lid_length, 0, WALL))) + GAP
publish(doc, "Shelf", block((-WALL, LENGTH + WALL), (-half - WALL, half + WALL), (shelf_z, shelf_z + SHELF)))
doc.recompute()
