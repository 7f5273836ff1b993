"""Measures exported shapes, a request a line. No script ever runs in this sandbox, so none can report its own size."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import FreeCAD
import Part

from .forks import Report, in_fork, serve

_MOST_FACES = 5000
_MOST_POINTS = 800
_KINDS = {"Plane": "plane", "Cylinder": "cylinder", "Cone": "cone", "Toroid": "torus", "Sphere": "sphere"}


def main() -> None:
    jobs: dict[str, Callable[..., Any]] = {"measure": measure, "draw": draw, "gap": gap, "difference": difference}
    serve(lambda request: in_fork(partial(_do, jobs[request["job"]], request["breps"]), request["cpu_s"]))


def _do(job: Callable[..., Any], breps: list[str], report: Report) -> None:
    shapes = [Part.Shape() for _ in breps]
    for shape, brep in zip(shapes, breps, strict=True):
        shape.importBrepFromString(brep, False)
    report({"value": job(*shapes)})


def measure(shape: Any) -> dict[str, Any]:
    solids, faces = shape.Solids, shape.Faces
    volumes = [solid.Volume for solid in solids]
    if len(faces) > _MOST_FACES:
        return {"flaw": f"it has more than {_MOST_FACES} faces"}
    # isValid() alone is true for an empty shape, a shell, and a solid that is inside out.
    if not solids or min(volumes) <= 0:
        return {"flaw": "a solid has no volume, or is inside out"}
    if not shape.isValid() or not all(shell.isClosed() for shell in shape.Shells):
        return {"flaw": "a solid is not closed and valid"}
    centre = sum((solid.CenterOfMass * volume for solid, volume in zip(solids, volumes, strict=True)), FreeCAD.Vector())
    surfaces = [face.Surface for face in faces]
    return {
        "solids": len(solids),
        "volume": sum(volumes),
        "centre": list(centre * (1 / sum(volumes))),
        "faces": list(map(_face, faces, surfaces)),
        "joints": list(_joints(faces, surfaces)),
    }


def _face(face: Any, surface: Any) -> dict[str, Any]:
    kind = _KINDS.get(type(surface).__name__, "other")
    u0, u1, v0, v1 = face.ParameterRange
    u, v = (u0 + u1) / 2, (v0 + v1) / 2
    normal = face.normalAt(u, v)
    # BoundBox is loose, and changes once a shape has been drawn.
    box = face.optimalBoundingBox(False, False)
    facts = {"kind": kind, "area": face.Area, "centre": list(face.CenterOfMass)}
    facts |= {"low": [box.XMin, box.YMin, box.ZMin], "high": [box.XMax, box.YMax, box.ZMax]}
    if kind in ("plane", "other"):
        return facts | {"axis": list(normal) if kind == "plane" else [0, 0, 0]}
    outwards = face.valueAt(u, v) - surface.Center
    if kind != "sphere":
        radial = outwards - surface.Axis * outwards.dot(surface.Axis)
        outwards = outwards - radial.normalize() * surface.MajorRadius if kind == "torus" else radial
    size = {"cone": "SemiAngle", "torus": "MinorRadius"}.get(kind, "Radius")
    return facts | {
        "axis": [0, 0, 0] if kind == "sphere" else list(surface.Axis),
        "origin": list(surface.Center),
        "size": abs(math.degrees(surface.SemiAngle) if kind == "cone" else getattr(surface, size)),
        "hollow": outwards.dot(normal) < 0,
    }


def _joints(faces: list[Any], surfaces: list[Any]) -> Iterator[tuple[int, int, float, float]]:
    """For each edge between two faces: the faces, its length, and the turn in degrees, which is negative if concave."""
    waiting = defaultdict[int, list[tuple[int, Any]]](list)
    for second, face in enumerate(faces):
        for edge in face.Edges:
            known = waiting[edge.hashCode()]
            first = next((number for number, other in known if other.isSame(edge)), None)
            if first is None:
                known.append((second, edge))
            elif (length := edge.Length) > 1e-6:
                middle = (edge.FirstParameter + edge.LastParameter) / 2
                point = edge.valueAt(middle)
                one, other = (faces[n].normalAt(*surfaces[n].parameter(point)) for n in (first, second))
                along = edge.tangentAt(middle) * (-1 if edge.Orientation == "Reversed" else 1)
                turn = math.degrees(one.getAngle(other))
                yield first, second, length, turn if other.cross(along).dot(one) < 0 else -turn


def gap(first: Any, second: Any) -> float:
    """How far either boundary strays from the other, at sample points. It stops at the first clear miss."""
    widest = 0.0
    for ours, theirs in ((first, second), (second, first)):
        points, boundary = list(_points(ours)), Part.makeCompound(theirs.Faces)
        for point in points[:: len(points) // _MOST_POINTS + 1]:
            if (widest := max(widest, Part.Vertex(point).distToShape(boundary)[0])) > 0.05:
                return widest
    return widest


def _points(shape: Any) -> Iterator[Any]:
    yield from (vertex.Point for vertex in shape.Vertexes)
    for edge in (edge for edge in shape.Edges if not edge.Degenerated):
        yield from (edge.valueAt(edge.FirstParameter * (1 - t) + edge.LastParameter * t) for t in (0.3, 0.6))
    for face in shape.Faces:
        u0, u1, v0, v1 = face.ParameterRange
        places = [(u0 + (u1 - u0) * s, v0 + (v1 - v0) * t) for s, t in ((0.2, 0.7), (0.5, 0.5), (0.8, 0.2))]
        yield from (face.valueAt(u, v) for u, v in places if face.isPartOfDomain(u, v))


def difference(first: Any, second: Any) -> float:
    """The volume in one shape and not the other. Too frail to score by, it is a second opinion for `check`."""
    return float(abs(first.cut(second).Volume) + abs(second.cut(first).Volume))


def draw(shape: Any) -> list[list[list[float]]]:
    """The visible edges in an isometric view with Z up, as lines through points."""
    import TechDraw

    view = shape.copy()
    view.rotate(FreeCAD.Vector(), FreeCAD.Vector(0, 0, 1), -45)
    view.rotate(FreeCAD.Vector(), FreeCAD.Vector(1, 0, 0), -54.7356)
    sharp, smooth, _, outline, *_ = TechDraw.projectEx(view, FreeCAD.Vector(0, 0, 1))
    step = view.BoundBox.DiagonalLength / 1000
    edges = [edge for group in (sharp, smooth, outline) if not group.isNull() for edge in group.Edges]
    return [[[point.x, point.y] for point in edge.discretize(Deflection=step)] for edge in edges]
