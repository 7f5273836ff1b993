import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    EPS,
    ORIGIN,
    X,
    Y,
    block,
    cos,
    draw_circle,
    draw_polygon,
    edges_of,
    feature,
    near,
    nearest_on,
    publish,
    rod,
    sin,
    sketch_on,
    spread,
    tan,
    threshold,
    unit,
)

# Parameters
ANGLE = 90
BASE = 70
LEG = 60
WIDTH = 50
GAUGE = 5
INNER_RADIUS = 4
LEG_HOLES = 2
BAR = 24

# Fixed sizes
RIB = 4
GUSSET = 22
HOLE = 7
EDGE = 9
CLIP = 4
VENT = 8
LAND = 2
SPOT = 13
SPOT_DEPTH = 1
STUD = 9
STUD_HEIGHT = 3
STUD_AT = 28
ROLLER = 22
ROLLER_LENGTH = 15
COVER = 3

doc = App.newDocument("AngleBracket")
body = doc.addObject("PartDesign::Body", "Bracket")

# In the side view, x is X and y is Z
along = Vector(cos(ANGLE), sin(ANGLE), 0)
inwards = Vector(sin(ANGLE), -cos(ANGLE), 0)
crotch = Vector(GAUGE / tan(ANGLE / 2), GAUGE, 0)
tip = along * LEG
section = [ORIGIN, X * BASE, Vector(BASE, GAUGE, 0), crotch, tip + inwards * GAUGE, tip]
side = draw_polygon(sketch_on(body, "XZ_Plane"), [(point.x, point.y) for point in section])
plate = feature(body, "Pad", "Plate", Profile=side, Length=WIDTH, SideType="Symmetric")

# The bend
outer_radius = INNER_RADIUS + GAUGE
inside = edges_of(plate, lambda point: near(point.x, crotch.x) and near(point.z, GAUGE) and near(point.y, 0))
inner = feature(body, "Fillet", "InnerBend", Base=inside, Radius=INNER_RADIUS)
heel = edges_of(inner, lambda point: point.Length < EPS)
feature(body, "Fillet", "OuterBend", Base=heel, Radius=outer_radius)

# The gusset's rear corners are buried in the plate
toes = [crotch + X * GUSSET, crotch + along * GUSSET]
tangents = [crotch + way * INNER_RADIUS / tan(ANGLE / 2) for way in (along, X)]
buried = crotch + unit(X + along) * (INNER_RADIUS / sin(ANGLE / 2) - INNER_RADIUS - GAUGE / 2)
rear = [tangents[0] - inwards * GAUGE / 2, buried, tangents[1] - Y * GAUGE / 2]
web = [toes[0], toes[1], toes[1] - inwards * GAUGE / 2, *rear, toes[0] - Y * GAUGE / 2]
gusset = draw_polygon(sketch_on(body, "XZ_Plane"), [(point.x, point.y) for point in web])
feature(body, "Pad", "Gusset", Profile=gusset, Length=RIB, SideType="Symmetric")

# Vent
half = ANGLE / 2
inscribed = GUSSET * sin(half) * cos(half) / (1 + sin(half))
eye = crotch + unit(X + along) * inscribed / sin(half)
room = min(inscribed, (inscribed - INNER_RADIUS) / sin(half) + INNER_RADIUS)
vent = draw_circle(sketch_on(body, "XZ_Plane"), min(VENT, 2 * (room - LAND)), eye.x, eye.y)
feature(body, "Pocket", "Vent", Profile=vent, Length=RIB, SideType="Symmetric")

# Stud
stud = draw_circle(sketch_on(body, "XY_Plane", 0, App.Rotation(Y, -ANGLE)), STUD, STUD_AT, 0)
feature(body, "Pad", "Stud", Profile=stud, Length=STUD_HEIGHT)

# Holes in the base
base_holes = sketch_on(body, "XY_Plane")
for y in (EDGE - WIDTH / 2, WIDTH / 2 - EDGE):
    draw_circle(base_holes, HOLE, BASE - EDGE, y)
feature(body, "Pocket", "BaseHoles", Profile=base_holes, Length=GAUGE, Reversed=True)

# Their counterbores
spots = sketch_on(body, "XY_Plane", GAUGE - SPOT_DEPTH)
for side in (-1, 1):
    draw_circle(spots, SPOT, BASE - EDGE, side * (WIDTH / 2 - EDGE))
feature(body, "Pocket", "Spots", Profile=spots, Length=SPOT_DEPTH, Reversed=True)

# Holes in the leg, sketched on its outer face
leg_holes = sketch_on(body, "XY_Plane", 0, App.Rotation(Y, -ANGLE))
for y in spread(EDGE - WIDTH / 2, WIDTH / 2 - EDGE, LEG_HOLES):
    draw_circle(leg_holes, HOLE, LEG - EDGE, y)
drilled = feature(body, "Pocket", "LegHoles", Profile=leg_holes, Length=GAUGE + 1)

free_end = edges_of(drilled, lambda point: near(point.x, BASE) and near(point.z, GAUGE / 2))
feature(body, "Chamfer", "Clips", Base=free_end, Size=CLIP)

# Packing bar
radius = BAR / 2
bar_x = -radius * tan(ANGLE / 2)
if radius * tan(ANGLE / 2) < outer_radius / tan(ANGLE / 2):
    bar_x = outer_radius / tan(ANGLE / 2) - 2 * math.sqrt(radius * outer_radius)
stud_end = [along * (STUD_AT + side * STUD / 2) - inwards * STUD_HEIGHT for side in (-1, 1)]


def clears_stud(x):
    centre = Vector(x, radius, 0)
    return (centre - nearest_on(*stud_end, centre)).Length > radius


if not clears_stud(bar_x):
    bar_x = threshold(clears_stud, -2 * LEG, bar_x)
publish(doc, "Bar", rod(BAR, Vector(bar_x, -WIDTH / 2, radius), Vector(bar_x, WIDTH / 2, radius)))

# Roller
roller_x = crotch.x + ROLLER / 2 / tan(half)
roller_end = Vector(roller_x, WIDTH / 2, GAUGE + ROLLER / 2)
publish(doc, "Roller", rod(ROLLER, roller_end, roller_end - Y * ROLLER_LENGTH))

# Cover
summit = max(tip.y, (tip + inwards * GAUGE).y)
stud_x = STUD_AT * cos(ANGLE) - STUD_HEIGHT * sin(ANGLE) - STUD / 2 * abs(cos(ANGLE))
bend_x = (INNER_RADIUS + GAUGE) * (1 / tan(half) - 1)
rear_x = min(tip.x, stud_x, bend_x)
publish(doc, "Cover", block((rear_x, BASE), (-WIDTH / 2, WIDTH / 2), (summit, summit + COVER)))
doc.recompute()
