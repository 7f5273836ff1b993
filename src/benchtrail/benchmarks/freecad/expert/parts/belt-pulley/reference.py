import math

import FreeCAD as App
import Part
from shop import (
    Z,
    cos,
    datum,
    draw_box,
    draw_circle,
    draw_polygon,
    edges_of,
    face_of,
    feature,
    leg,
    near,
    publish,
    sin,
    sketch_on,
    tan,
)

# Parameters
DIAMETER = 110
WIDTH = 22
HUB_LENGTH = 32
WEB_Z = 4
ANGLE = 38
BELT = 11
HOLES = 6
STEP = 60

# Fixed sizes
RIM_DEPTH = 14
BEVEL = 4
HUB = 32
WEB = 4
HAUNCH = 2
MOUTH = 13
GROOVE_DEPTH = 10
BORE = 14
KEYWAY = 5
KEYWAY_DEPTH = 4
COUNTERBORE = 6
COUNTERBORE_DEPTH = 2
CHAMFER = 1
SCREW = 4
SCREW_DROP = 6
HOLE = 14
LAND = 3
RIB = 3
RIB_HEIGHT = 5
BALANCE = 3
BALANCE_DEPTH = 5
SKIN = 1

doc = App.newDocument("BeltPulley")
body = doc.addObject("PartDesign::Body", "Pulley")
axis = (datum(body, "Z_Axis"), [""])
outer = DIAMETER / 2
inner = outer - RIM_DEPTH
half = ANGLE / 2

# Hub, web and rim
web_top = WEB_Z + WEB
underside = [(HUB / 2, 0), (HUB / 2, WEB_Z), (inner, WEB_Z), (inner, 0)]
outside = [(outer - BEVEL, 0), (outer, BEVEL), (outer, WIDTH - BEVEL), (outer - BEVEL, WIDTH), (inner, WIDTH)]
upper_side = [(inner, web_top + HAUNCH), (inner - HAUNCH, web_top), (HUB / 2, web_top), (HUB / 2, HUB_LENGTH)]
section = [(BORE / 2, 0), *underside, *outside, *upper_side, (BORE / 2, HUB_LENGTH)]
profile = draw_polygon(sketch_on(body, "XZ_Plane"), section)
feature(body, "Revolution", "Blank", Profile=profile, ReferenceAxis=axis, Angle=360)

# Groove
to_apex = MOUTH / 2 / tan(half)
depth = min(GROOVE_DEPTH, to_apex)
floor_half = MOUTH / 2 - depth * tan(half)
flanks = [(outer, -MOUTH / 2), (outer, MOUTH / 2), (outer - depth, floor_half), (outer - depth, -floor_half)]
vee = draw_polygon(sketch_on(body, "XZ_Plane"), [(radius, WIDTH / 2 + z) for radius, z in flanks])
grooved = feature(body, "Groove", "Groove", Profile=vee, ReferenceAxis=axis, Angle=360)

# The hub's upper end
end_face = face_of(grooved, lambda face: near(face.CenterOfMass.z, HUB_LENGTH) and face.BoundBox.XMax < inner)
recess = body.newObject("Sketcher::SketchObject", "Recess")
recess.AttachmentSupport = [end_face]
recess.MapMode = "FlatFace"
draw_circle(recess, BORE + COUNTERBORE)
bored = feature(body, "Pocket", "Counterbore", Profile=recess, Length=COUNTERBORE_DEPTH)
corner = edges_of(bored, lambda point: near(point.z, HUB_LENGTH) and near(math.hypot(point.x, point.y), HUB / 2))
feature(body, "Chamfer", "Chamfer", Base=corner, Size=CHAMFER)

reach = BORE / 2 + KEYWAY_DEPTH
keyway = draw_box(sketch_on(body, "XY_Plane", HUB_LENGTH), (-reach, 0), (-KEYWAY / 2, KEYWAY / 2))
feature(body, "Pocket", "Keyway", Profile=keyway, Length=HUB_LENGTH)
screw = draw_circle(sketch_on(body, "XZ_Plane"), SCREW, 0, HUB_LENGTH - SCREW_DROP)
feature(body, "Pocket", "Screw", Profile=screw, Length=HUB / 2 + 1)

# Holes in the web
hole_radius = (HUB / 2 + inner) / 2
limits = [HOLE, inner - HUB / 2 - 2 * LAND - 2 * HAUNCH]
limits.append(2 * hole_radius * sin(STEP / 2) - LAND)
limits.append(2 * hole_radius * sin(STEP / 2) - RIB - 2 * LAND)
first = draw_circle(sketch_on(body, "XY_Plane", web_top), min(limits), hole_radius, 0)
hole = feature(body, "Pocket", "Hole", Profile=first, Type="ThroughAll")
feature(body, "PolarPattern", "Holes", Originals=[hole], Axis=axis, Angle=STEP * (HOLES - 1), Occurrences=HOLES)
body.Tip = doc.Holes

# Rib, with its ends buried in the hub and the rim
rib = sketch_on(body, "XY_Plane", web_top, App.Rotation(Z, STEP * (HOLES - 0.5)))
draw_box(rib, (HUB / 2 - 1, inner + 1), (-RIB / 2, RIB / 2))
feature(body, "Pad", "Rib", Profile=rib, Length=RIB_HEIGHT)

# Balancing hole
balance_at = outer - RIM_DEPTH / 2
flank_z = WIDTH / 2 + MOUTH / 2 - (RIM_DEPTH - BALANCE) / 2 * tan(half)
balance = draw_circle(sketch_on(body, "XY_Plane", WIDTH), BALANCE, 0, -balance_at)
feature(body, "Pocket", "Balance", Profile=balance, Length=min(BALANCE_DEPTH, WIDTH - flank_z - SKIN))

# Belt
seat = outer - to_apex + BELT / 2 / sin(half)
lost = max(BEVEL - (WIDTH - MOUTH) / 2, 0) / (1 + tan(half))
opening = MOUTH - 2 * lost * tan(half)
if BELT * cos(half) > opening:
    seat = outer - lost + leg(BELT, opening) / 2
seat = max(seat, outer - depth + BELT / 2)
publish(doc, "Belt", Part.makeTorus(seat, BELT / 2, Z * WIDTH / 2))
doc.recompute()
