"""The nest: a block with pockets that the seed draws, which the script has lost and the inspection report shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from itertools import product
from random import Random

from benchtrail.benchmarks.freecad.expert.designs import Design, Edit, Fault, Pools
from benchtrail.benchmarks.freecad.geometry import LENGTH_TOLERANCE, Geometry, Patch, Point, dot, minus

MOST_POCKETS = 30
_ORIGIN = (-60, -420, 0)
_BLOCK = (60, 50, 40)
"""This and the origin are as in `parts/nest`."""
_LOST = "    nest_pockets = []\n"
_MARGIN = 2
"""About this much of each edge stays at a kept corner, so that two decimals tell the angles to the degree."""
_DEPTHS = (6, 25)
"""Deeper pockets would cut the block apart."""


def drawn_pockets(rng: Random, count: int) -> list[str]:
    """Each keeps a corner of its floor, and loses at least two, since a whole floor gives its pocket away."""
    kept: dict[_Pocket, list[Point]] = {}
    while len(kept) < count:
        pocket = _Pocket(
            width=rng.randint(10, 22),
            length=rng.randint(10, 22),
            floor=tuple(rng.randrange(1, side) for side in _BLOCK),
            turn=rng.randrange(360),
            tilt=rng.randint(15, 80) + rng.choice((0, 85)),
            roll=rng.randint(10, 80),
            drafts=tuple(rng.randint(2, 15) for _ in range(4)),
        )
        if not _DEPTHS[0] < pocket.depth < _DEPTHS[1]:
            continue
        if sum(_inside(corner) > 0 for corner in pocket.corners) > 2:
            continue
        own = [at for at in pocket.corners if _inside(at) > _MARGIN and all(other.spares(at) for other in kept)]
        after = {other: list(filter(pocket.spares, corners)) for other, corners in kept.items()} | {pocket: own}
        if all(after.values()):
            kept = after
    return [pocket.call for pocket in kept]


def nest(pockets: Sequence[str]) -> Design:
    folder = files(__package__).joinpath("parts/nest")
    listed = "".join(["    nest_pockets = [\n", *(f"        {pocket},\n" for pocket in pockets), "    ]\n"])
    return Design(
        name="nest",
        intent=folder.joinpath("intent.md").read_text("utf-8").format(count=len(pockets)),
        source=folder.joinpath("reference.py").read_text("utf-8").replace(_LOST, listed),
        pools=Pools(
            style="nest",
            parameters={"NEST": (0, 1, 1)},
            # One build is enough to judge it, and leaves it out of the report on the script's own values.
            hidden=({"NEST": 0}, {"NEST": 0}, {"NEST": 0}, {"NEST": 1}),
            faults=(Fault(kind="lost pockets", shows="latent", edits=(Edit(find=listed, replace=_LOST),)),),
            oddities=(),
        ),
    )


def faces_of_nest(last_build: Geometry) -> list[Patch]:
    """From the nest's origin."""
    moved = (
        replace(face, low=minus(face.low, _ORIGIN), high=minus(face.high, _ORIGIN), centre=minus(face.centre, _ORIGIN))
        for face in last_build.patches
    )
    return [face for face in moved if _inside(face.centre) > -LENGTH_TOLERANCE]


@dataclass(frozen=True, kw_only=True)
class _Pocket:
    """The arguments of the script's function `sunk`."""

    width: int
    length: int
    floor: tuple[int, ...]
    turn: int
    tilt: int
    roll: int
    drafts: tuple[int, ...]

    @property
    def call(self) -> str:
        return f"sunk({self.width}, {self.length}, {self.floor}, {self.turn}, {self.tilt}, {self.roll}, {self.drafts})"

    @cached_property
    def axes(self) -> tuple[Point, Point, Point]:
        """Along the width, along the length, and outwards."""
        (ca, sa), (cb, sb), (cc, sc) = (
            (math.cos(angle), math.sin(angle)) for angle in map(math.radians, (self.turn, self.tilt, self.roll))
        )
        return (
            (ca * cb * cc - sa * sc, sa * cb * cc + ca * sc, -sb * cc),
            (-ca * cb * sc - sa * cc, ca * cc - sa * cb * sc, sb * sc),
            (ca * sb, sa * sb, cb),
        )

    @cached_property
    def corners(self) -> list[Point]:
        across, along, _ = self.axes
        return [
            [
                at + (i * self.width * x + j * self.length * y) / 2
                for at, x, y in zip(self.floor, across, along, strict=True)
            ]
            for i, j in product((-1, 1), repeat=2)
        ]

    @cached_property
    def depth(self) -> float:
        """From the middle of the floor to the block's outside."""
        steps = zip(self.floor, _BLOCK, self.axes[2], strict=True)
        return min((side - at if step > 0 else at) / abs(step) for at, side, step in steps if step)

    def spares(self, point: Point) -> bool:
        across, along, out = (dot(minus(point, self.floor), axis) for axis in self.axes)
        x, y = self.width / 2, self.length / 2
        walls = zip((-across - x, across - x, -along - y, along - y), self.drafts, strict=True)
        return max(-out, *(past - out * math.tan(math.radians(draft)) for past, draft in walls)) > _MARGIN


def _inside(point: Point) -> float:
    """How far inside the block it is."""
    return min(min(at, side - at) for at, side in zip(point, _BLOCK, strict=True))
