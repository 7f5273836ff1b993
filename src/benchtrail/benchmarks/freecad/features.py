"""Holes, pockets, bosses, fillets and chamfers, found in a shape whatever made them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from benchtrail.benchmarks.freecad.geometry import Geometry, Patch, Point, connected, dot, merged, minus

# How far a cylinder's centroid lies from its axis, in radii: 0 for a whole turn, 0.64 for half, 0.90 for a quarter.
_NEARLY_WHOLE, _WELL_UNDER_HALF = 0.55, 0.7


@dataclass(frozen=True, slots=True)
class Feature:
    kind: str
    place: Point
    sizes: Mapping[str, float]
    reach: float
    """The diagonal of the box around it."""


def find_features(geometry: Geometry) -> list[Feature]:
    """In order of place, so that their numbers do not depend on the construction."""
    single = {at: feature for at in range(len(geometry.patches)) if (feature := _of_one_patch(geometry, at))}
    features = [*single.values(), *_pockets(geometry, single), *_pads(geometry)]
    return sorted(features, key=lambda feature: (feature.kind, [round(value, 2) for value in feature.place]))


def _feature(kind: str, patch: Patch, sizes: Mapping[str, float]) -> Feature:
    return Feature(kind, patch.centre, sizes, math.dist(patch.low, patch.high))


def _of_one_patch(geometry: Geometry, at: int) -> Feature | None:
    patch, joints = geometry.patches[at], geometry.joints[at].values()
    if patch.kind == "cylinder" and _off_axis(patch) < _NEARLY_WHOLE:
        sizes = {"diameter": 2 * patch.size, "depth" if patch.hollow else "height": _length(patch)}
        return _feature("hole" if patch.hollow else "boss", patch, sizes)
    rounds_an_edge = patch.kind == "torus" or (patch.kind == "cylinder" and _off_axis(patch) > _WELL_UNDER_HALF)
    if rounds_an_edge and sum(joint.smooth for joint in joints) >= 2:
        return _feature("fillet", patch, {"radius": patch.size})
    sides = sorted(joints, key=lambda joint: (-round(joint.length, 3), abs(joint.turn)))[:2]
    if patch.kind in ("plane", "cone") and len(sides) == 2 and all(14 < abs(side.turn) < 76 for side in sides):
        length = (sides[0].length + sides[1].length) / 2
        width, extent = patch.area / length, max(minus(geometry.whole.high, geometry.whole.low))
        if sides[0].turn * sides[1].turn > 0 and width < min(length, extent / 6):
            return _feature("chamfer", patch, {"width": width})
    return None


def _off_axis(cylinder: Patch) -> float:
    offset = minus(cylinder.centre, cylinder.origin)
    return math.sqrt(max(dot(offset, offset) - dot(offset, cylinder.axis) ** 2, 0)) / cylinder.size


def _length(cylinder: Patch) -> float:
    """Along its axis, where that is X, Y or Z; otherwise that of a whole cylinder with its area."""
    if max(map(abs, cylinder.axis)) > 1 - 1e-9:
        return abs(dot(minus(cylinder.high, cylinder.low), cylinder.axis))
    return cylinder.area / (2 * math.pi * cylinder.size)


def _pockets(geometry: Geometry, single: Mapping[int, Feature]) -> Iterator[Feature]:
    """Patches that meet in inside corners, where two of them face each other or one is a hollow curve."""
    patches = geometry.patches
    members = {
        at
        for at, patch in enumerate(patches)
        if (patch.kind == "plane" or patch.hollow) and (at not in single or single[at].kind in ("fillet", "chamfer"))
    }
    corners = [
        (a, b)
        for a in members
        for b, joint in geometry.joints[a].items()
        if b in members and (joint.smooth or joint.turn < 0)
    ]
    for group in connected(sorted(members), corners):
        walls = [patches[at] for at in group if at not in single]
        curved = any(wall.kind in ("cylinder", "sphere") for wall in walls)
        if curved or any(_face_each_other(*pair) for pair in combinations(walls, 2)):
            yield _boxed("pocket", [patches[at] for at in group])


def _face_each_other(one: Patch, other: Patch) -> bool:
    across = minus(other.centre, one.centre)
    return (
        one.kind == other.kind == "plane"
        and dot(one.axis, other.axis) < -0.2
        and dot(across, one.axis) > 0 > dot(across, other.axis)
    )


def _pads(geometry: Geometry) -> Iterator[Feature]:
    """A boss that is not round: a flat top whose walls all stand on one floor."""
    for at, top in enumerate(geometry.patches):
        walls = geometry.joints[at]
        if top.kind == "plane" and len(walls) >= 3 and all(joint.turn > 1 for joint in walls.values()):
            floors = set.intersection(
                *({n for n, joint in geometry.joints[wall].items() if joint.turn < -1} for wall in walls)
            )
            if any(dot(geometry.patches[floor].axis, top.axis) > 0.99 for floor in floors):
                yield _boxed("boss", [top, *(geometry.patches[wall] for wall in walls)])


def _boxed(kind: str, patches: list[Patch]) -> Feature:
    whole = merged(patches)
    return _feature(
        kind, whole, {f"size in {axis}": size for axis, size in zip("XYZ", minus(whole.high, whole.low), strict=True)}
    )
