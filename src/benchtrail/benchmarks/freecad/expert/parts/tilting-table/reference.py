import math

import FreeCAD as App
from FreeCAD import Vector
from shop import (
    EPS,
    Y,
    Z,
    ball,
    block,
    bounds,
    cos,
    drilling,
    group,
    leg,
    member,
    placed,
    publish,
    rod,
    sin,
    spun,
    tan,
    uprights_of,
    without,
)

# Parameters
CENTRE_X = 0
SWIVEL = 0
TILT = 15
TABLE = 90
PROP_AT = 50
WORK_AT = 60
WORK_ASIDE = 0
CLOCK = 0

# Fixed sizes
LENGTH = 100
WIDTH = 60
PLATE = 8
CORNER = 10
PIVOT = 10
GREASE = 4
BASE = 10
MARGIN = 5
HINGE = 24
RELIEF = 5
SLOT = 9
SLOT_FROM = 55
SIGHT = 8
SIGHT_AT = 22
SIGHT_IN = 8
DOWEL = 6
DOWEL_HEIGHT = 28
DOWEL_AT = 14
DOWEL_IN = 5
PROP = 12
WORK_LENGTH = 36
WORK_WIDTH = 20
WORK_HEIGHT = 14
SCREEN = 2
SCREEN_HEIGHT = 45
FLAP = 30
FLAP_WIDTH = 10
TAG = 4
TAG_AT = 45
STEEP = 30
PIN = 3
POINTER = 4
BALL = 8
GAP = 2
DRILL = 5
DRILL_DEPTH = 6

doc = App.newDocument("TiltingTable")

# Turntable
centre = Vector(CENTRE_X, 0, 0)
swivel = group(doc, "Swivel", App.Placement(centre, App.Rotation(Z, SWIVEL)))
across = (-WIDTH / 2, WIDTH / 2)
plate = block((-LENGTH / 2, LENGTH / 2), across, (0, PLATE))
plate = plate.makeFillet(CORNER, [edge for edge in uprights_of(plate) if edge.CenterOfMass.x > 0])
outlet = Vector(PROP_AT - LENGTH / 2, WIDTH / 2, 0)
plate = without(plate, rod(PIVOT, -Z, Z * (PLATE + 1)), rod(GREASE, Z * PLATE / 2, outlet * 2 + Z * PLATE / 2))
member(swivel, "Turntable", plate)

# Base
box = bounds(placed(plate, swivel.Placement))
base = block((box.XMin - MARGIN, box.XMax + MARGIN), (box.YMin - MARGIN, box.YMax + MARGIN), (-BASE, 0))
publish(doc, "Base", base.cut(rod(PIVOT, centre - Z * (BASE + 1), centre + Z)))

# Table
hinge = Vector(-LENGTH / 2, 0, PLATE + HINGE)
tilt = group(doc, "Tilt", App.Placement(hinge, App.Rotation(Y, -TILT)), swivel)
slot = block((SLOT_FROM, TABLE + 1), (-SLOT / 2, SLOT / 2), (-1, PLATE + 1))
up = Vector(sin(TILT), 0, cos(TILT))
eye = Vector(SIGHT_AT, WIDTH / 2 - SIGHT_IN, PLATE)
sight = rod(SIGHT, eye + up * SIGHT, eye - up * (PLATE / cos(TILT) + SIGHT))
slab = block((0, TABLE), across, (0, PLATE))
heel = [edge for edge in uprights_of(slab, Y) if edge.CenterOfMass.Length < EPS]
table_top = member(tilt, "Table", without(slab.makeChamfer(RELIEF, heel), slot, sight))
dowel_foot = Vector(DOWEL_AT, DOWEL_IN - WIDTH / 2, PLATE)
dowel = member(tilt, "Dowel", rod(DOWEL, dowel_foot, dowel_foot + Z * DOWEL_HEIGHT))

# Prop
touch = PROP_AT - math.copysign(PROP / 2, TILT)
if touch > SLOT_FROM * cos(TILT):
    touch = PROP_AT - math.copysign(leg(PROP, SLOT) / 2, TILT)
    if TILT < 0:
        touch = max(touch, SLOT_FROM * cos(TILT))
touch = min(touch, TABLE * cos(TILT))
prop_height = HINGE + touch * tan(TILT)
foot = Vector(hinge.x + PROP_AT, 0, PLATE)
member(swivel, "Prop", rod(PROP, foot, foot + Z * prop_height))

# Workpiece
blank = block((-WORK_LENGTH / 2, WORK_LENGTH / 2), (-WORK_WIDTH / 2, WORK_WIDTH / 2), (0, WORK_HEIGHT))
work = member(tilt, "Workpiece", spun(blank, CLOCK))
work.Placement = App.Placement(Vector(WORK_AT, WORK_ASIDE, PLATE), App.Rotation()).multiply(work.Placement)

# Flap and tag
flap = member(swivel, "Flap", block((0, FLAP), (across[0] - GAP - FLAP_WIDTH, across[0] - GAP), (0, SCREEN)))
lift = tilt.Placement.copy()
if TILT < 0:
    lift.Rotation = App.Rotation()
flap.Placement = lift
station = Vector(work.Placement.Base)
station.x = max(station.x, TAG_AT)
tag_foot = Vector(station.x, across[0] + TAG, station.z)
member(tilt, "Tag", rod(TAG, tag_foot, tag_foot + Z * SCREEN))

# Pin hole and pointer
if TILT > STEEP:
    blank = blank.cut(rod(PIN, Vector(0, -WORK_WIDTH, PIN), Vector(0, WORK_WIDTH, PIN)))
pointer_foot = Vector(WORK_LENGTH / 2 - PIN, 0, WORK_HEIGHT)
pointer = member(tilt, "Pointer", placed(rod(PIN, pointer_foot, pointer_foot + Z * POINTER), work.Placement))

# Screen
carried = bounds(*[placed(item.Shape, tilt.Placement) for item in (table_top, work, dowel, pointer)])
rear = min(carried.XMin, hinge.x) - GAP
member(swivel, "Screen", block((rear - SCREEN, rear), across, (0, SCREEN_HEIGHT)))


def highest(item):
    """The greatest z of a member, in the document's axes."""
    axes = item.getParentGeoFeatureGroup().getGlobalPlacement()
    return bounds(placed(item.Shape, axes)).ZMax


# Probe ball
world = swivel.Placement.multiply(tilt.Placement).multiply(work.Placement)
target = world.multVec(Z * WORK_HEIGHT)
summit = max(highest(item) for item in (work, table_top, dowel, pointer))
publish(doc, "Probe", ball(BALL, Vector(target.x, target.y, summit + GAP + BALL / 2)))

# Drilled hole, in the workpiece's own axes
plumb = world.Rotation.inverted().multVec(-Z)
drill = drilling(DRILL, DRILL_DEPTH, Z * WORK_HEIGHT, plumb, lead=DRILL)
work.Shape = placed(blank.cut(drill), work.Placement)
doc.recompute()
