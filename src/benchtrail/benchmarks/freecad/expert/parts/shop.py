"""The functions that the parts share. A case's script holds those that it calls, in place of the import."""

import math

import FreeCAD as App
import Part
import Sketcher
from FreeCAD import Vector

X, Y, Z = Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1)
ORIGIN = Vector(0, 0, 0)
EPS = 1e-6


def sin(degrees):
    return math.sin(math.radians(degrees))


def cos(degrees):
    return math.cos(math.radians(degrees))


def tan(degrees):
    return math.tan(math.radians(degrees))


def polar(radius, degrees, z=0):
    return Vector(radius * cos(degrees), radius * sin(degrees), z)


def unit(vector):
    return vector / vector.Length


def heading(vector):
    """Degrees from +X, seen from above."""
    return math.degrees(math.atan2(vector.y, vector.x))


def spread(first, last, count):
    """Evenly spaced values. A single one stands in the middle."""
    if count == 1:
        return [(first + last) / 2]
    return [first + (last - first) * number / (count - 1) for number in range(count)]


def crossing(first, first_radius, second, second_radius):
    """Where two circles cross, on the left of the line from the first centre to the second."""
    span = (second - first).Length
    along = (span**2 + first_radius**2 - second_radius**2) / (2 * span)
    aside = math.sqrt(first_radius**2 - along**2)
    direction = unit(second - first)
    return first + direction * along + Z.cross(direction) * aside


def asin(value):
    return math.degrees(math.asin(value))


def acos(value):
    return math.degrees(math.acos(value))


def leg(hypotenuse, other):
    """The third side of a right triangle."""
    return math.sqrt(hypotenuse**2 - other**2)


def clamp(value, least, most):
    return max(least, min(value, most))


def nearest_on(start, end, point):
    """The point of a straight edge that is nearest to another."""
    run = end - start
    return start + run * clamp((point - start).dot(run) / run.dot(run), 0, 1)


def threshold(holds, good, bad):
    """The value between the two at which a condition stops holding."""
    for _ in range(50):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def polygon(corners):
    return Part.makePolygon([*corners, corners[0]])


def circle(diameter, centre, normal=Z):
    return Part.Wire(Part.makeCircle(diameter / 2, centre, normal))


def line(start, end):
    return Part.LineSegment(start, end).toShape()


def arc(start, middle, end):
    return Part.Arc(start, middle, end).toShape()


def rounded(corners, radii, closed=True):
    """A wire through the corners, each rounded with its own radius."""
    stations = []
    for number, (corner, radius) in enumerate(zip(corners, radii, strict=True)):
        back = unit(corners[number - 1] - corner)
        ahead = unit(corners[(number + 1) % len(corners)] - corner)
        if radius == 0 or back.cross(ahead).Length < EPS:
            stations.append([corner])
            continue
        half = back.getAngle(ahead) / 2
        setback = radius / math.tan(half)
        crown = corner + unit(back + ahead) * (radius / math.sin(half) - radius)
        stations.append([corner + back * setback, crown, corner + ahead * setback])
    edges = []
    for here, following in zip(stations, stations[1:] + stations[:1], strict=True):
        if len(here) == 3:
            edges.append(arc(*here))
        if (closed or here is not stations[-1]) and (following[0] - here[-1]).Length > EPS:
            edges.append(line(here[-1], following[0]))
    return Part.Wire(edges)


def rectangle(length, width, radius, z=0):
    """Centred on the Z axis, with rounded corners."""
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return rounded([Vector(i * length / 2, j * width / 2, z) for i, j in signs], [radius] * 4)


def belt(first, first_diameter, second, second_diameter):
    """The outline of a belt round two level circles."""
    span = (second - first).Length
    if span < EPS:
        return circle(max(first_diameter, second_diameter), first)
    along = heading(second - first)
    wrap = math.degrees(math.acos((first_diameter - second_diameter) / 2 / span))
    rear = [first + polar(first_diameter / 2, along + turn) for turn in (wrap, 180, -wrap)]
    front = [second + polar(second_diameter / 2, along + turn) for turn in (-wrap, 0, wrap)]
    return Part.Wire([arc(*rear), line(rear[2], front[0]), arc(*front), line(front[2], rear[0])])


def curved_slot(radius, start, end, width, z=0):
    """A slot round the Z axis, whose ends are centred at the two angles."""
    middle = (start + end) / 2
    outer = [polar(radius + width / 2, angle, z) for angle in (start, middle, end)]
    inner = [polar(radius - width / 2, angle, z) for angle in (end, middle, start)]
    nose = polar(radius, end, z) + polar(width / 2, end + 90)
    tail = polar(radius, start, z) + polar(width / 2, start - 90)
    return Part.Wire([arc(*outer), arc(outer[2], nose, inner[0]), arc(*inner), arc(inner[2], tail, outer[0])])


def hexagon(across_flats, z=0):
    """With a corner on +X."""
    return polygon([polar(across_flats / 2 / cos(30), 60 * number, z) for number in range(6)])


def prism(wire, vector):
    return Part.Face(wire).extrude(vector)


def block(xs, ys, zs):
    """The box between two values on each axis."""
    sizes = [abs(second - first) for first, second in (xs, ys, zs)]
    return Part.makeBox(*sizes, Vector(min(xs), min(ys), min(zs)))


def rod(diameter, start, end):
    axis = end - start
    return Part.makeCylinder(diameter / 2, axis.Length, start, axis)


def ball(diameter, centre):
    return Part.makeSphere(diameter / 2, centre)


def tube(outside, inside, start, end):
    return rod(outside, start, end).cut(rod(inside, start, end))


def side_prism(corners, y, width):
    """An outline of (x, z), drawn out along Y."""
    return prism(polygon([Vector(x, y, z) for x, z in corners]), Y * width)


def taper(start_diameter, end_diameter, start, end):
    axis = end - start
    if abs(start_diameter - end_diameter) < EPS:
        return Part.makeCylinder(start_diameter / 2, axis.Length, start, axis)
    return Part.makeCone(start_diameter / 2, end_diameter / 2, axis.Length, start, axis)


def beam(width, depth, start, end):
    """A rectangular bar, centred on the line, whose width is level."""
    axis = end - start
    across = unit(Z.cross(axis))
    corner = start - across * width / 2 - unit(axis.cross(across)) * depth / 2
    return placed(Part.makeBox(width, depth, axis.Length), frame(corner, axis, across))


def bounds(*shapes):
    """The box that just holds the shapes."""
    return Part.makeCompound(shapes).optimalBoundingBox(False)


def outward(face):
    """The normal of a flat face, pointing out of its solid."""
    return face.normalAt(0, 0)


def mitred(corners, section):
    """A section, drawn round the first corner, carried along straight runs with mitred joints."""
    return Part.makePolygon(corners).makePipeShell([section], True, False, 1)


def half_round(diameter, start, end):
    """A level bar that lies on its flat side."""
    axis = end - start
    bar = Part.makeCylinder(diameter / 2, axis.Length, ORIGIN, Z, 180)
    return placed(bar, frame(start, axis, Z.cross(axis)))


def fitting(room, size):
    """How many of a size fit in the room."""
    return math.floor(room / size + EPS)


def turned(profile):
    """The solid of revolution about Z of a closed run of (radius, z)."""
    section = polygon([Vector(radius, 0, z) for radius, z in profile])
    return Part.Face(section).revolve(ORIGIN, Z, 360)


def drilling(diameter, depth, mouth, direction, lead=0):
    """A blind hole with a 118 degree point. The depth is that of the full diameter; it starts `lead` early."""
    point = diameter / 2 / tan(59)
    tool = turned([(0, -lead), (diameter / 2, -lead), (diameter / 2, depth), (0, depth + point)])
    tool.Placement = App.Placement(mouth, App.Rotation(Z, direction))
    return tool


def swept(path, diameter):
    """A round bar along a wire."""
    first = path.OrderedEdges[0]
    start = first.FirstParameter
    section = circle(diameter, first.valueAt(start), first.tangentAt(start))
    return path.makePipeShell([section], True, False)


def frame(origin, normal, across):
    """Local Z is the normal, and local X lies as near to `across` as it can."""
    return App.Placement(origin, App.Rotation(across, Vector(), normal, "ZXY"))


def placed(shape, placement):
    """A copy, moved by the placement."""
    copy = shape.copy()
    copy.Placement = placement.multiply(copy.Placement)
    return copy


def spun(shape, degrees, axis=Z, centre=ORIGIN):
    """A copy, turned about an axis."""
    copy = shape.copy()
    copy.rotate(centre, axis, degrees)
    return copy


def joined(first, *others):
    return first.fuse(others) if others else first


def without(shape, *tools):
    return shape.cut(tools) if tools else shape


def near(first, second):
    return abs(first - second) < 1e-4


def circles_of(shape):
    return [edge for edge in shape.Edges if not edge.Degenerated and edge.Curve.TypeId == "Part::GeomCircle"]


def uprights_of(shape, direction=Z):
    """The straight edges that run in a direction."""
    straight = [edge for edge in shape.Edges if not edge.Degenerated and edge.Curve.TypeId == "Part::GeomLine"]
    return [edge for edge in straight if edge.Curve.Direction.cross(direction).Length < EPS]


def publish(doc, name, shape):
    item = doc.addObject("Part::Feature", name)
    item.Shape = shape
    return item


def datum(body, role):
    """One of the body's own planes or axes."""
    return next(item for item in body.Origin.OriginFeatures if item.Role == role)


def sketch_on(body, plane, offset=0, turn=None):
    """The offset is along the plane's normal."""
    sketch = body.newObject("Sketcher::SketchObject", "Sketch")
    sketch.AttachmentSupport = [(datum(body, plane), "")]
    sketch.MapMode = "FlatFace"
    sketch.AttachmentOffset = App.Placement(Vector(0, 0, offset), turn or App.Rotation())
    return sketch


def draw_polygon(sketch, corners):
    """A closed run of lines, with every corner dimensioned from the origin."""
    points = [Vector(x, y, 0) for x, y in corners]
    points = [point for number, point in enumerate(points) if (point - points[number - 1]).Length > EPS]
    sides = [Part.LineSegment(start, end) for start, end in zip(points, points[1:] + points[:1], strict=True)]
    numbers = sketch.addGeometry(sides)
    constraints = []
    for at, point in enumerate(points):
        constraints.append(Sketcher.Constraint("Coincident", numbers[at - 1], 2, numbers[at], 1))
        constraints.append(Sketcher.Constraint("DistanceX", numbers[at], 1, point.x))
        constraints.append(Sketcher.Constraint("DistanceY", numbers[at], 1, point.y))
    sketch.addConstraint(constraints)
    return sketch


def draw_circle(sketch, diameter, x=0, y=0):
    number = sketch.addGeometry(Part.Circle(Vector(x, y, 0), Z, diameter / 2))
    size = Sketcher.Constraint("Diameter", number, diameter)
    across = Sketcher.Constraint("DistanceX", number, 3, x)
    up = Sketcher.Constraint("DistanceY", number, 3, y)
    sketch.addConstraint([size, across, up])
    return sketch


def draw_box(sketch, xs, ys):
    return draw_polygon(sketch, [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])])


def feature(body, kind, name, **properties):
    """Adds a feature at the tip of the body, and builds it."""
    item = body.Document.addObject(f"PartDesign::{kind}", name)
    item.Refine = False
    for key, value in properties.items():
        setattr(item, key, value)
    body.addObject(item)
    body.Document.recompute()
    return item


def edges_of(item, wanted):
    """A link to those edges of a feature whose middles pass the test."""
    names = []
    for number, edge in enumerate(item.Shape.Edges, start=1):
        if not edge.Degenerated and wanted(edge.valueAt((edge.FirstParameter + edge.LastParameter) / 2)):
            names.append(f"Edge{number}")
    return (item, names)


def face_of(item, wanted):
    """A link to the first flat face of a feature that passes the test."""
    for number, face in enumerate(item.Shape.Faces, start=1):
        if face.Surface.TypeId == "Part::GeomPlane" and wanted(face):
            return (item, [f"Face{number}"])
    raise LookupError(f"{item.Name} has no such face")


def table(doc, **cells):
    """A spreadsheet with a row for each alias."""
    sheet = doc.addObject("Spreadsheet::Sheet", "Sizes")
    for row, (alias, content) in enumerate(cells.items(), start=1):
        sheet.set(f"A{row}", alias)
        sheet.set(f"B{row}", f"={content}")
        sheet.setAlias(f"B{row}", alias)
    doc.recompute()
    return sheet


def driven(doc, kind, name, **expressions):
    """A primitive whose properties follow expressions. x, y and z stand for its position."""
    item = doc.addObject(f"Part::{kind}", name)
    for key, expression in expressions.items():
        path = f".Placement.Base.{key}" if key in ("x", "y", "z") else key
        item.setExpression(path, expression)
    return item


def union(doc, name, *items):
    result = doc.addObject("Part::MultiFuse", name)
    result.Shapes = items
    result.Refine = False
    return result


def difference(doc, name, base, *tools):
    result = doc.addObject("Part::Cut", name)
    result.Base = base
    result.Tool = tools[0] if len(tools) == 1 else union(doc, f"{name}Tools", *tools)
    result.Refine = False
    return result


def group(doc, name, placement, parent=None):
    """A container with axes of its own."""
    item = doc.addObject("App::Part", name)
    item.Placement = placement
    if parent:
        parent.addObject(item)
    return item


def member(container, name, shape):
    """The shape is given in the container's axes."""
    item = publish(container.Document, name, shape)
    container.addObject(item)
    return item


def instance(source, name, placement):
    """A link that shows its source, moved by the placement."""
    link = source.Document.addObject("App::Link", name)
    link.LinkedObject = source
    link.LinkTransform = True
    link.Placement = placement
    return link


def constrain(sketch, *constraints):
    sketch.addConstraint([Sketcher.Constraint(*arguments) for arguments in constraints])


def sewn(faces):
    """The solid within faces that meet edge to edge."""
    shell = Part.makeShell(faces)
    shell.sewShape()
    solid = Part.Solid(shell.Shells[0])
    if solid.Volume < 0:
        solid.reverse()
    return solid
