import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    Y,
    Z,
    block,
    bounds,
    cos,
    hexagon,
    joined,
    leg,
    near,
    polar,
    prism,
    publish,
    rectangle,
    rod,
    rounded,
    spun,
    swept,
    tan,
    tube,
    uprights_of,
    without,
)

# Parameters
PIPE = 40
CRADLE = 20
DIP = 6
HEIGHT = 24
BAR = 6
RAIL = 24
SKEW = -5

# Fixed sizes
LENGTH = 60
PIPE_WALL = 2
OVERHANG = 14
VENT = 8
CLEAR = 0.5
LAND = 3
EDGE = 10
NUT = 14
NUT_HEIGHT = 6
PROUD = 3
POST = 5
POST_INSET = 4
GUARD = 2
GUARD_WIDTH = 64
GUARD_Z = 72
GAP = 4
LIP = 2
GUTTER = 8
GUTTER_DEPTH = 2
RAIL_DEPTH = 2
RAIL_CORNER = 1

doc = App.newDocument("PipeSaddle")

# Cradle
cradle_z = HEIGHT - DIP + CRADLE
mouth = leg(CRADLE, CRADLE - DIP)
cradle = rod(2 * CRADLE, Vector(0, -LENGTH, cradle_z), Vector(0, LENGTH, cradle_z))

# Pipe
radius = PIPE / 2
pipe_z = cradle_z - leg(CRADLE, GUTTER / 2) + leg(radius, GUTTER / 2)
if radius > CRADLE:
    pipe_z = HEIGHT - LIP + leg(radius + LIP, leg(CRADLE + LIP, CRADLE - DIP + LIP))
pipe_end = LENGTH / 2 + OVERHANG
pipe = tube(PIPE, PIPE - 2 * PIPE_WALL, Vector(0, -pipe_end, pipe_z), Vector(0, pipe_end, pipe_z))
summit = Vector(0, pipe_end - OVERHANG / 2, pipe_z + radius)
vent = rod(VENT, summit + Z, summit - Z * radius)
publish(doc, "Pipe", pipe.cut(vent))

# U-bolt
hole = BAR + 2 * CLEAR
spacing = max(radius + CLEAR + BAR / 2, leg(CRADLE + LIP, CRADLE - DIP + LIP) + LAND + hole / 2)
span = spacing / cos(SKEW)
legs = [polar(side * span, SKEW) for side in (-1, 1)]
crown = pipe_z + radius + BAR / 2
if spacing * cos(SKEW) < radius + BAR / 2:
    crown = pipe_z + span - leg(spacing, radius + BAR / 2) * tan(abs(SKEW))
crown = max(crown, HEIGHT + span)
nut_z = RAIL_DEPTH if spacing + NUT / 2 <= RAIL / 2 - RAIL_CORNER else 0
bottom = nut_z - NUT_HEIGHT - PROUD
stations = [legs[0] + Z * bottom, legs[0] + Z * crown, legs[1] + Z * crown, legs[1] + Z * bottom]
path = rounded(stations, [0, span, span, 0], closed=False)
bolt = swept(path, BAR)
publish(doc, "Bolt", bolt)

# Nuts
nut = spun(prism(hexagon(NUT), -Z * NUT_HEIGHT), 30)
nut = nut.cut(rod(BAR, Z, -Z * (NUT_HEIGHT + 1)))
for name, centre in zip(("Left", "Right"), legs, strict=True):
    publish(doc, f"{name}Nut", nut.translated(centre + Z * nut_z))

# Guard
half_width = spacing + EDGE
guard_half = max(half_width, GUARD_WIDTH / 2)
guard_z = max(GUARD_Z, bounds(bolt).ZMax + GAP)
outline = rectangle(2 * guard_half, LENGTH, 0, guard_z)
sight = rectangle(2 * legs[1].x, 2 * legs[1].y, 0, guard_z)
publish(doc, "Guard", Part.Face(outline).cut(Part.Face(sight)).extrude(Z * GUARD))

# Saddle
saddle = block((-half_width, half_width), (-LENGTH / 2, LENGTH / 2), (0, HEIGHT))
feet = [Vector(i * (half_width - POST_INSET), j * (LENGTH / 2 - POST_INSET), HEIGHT) for i in (-1, 1) for j in (-1, 1)]
posts = [rod(POST, foot, Vector(foot.x, foot.y, guard_z)) for foot in feet]
holes = [rod(hole, centre - Z, centre + Z * (HEIGHT + 1)) for centre in legs]
saddle = joined(without(saddle, cradle, *holes), *posts)

# Finishing
lips = [edge for edge in uprights_of(saddle, Y) if near(abs(edge.CenterOfMass.x), mouth)]
saddle = saddle.makeFillet(LIP, lips)
gutter = block((-GUTTER / 2, GUTTER / 2), (-LENGTH, LENGTH), (HEIGHT - DIP - GUTTER_DEPTH, HEIGHT))
channel = block((-RAIL / 2, RAIL / 2), (-LENGTH, LENGTH), (-1, RAIL_DEPTH))
corners = [edge for edge in uprights_of(channel, Y) if edge.CenterOfMass.z > 0]
publish(doc, "Saddle", without(saddle, gutter, channel.makeFillet(RAIL_CORNER, corners)))
doc.recompute()
