import FreeCAD as App
from FreeCAD import Vector
from shop import (
    ORIGIN,
    Y,
    Z,
    block,
    cos,
    draw_circle,
    draw_polygon,
    feature,
    near,
    outward,
    placed,
    publish,
    rod,
    sin,
    sketch_on,
    tan,
)

# Parameters
LENGTH = 80
WIDTH = 50
TOE = 12
HEIGHT = 46
SLOPE = 30
ASIDE = 0
SEAT_DEPTH = 20
CLOCK = 0

# Fixed sizes
BOSS = 20
BOSS_HEIGHT = 6
SEAT = 12
FLOOR = 4
CABLE = 4
SCREW = 5
SCREW_INSET = 6
SENSOR = 44
FLAT = 1
SPOT = 9
SPOT_DEPTH = 2
CLAMP = 3
CLAMP_RISE = 5

doc = App.newDocument("SensorWedge")
body = doc.addObject("PartDesign::Body", "Mount")

# Wedge
crest_x = min((HEIGHT - TOE) / tan(SLOPE), LENGTH)
crest_z = TOE + crest_x * tan(SLOPE)
profile = [(0, 0), (LENGTH, 0), (LENGTH, crest_z), (crest_x, crest_z), (0, TOE)]
side = draw_polygon(sketch_on(body, "XZ_Plane"), profile)
wedge = feature(body, "Pad", "Wedge", Profile=side, Length=WIDTH, SideType="Symmetric")

# Axes on the sloping face: X up the slope, Z out of the metal
normal = Vector(-sin(SLOPE), 0, cos(SLOPE))
facing = [face for face in wedge.Shape.Faces if near(outward(face).dot(normal), 1)]
centre = facing[0].CenterOfMass + Y * ASIDE
axes = App.Placement(centre, App.Rotation(Y, -SLOPE))


def on_slope(height):
    """A sketch parallel to the sloping face."""
    sketch = sketch_on(body, "XY_Plane")
    sketch.AttachmentOffset = axes.multiply(App.Placement(Z * height, App.Rotation()))
    return sketch


feature(body, "Pad", "Boss", Profile=draw_circle(on_slope(0), BOSS), Length=BOSS_HEIGHT)

# Seat
mouth = centre + normal * BOSS_HEIGHT
to_underside = (mouth.z - FLOOR - SEAT / 2 * sin(SLOPE)) / cos(SLOPE)
to_back = (LENGTH - FLOOR - mouth.x - SEAT / 2 * cos(SLOPE)) / sin(SLOPE)
depth = min(SEAT_DEPTH, to_underside, to_back)
feature(body, "Pocket", "Seat", Profile=draw_circle(on_slope(BOSS_HEIGHT), SEAT), Length=depth)
floor = mouth - normal * depth

# Cable and screw holes
cable = draw_circle(sketch_on(body, "YZ_Plane", LENGTH), CABLE, floor.y, floor.z)
feature(body, "Pocket", "Cable", Profile=cable, Length=LENGTH - floor.x)
screws = sketch_on(body, "XY_Plane")
for y in (SCREW_INSET - WIDTH / 2, WIDTH / 2 - SCREW_INSET):
    draw_circle(screws, SCREW, LENGTH - SCREW_INSET, y)
feature(body, "Pocket", "Screws", Profile=screws, Length=crest_z, Reversed=True)

# Counterbores
spot_x = LENGTH - SCREW_INSET
rim_x = spot_x - SPOT / 2
rim_z = min(TOE + rim_x * tan(SLOPE), crest_z)
spots = sketch_on(body, "XY_Plane", rim_z - SPOT_DEPTH)
for side in (-1, 1):
    draw_circle(spots, SPOT, spot_x, side * (WIDTH / 2 - SCREW_INSET))
feature(body, "Pocket", "Spots", Profile=spots, Type="ThroughAll", Reversed=True)

# Clamp screw
aim = floor + normal * CLAMP_RISE
grub = draw_circle(sketch_on(body, "XZ_Plane", -aim.y), CLAMP, aim.x, aim.z)
feature(body, "Pocket", "Clamp", Profile=grub, Type="ThroughAll")

# Sensor
sensor = rod(SEAT, ORIGIN, Z * SENSOR)
sensor = sensor.cut(block((SEAT / 2 - FLAT, SEAT), (-SEAT, SEAT), (-1, SENSOR + 1)))
turn = axes.Rotation.multiply(App.Rotation(Z, CLOCK))
publish(doc, "Sensor", placed(sensor, App.Placement(floor, turn)))
doc.recompute()
