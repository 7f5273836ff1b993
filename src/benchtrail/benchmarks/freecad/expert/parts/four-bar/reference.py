import math

import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    arc,
    belt,
    block,
    crossing,
    heading,
    joined,
    line,
    placed,
    polar,
    polygon,
    prism,
    publish,
    rod,
    spread,
    spun,
    swept,
    threshold,
    unit,
    without,
)

# Parameters
GROUND = 80
RISE = 0
CRANK = 25
CRANK_ANGLE = 60
COUPLER = 75
ROCKER = 55
ALONG = 40
ASIDE = 25
WEIGHT = 36

# Fixed sizes
GAUGE = 4
BAR = 12
PIN = 5
BASE = 5
MARGIN = 4
LONG = 90
RIB = 3
RIB_END = 15
FLAG = 10
FLAG_HIGH = 6
SECTOR = 9
SHEET = 1
FOOT = 8
FOOT_SPAN = 128
SWING = 240
SCALE = 3
TRIP = 16
MARKER = 4
LEAD = 170
WIRE = 2

doc = App.newDocument("FourBar")

# Joints
a = ORIGIN
d = Vector(GROUND, RISE, 0)
b = polar(CRANK, CRANK_ANGLE)
c = crossing(b, COUPLER, d, ROCKER)


def drilled(shape, *centres):
    return without(shape, *[rod(PIN, centre - Z * (BASE + 1), centre + Z * 3 * GAUGE) for centre in centres])


def bar(length):
    """A link along +X from the origin, without its holes."""
    return prism(belt(ORIGIN, BAR, X * length, BAR), Z * GAUGE)


def pose(start, end, z):
    """Takes the origin to the start, with +X towards the end."""
    return App.Placement(start + Z * z, App.Rotation(Z, heading(end - start)))


def laid(shape, start, end, z=0):
    return placed(shape, pose(start, end, z))


# Crank and rocker
weight = spun(Part.makeCylinder(WEIGHT / 2, GAUGE, ORIGIN, Z, 180), 90)
crank = drilled(joined(bar(CRANK), weight), ORIGIN, X * CRANK)
drive = App.Placement()
drive.rotate(a, Z, CRANK_ANGLE)
publish(doc, "Crank", placed(crank, drive))
rocker = laid(drilled(bar(ROCKER), ORIGIN, X * ROCKER), d, c, 2 * GAUGE)
if ROCKER > LONG:
    rib = block((RIB_END, ROCKER - RIB_END), (-RIB / 2, RIB / 2), (0, RIB))
    seat = rocker.Placement.copy()
    seat.move(Z * GAUGE)
    publish(doc, "Rib", placed(rib, seat))
publish(doc, "Rocker", rocker)

# Coupler, drawn with B at the origin and C on +X
points = [ORIGIN, X * COUPLER, Vector(ALONG, ASIDE, 0)]
if ASIDE == 0:
    outline = belt(X * min(0, ALONG), BAR, X * max(COUPLER, ALONG), BAR)
else:
    ring = points if ASIDE > 0 else points[::-1]
    edges = []
    for before, here, after in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True):
        first, second = unit(here - before).cross(Z), unit(after - here).cross(Z)
        edges.append(arc(*[here + way * BAR / 2 for way in (first, unit(first + second), second)]))
        edges.append(line(here + second * BAR / 2, after + second * BAR / 2))
    outline = Part.Wire(edges)
publish(doc, "Coupler", laid(drilled(prism(outline, Z * GAUGE), *points), b, c, GAUGE))

# Flag
tracer = pose(b, c, 2 * GAUGE).multVec(points[2])
flag = prism(polygon([ORIGIN, X * FLAG, Y * FLAG_HIGH]), Z * SHEET)
seat = pose(tracer, tracer + c - b, 0)
if ASIDE < 0:
    seat.rotate(ORIGIN, Z, 180)
publish(doc, "Flag", placed(flag, seat))

# Angle gauge
to_b = pose(c, b, 3 * GAUGE)
opening = (b - c).getAngle(d - c)
publish(doc, "Gauge", placed(Part.makeCylinder(SECTOR, SHEET, ORIGIN, Z, math.degrees(opening)), to_b))

# Base
sweep = max(CRANK + BAR / 2, WEIGHT / 2)
box = rocker.optimalBoundingBox()
xs = (-sweep - MARGIN, box.XMax + MARGIN)
low = min(-sweep, box.YMin)
high = max(sweep, box.YMax)
base = block(xs, (low - MARGIN, high + MARGIN), (-BASE, 0))
publish(doc, "Base", drilled(base, a, d))

# Feet, drawn about the middle of the base's underside
plan = base.BoundBox
under = App.Placement(Vector(plan.Center.x, plan.Center.y, -BASE), App.Rotation())
foot = block((0, FOOT), (-FOOT / 2, FOOT / 2), (-FOOT, 0))
rear = foot.translated(X * -plan.XLength / 2)
offsets = [Y * side * (plan.YLength - FOOT) / 2 for side in (-1, 1)]
feet = [rear.translated(offset) for offset in offsets]
if plan.XLength > FOOT_SPAN:
    feet += [one.mirror(ORIGIN, X) for one in feet]
else:
    feet.append(rear.mirror(ORIGIN, X))
for one in feet:
    publish(doc, "Foot", placed(one, under))


def tracer_at(turn):
    pin = polar(CRANK, CRANK_ANGLE + turn)
    return pose(pin, crossing(pin, COUPLER, d, ROCKER), 0).multVec(points[2])


def peak(value, first, last):
    """The greatest value between two turns."""
    step = (last - first) / 150
    best = max(spread(first, last, 151), key=value)
    first, last = max(best - step, first), min(best + step, last)
    for _ in range(60):
        left, right = (2 * first + last) / 3, (first + 2 * last) / 3
        first, last = (left, last) if value(left) < value(right) else (first, right)
    return value(first)


def armed(turn):
    return (tracer_at(turn) - tracer_at(0)).Length < TRIP


# Scale and marker
stroke = [side * peak(lambda turn, side=side: side * tracer_at(turn).x, 0, SWING) for side in (-1, 1)]
publish(doc, "Scale", block(stroke, (plan.YMin - SCALE, plan.YMin), (-SCALE, 0)))
past = next((turn for turn in range(SWING) if not armed(turn)), SWING)
spot = tracer_at(threshold(armed, 0, past)) + Z * 4 * GAUGE
publish(doc, "Marker", rod(MARKER, spot, spot + Z * SHEET))

# Lead. Its arc turns through twice this angle, in radians
bend = threshold(lambda angle: math.sin(angle) / angle > c.Length / LEAD, 0, math.pi)
crown = c / 2 + Z * LEAD / 2 / bend * (1 - math.cos(bend))
publish(doc, "Lead", swept(Part.Wire(arc(*[point + Z * 6 * GAUGE for point in (a, crown, c)])), WIRE))
doc.recompute()
