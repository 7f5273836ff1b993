import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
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
    prism,
    publish,
    rod,
    spun,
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


def laid(shape, start, end, z=0):
    """Moves the origin to the start, with +X towards the end."""
    return placed(shape, App.Placement(start + Z * z, App.Rotation(Z, heading(end - start))))


# Crank and rocker
weight = spun(Part.makeCylinder(WEIGHT / 2, GAUGE, ORIGIN, Z, 180), 90)
crank = drilled(joined(bar(CRANK), weight), ORIGIN, X * CRANK)
publish(doc, "Crank", laid(crank, a, b))
rocker = laid(drilled(bar(ROCKER), ORIGIN, X * ROCKER), d, c, 2 * GAUGE)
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

# Base
sweep = max(CRANK + BAR / 2, WEIGHT / 2)
box = rocker.optimalBoundingBox()
xs = (-sweep - MARGIN, box.XMax + MARGIN)
low = min(-sweep, box.YMin)
high = max(sweep, box.YMax)
base = block(xs, (low - MARGIN, high + MARGIN), (-BASE, 0))
publish(doc, "Base", drilled(base, a, d))
doc.recompute()
