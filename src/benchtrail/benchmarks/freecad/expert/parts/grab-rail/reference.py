import FreeCAD as App
import Part
from FreeCAD import Vector
from shop import (
    ORIGIN,
    X,
    Y,
    Z,
    block,
    bounds,
    circle,
    fitting,
    heading,
    joined,
    near,
    placed,
    polar,
    publish,
    rod,
    rounded,
    sewn,
    sin,
    spun,
    tube,
    turned,
    without,
)

# Parameters
SPAN = 200
STANDOFF_A = 70
STANDOFF_B = 70
KINK = 20
BEND = 25
TUBE = 20
SCREWS = 4
ROSE_THICKNESS = 5

# Fixed sizes
TUBE_WALL = 2
ROSE_RIM = 16
SCREW_HOLE = 4.5
SCREW_HEAD = 10
PLAIN = 1
COVER = 1.5
SPLIT = 10
RECESS = 1
BAND = 2
PILOT = 6
LAND = 2
BACKING = 4
MARGIN = 5
TIE = 6
TIE_PITCH = 40
TIE_END = 30
SHIELD = 2
CLEAR = 5
SHIELD_WIDTH = 36

doc = App.newDocument("GrabRail")

# Centre line
feet = [Vector(0, 0, 0), Vector(SPAN, 0, 0)]
knees = [feet[0] + Z * STANDOFF_A, feet[1] + Z * STANDOFF_B]
chord = knees[1] - knees[0]
middle = knees[0] + chord / 2 + Y * KINK
path = rounded([feet[0], knees[0], middle, knees[1], feet[1]], [0, BEND, BEND, BEND, 0], closed=False)

# The tube, piece by piece, so that every face is a plain cylinder or torus
pieces = []
for edge in path.Edges:
    start, tangent = edge.valueAt(edge.FirstParameter), edge.tangentAt(edge.FirstParameter)
    section = Part.Face(
        [circle(size, start, tangent) for size in (TUBE, TUBE - 2 * TUBE_WALL)], "Part::FaceMakerCheese"
    )
    pieces.append(Part.Wire(edge).makePipe(section))

# A rose, with its first screw on local +X
rose_radius = TUBE / 2 + ROSE_RIM
sink = min((SCREW_HEAD - SCREW_HOLE) / 2, ROSE_THICKNESS - RECESS - PLAIN)
screw = turned(
    [
        (0, -1),
        (SCREW_HOLE / 2, -1),
        (SCREW_HOLE / 2, ROSE_THICKNESS - sink),
        (SCREW_HOLE / 2 + sink, ROSE_THICKNESS),
        (0, ROSE_THICKNESS),
    ]
)
screw.translate(X * (TUBE / 2 + ROSE_RIM / 2))
rose = tube(2 * rose_radius, TUBE, ORIGIN, Z * ROSE_THICKNESS)
rose = rose.cut(tube(2 * (rose_radius - BAND), TUBE + 2 * BAND, -Z, Z * RECESS))
pitch = 360 / SCREWS
rose = without(rose, *[spun(screw, number * pitch) for number in range(SCREWS)])

# Its pilot hole
screw_circle = (TUBE + ROSE_RIM) / 2
to_screw = 2 * screw_circle * sin(pitch / 4)
pilot = min(PILOT, 2 * (to_screw - SCREW_HOLE / 2 - sink - LAND))
rose = rose.cut(rod(pilot, polar(screw_circle, -pitch / 2, -1), polar(screw_circle, -pitch / 2, ROSE_THICKNESS + 1)))

# A cover ring, in the rose's own axes
cover = tube(2 * (rose_radius + COVER), 2 * rose_radius, ORIGIN, Z * (ROSE_THICKNESS + COVER))
gap = block((0, rose_radius + 2 * COVER), (-SPLIT / 2, SPLIT / 2), (-1, ROSE_THICKNESS + COVER + 1))
cover = spun(cover.cut(gap), pitch / 2)

roses, fixings = [], []
for name, foot in zip("AB", feet, strict=True):
    behind = foot - middle
    seat = App.Placement(foot, App.Rotation(Z, heading(behind)))
    roses.append(placed(rose, seat))
    fixings += [seat.multVec(polar(screw_circle, number * pitch)) for number in range(SCREWS)]
    publish(doc, f"Cover{name}", placed(cover, seat))
walls = [face for piece in pieces for face in piece.Faces if face.Surface.TypeId != "Part::GeomPlane"]
ends = [face for piece in pieces for face in piece.Faces if near(face.CenterOfMass.z, 0)]
publish(doc, "Rail", joined(sewn(walls + ends), *roses))

# Backing plate
border = SCREW_HOLE / 2 + MARGIN
left = min(point.x for point in fixings) - border
plate_ys = (min(point.y for point in fixings) - border, max(point.y for point in fixings) + border)
ties = fitting(SPAN - 2 * TIE_END, TIE_PITCH) + 1
row = [X * (SPAN / 2 + (number - (ties - 1) / 2) * TIE_PITCH) for number in range(ties)]
holes = [(SCREW_HOLE, point) for point in fixings] + [(TIE, point) for point in row]
drills = [rod(size, point + Z, point - Z * (BACKING + 1)) for size, point in holes]
publish(doc, "Backing", without(block((left, SPAN - left), plate_ys, (-BACKING, 0)), *drills))

# Shield
extent = bounds(path)
shield_z = extent.ZMax + TUBE / 2 + CLEAR
low, high = extent.YMin - TUBE / 2, extent.YMax + TUBE / 2
extra = max(SHIELD_WIDTH - (high - low), 0) / 2
publish(doc, "Shield", block((0, SPAN), (low - extra, high + extra), (shield_z, shield_z + SHIELD)))
doc.recompute()
