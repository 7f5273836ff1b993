import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Z,
    ball,
    block,
    bounds,
    circles_of,
    joined,
    leg,
    prism,
    publish,
    rectangle,
    rod,
    tube,
    without,
)

# Parameters
DIAMETER = 100
HEIGHT = 110
KNUCKLE = 12
WALL = 4
NOZZLE_X = 20
STUB = 40
RING = 24
FOOT_DIAMETER = 70

# Fixed sizes
BAFFLE = 2
THROAT = 31
BAFFLE_Z = 14
BAFFLE_DROP = 28
NOZZLE = 16
BORE = 10
FLANGE = 32
FLANGE_THICKNESS = 5
BOLT = 4
BOLT_SPAN = 24
WIRE = 4
RING_X = -10
EARTH = 10
EARTH_Y = 25
EARTH_DROP = 4
PLATE = 16
PLATE_OUT = 2
BATTEN = 10
BATTEN_LENGTH = 80
FOOT_WALL = 4
FOOT = 15
LID = 3
LID_SIZE = 120
CLEAR = 5
LID_CORNER = 6
DRAIN = 6
FLOAT = 32

doc = App.newDocument("AirReceiver")
radius = DIAMETER / 2
flat = radius - KNUCKLE


def drum(inset):
    """The outside, moved inwards."""
    shape = rod(DIAMETER - 2 * inset, Z * inset, Z * (HEIGHT - inset))
    return shape.makeFillet(KNUCKLE - inset, circles_of(shape)) if inset < KNUCKLE else shape


def fall(distance):
    """How far an end's outer surface has curved away, at a distance from the axis."""
    return KNUCKLE - leg(KNUCKLE, max(distance - flat, 0))


# Nozzle
surface_z = HEIGHT - fall(NOZZLE_X)
mouth = Vector(NOZZLE_X, 0, surface_z + STUB)
root = Vector(NOZZLE_X, 0, HEIGHT - KNUCKLE - WALL)
nozzle = rod(NOZZLE, root, mouth)
bore = rod(BORE, root, mouth + Z)
flange = rod(FLANGE, mouth - Z * FLANGE_THICKNESS, mouth)
bolt_centres = [mouth + X * side * BOLT_SPAN / 2 for side in (-1, 1)]
bolts = [rod(BOLT, centre - Z * (FLANGE_THICKNESS + 1), centre + Z) for centre in bolt_centres]

# Lifting ring and earthing stud
ring = Part.makeTorus(RING / 2, WIRE / 2, Vector(RING_X, 0, HEIGHT + RING / 2), X)
stud = rod(EARTH, Vector(0, EARTH_Y, -EARTH_DROP), Vector(0, EARTH_Y, WALL))

# Baffles
levels = (BAFFLE_Z, HEIGHT - BAFFLE_DROP)
baffles = [tube(DIAMETER, THROAT, Z * z, Z * (z + BAFFLE)) for z in levels]

# Nameplate pad
pad_z = (HEIGHT - PLATE) / 2
face = radius + PLATE_OUT
pad = block((-face, WALL / 2 - radius), (-PLATE / 2, PLATE / 2), (pad_z, pad_z + PLATE))

vessel = joined(drum(0), nozzle, flange, ring, stud, pad)
cavity = without(drum(WALL).fuse(bore), *baffles)
vessel = without(vessel, cavity, *bolts)

# Drain
drain = rod(DRAIN, -Z, Z * (WALL + 1))
vessel = vessel.cut(drain)
publish(doc, "Vessel", vessel)

# Float
float_z = BAFFLE_Z + BAFFLE + leg(FLOAT, THROAT) / 2
float_z = max(float_z, WALL + leg(FLOAT, DRAIN) / 2)
publish(doc, "Float", ball(FLOAT, Z * float_z))

# Foot ring
foot_bore = FOOT_DIAMETER - 2 * FOOT_WALL
foot_top = fall(foot_bore / 2)
if foot_bore < 2 * EARTH_Y + EARTH:
    foot_top = -EARTH_DROP
publish(doc, "Foot", tube(FOOT_DIAMETER, foot_bore, Z * (foot_top - FOOT), Z * foot_top))

# Lid
box = bounds(vessel)
half_x = max(box.XMax, -box.XMin, LID_SIZE / 2)
half_y = max(box.YMax, -box.YMin, LID_SIZE / 2)
lid_z = box.ZMax + CLEAR
lid = rectangle(2 * half_x, 2 * half_y, LID_CORNER, lid_z)
publish(doc, "Lid", prism(lid, Z * LID))

# Battens, drawn for the smallest lid
batten = block((LID_SIZE / 2 - BATTEN, LID_SIZE / 2), (-BATTEN_LENGTH / 2, BATTEN_LENGTH / 2), (0, BATTEN))
batten.translate(X * (half_x - LID_SIZE / 2))
seal = X * (half_x - BATTEN / 2)
front = publish(doc, "FrontBatten", batten.cut(rod(BOLT, seal - Z, seal + Z * (BATTEN + 1))))
rear = publish(doc, "RearBatten", batten.mirror(ORIGIN, X))
for item in (front, rear):
    item.Placement = App.Placement(Z * (lid_z + LID), App.Rotation()).multiply(item.Placement)
doc.recompute()
