import math

import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    Y,
    asin,
    draw_box,
    draw_circle,
    edges_of,
    feature,
    joined,
    near,
    publish,
    rod,
    sketch_on,
    spread,
)

# Parameters
LENGTH = 75
WIDTH = 36
GAUGE = 4
KNUCKLE = 12
KNUCKLES = 5
PIN = 5
DOME = 3
RIB_Y = 38

# Fixed sizes
CORNER = 4
PLAY = 0.5
SCREW = 4
END = 10
MOST_PITCH = 25
HEAD = 8
PLAIN = 0.5
RIB = 3
RIB_HEIGHT = 1.5
RIB_REACH = 5
BUFFER = 3
BUFFER_HEIGHT = 3
BUFFER_X = 3
BUFFER_Y = 4
FLAT = 1
DOWEL = 3
DOWEL_INSET = 9
DOWEL_Y = 14
BREAK = 0.4

doc = App.newDocument("HingeLeaf")
body = doc.addObject("PartDesign::Body", "Leaf")
radius = KNUCKLE / 2
top = GAUGE - radius

# Plate and barrel
outline = draw_box(sketch_on(body, "XY_Plane", -radius), (0, WIDTH), (0, LENGTH))
plate = feature(body, "Pad", "Plate", Profile=outline, Length=GAUGE)
free_corners = edges_of(plate, lambda point: near(point.x, WIDTH) and near(point.z, top - GAUGE / 2))
feature(body, "Fillet", "Corners", Base=free_corners, Radius=CORNER)
section = draw_circle(sketch_on(body, "XZ_Plane"), KNUCKLE)
feature(body, "Pad", "Barrel", Profile=section, Length=LENGTH, Reversed=True)

# Rib and buffers
rib = draw_box(sketch_on(body, "XY_Plane", top), (0, radius + RIB_REACH), (RIB_Y - RIB / 2, RIB_Y + RIB / 2))
feature(body, "Pad", "Rib", Profile=rib, Length=RIB_HEIGHT)
buffers = sketch_on(body, "XY_Plane", top)
for y in (BUFFER_Y, LENGTH - BUFFER_Y):
    draw_circle(buffers, BUFFER, radius + BUFFER_X, y)
feature(body, "Pad", "Buffers", Profile=buffers, Length=BUFFER_HEIGHT)

# Gaps
share = LENGTH / KNUCKLES
gaps = sketch_on(body, "XY_Plane")
for number in range(1, KNUCKLES, 2):
    draw_box(gaps, (-KNUCKLE, radius + PLAY), (number * share - PLAY, (number + 1) * share + PLAY))
feature(body, "Pocket", "Gaps", Profile=gaps, Length=2 * KNUCKLE, SideType="Symmetric")
bore = draw_circle(sketch_on(body, "XZ_Plane"), PIN)
feature(body, "Pocket", "Bore", Profile=bore, Type="ThroughAll")
flat = draw_box(sketch_on(body, "XY_Plane", radius), (-radius, radius), (-1, LENGTH + 1))
milled = feature(body, "Pocket", "Flat", Profile=flat, Length=FLAT)

# Broken edges
crowns = edges_of(milled, lambda point: near(point.z, top + BUFFER_HEIGHT) and point.x > radius)
feature(body, "Chamfer", "Crowns", Base=crowns, Size=BREAK)

# Screw holes
screw_x = (radius + WIDTH) / 2
run = LENGTH - 2 * END
count = math.ceil(run / MOST_PITCH) + 1
screws = sketch_on(body, "XY_Plane", top)
rows = spread(END, LENGTH - END, count)
for y in rows:
    draw_circle(screws, SCREW, screw_x, y)
drilled = feature(body, "Pocket", "Screws", Profile=screws, Length=GAUGE)

sink = min((HEAD - SCREW) / 2, GAUGE - PLAIN)
mouths = edges_of(drilled, lambda point: any((point - Vector(screw_x, y, top)).Length < SCREW / 2 + 0.1 for y in rows))
feature(body, "Chamfer", "Countersinks", Base=mouths, Size=sink)

# Dowel holes
dowels = sketch_on(body, "XY_Plane", top)
for y in (DOWEL_Y, LENGTH - DOWEL_Y):
    draw_circle(dowels, DOWEL, WIDTH - DOWEL_INSET, y)
feature(body, "Pocket", "Dowels", Profile=dowels, Length=GAUGE)

# Pin
last = KNUCKLES if KNUCKLES % 2 else KNUCKLES - 1
pin_end = LENGTH if last == KNUCKLES else last * share - PLAY
sphere = (radius**2 + DOME**2) / (2 * DOME)
cap = Part.makeSphere(sphere, Y * (sphere - DOME), -Y, asin((sphere - DOME) / sphere), 90)
publish(doc, "Pin", joined(cap, rod(PIN, ORIGIN, Y * pin_end)))
doc.recompute()
