"""A measured solid as patches: whole pieces of surface, however a construction happened to split them into faces."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from benchtrail.records import JsonObject

Point = Sequence[float]

LENGTH_TOLERANCE = 0.01
"""Millimetres, and degrees for an angle."""
BULK_TOLERANCE = 0.001
"""Of a volume or an area, as a share."""
SMOOTH_DEGREES = 0.1


@dataclass(frozen=True, slots=True, kw_only=True)
class Patch:
    kind: str
    """plane, cylinder, cone, torus, sphere or other."""
    area: float
    centre: Point
    low: Point
    high: Point
    axis: Point
    """A plane's outward normal."""
    origin: Point = (0, 0, 0)
    size: float = 0.0
    """The radius; the minor one of a torus; half the angle of a cone."""
    hollow: bool = False

    def has_outline_of(self, other: "Patch") -> bool:
        """By what FreeCAD knows exactly: the surface and the extent."""
        return (
            (self.kind, self.hollow) == (other.kind, other.hollow)
            and max(_apart(self.low, other.low), _apart(self.high, other.high)) <= LENGTH_TOLERANCE
            and abs(self.size - other.size) <= LENGTH_TOLERANCE
            and (self.kind != "plane" or dot(self.axis, other.axis) > 0.99)
        )

    def matches(self, other: "Patch") -> bool:
        """Also by what it integrates: the centroid and the area."""
        # An outline that moves by the tolerance changes the area by about its length times that.
        slack = 2 * LENGTH_TOLERANCE * math.dist(self.low, self.high)
        return (
            self.has_outline_of(other)
            and _apart(self.centre, other.centre) <= LENGTH_TOLERANCE
            and abs(self.area - other.area) <= slack
        )


@dataclass(slots=True)
class Joint:
    """All the edges between two patches."""

    length: float = 0.0
    _turning: float = field(default=0.0, repr=False)

    @property
    def turn(self) -> float:
        """Degrees between the normals: positive where convex, negative where concave."""
        return self._turning / self.length

    @property
    def smooth(self) -> bool:
        return abs(self.turn) < SMOOTH_DEGREES

    def add(self, length: float, turn: float) -> None:
        self.length += length
        self._turning += length * turn


@dataclass(frozen=True, kw_only=True)
class Geometry:
    solids: int
    volume: float
    centre: Point
    patches: Sequence[Patch]
    joints: Sequence[Mapping[int, Joint]]
    """For each patch, by its neighbours."""

    @cached_property
    def whole(self) -> Patch:
        return merged(self.patches)

    def may_be(self, other: "Geometry") -> bool:
        """Whether the two could be one solid although some patches do not match.

        A spline can be the very plane or cylinder that is wanted, and FreeCAD integrates a face with a curved cut
        only to a few parts in ten thousand.
        """
        ours, theirs = self.whole, other.whole
        if self.solids != other.solids or max(_apart(ours.low, theirs.low), _apart(ours.high, theirs.high)) > 0.5:
            return False
        if any(patch.kind == "other" for patch in (*self.patches, *other.patches)):
            return True
        missing, extra = self.unmatched(other), other.unmatched(self)
        return len(missing) == len(extra) and all(any(map(patch.has_outline_of, extra)) for patch in missing)

    def unmatched(self, other: "Geometry") -> list[Patch]:
        """The patches here that the other lacks. With none either way, the two are the same solid."""
        left = list(other.patches)
        missing = []
        for patch in self.patches:
            if (twin := next((at for at, candidate in enumerate(left) if patch.matches(candidate)), None)) is None:
                missing.append(patch)
            else:
                del left[twin]
        return missing


def geometry_from(measured: JsonObject) -> Geometry:
    faces = [Patch(**face) for face in measured["faces"]]
    seams = [
        (a, b)
        for a, b, _, turn in measured["joints"]
        if abs(turn) < SMOOTH_DEGREES
        and (faces[a].kind, faces[a].hollow) == (faces[b].kind, faces[b].hollow)
        and abs(faces[a].size - faces[b].size) < 1e-4
    ]
    groups = connected(range(len(faces)), seams)
    patch_of = {face: number for number, group in enumerate(groups) for face in group}
    joints = [defaultdict[int, Joint](Joint) for _ in groups]
    for a, b, length, turn in measured["joints"]:
        if patch_of[a] != patch_of[b]:
            joints[patch_of[a]][patch_of[b]].add(length, turn)
            joints[patch_of[b]][patch_of[a]].add(length, turn)
    return Geometry(
        solids=measured["solids"],
        volume=measured["volume"],
        centre=measured["centre"],
        patches=[merged([faces[face] for face in group]) for group in groups],
        joints=list(map(dict, joints)),
    )


def merged(patches: Sequence[Patch]) -> Patch:
    area = sum(patch.area for patch in patches)
    return replace(
        patches[0],
        area=area,
        centre=[sum(patch.centre[axis] * patch.area for patch in patches) / (area or 1) for axis in range(3)],
        low=[min(patch.low[axis] for patch in patches) for axis in range(3)],
        high=[max(patch.high[axis] for patch in patches) for axis in range(3)],
    )


def connected(members: Iterable[int], links: Iterable[tuple[int, int]]) -> list[list[int]]:
    group_of = {member: [member] for member in members}
    for a, b in links:
        if (kept := group_of[a]) is not (joined := group_of[b]):
            kept += joined
            group_of |= dict.fromkeys(joined, kept)
    return list({id(group): group for group in group_of.values()}.values())


def dot(a: Point, b: Point) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def minus(a: Point, b: Point) -> Point:
    return [x - y for x, y in zip(a, b, strict=True)]


def _apart(a: Point, b: Point) -> float:
    return max(map(abs, minus(a, b)))
