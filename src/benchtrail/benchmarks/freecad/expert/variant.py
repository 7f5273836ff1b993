"""The cases of `freecad-expert`: a seed decides each one's faults, oddities, fitting and nest."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random

from benchtrail.benchmarks.freecad.expert import nest
from benchtrail.benchmarks.freecad.expert.designs import Design, Edit, Fault, fittings, parts, script_of
from benchtrail.records import Case, JsonObject

CASE_LETTERS = "ab"
POCKETS = (10, 15, 20, 25)
"""In the nest. The cases take these in turn."""
_LATENT_SHARE = 0.75
"""Of those in a part's pool."""


@dataclass(frozen=True, slots=True)
class _Drawn:
    """What a case takes from a design's pools, by number."""

    design: Design
    faults: Sequence[int]
    oddities: Sequence[int]

    def edited(self, faults: Sequence[int]) -> tuple[Design, list[Edit]]:
        pools = self.design.pools
        harmless = [pools.oddities[number] for number in self.oddities]
        return self.design, harmless + [edit for number in faults for edit in pools.faults[number].edits]


def variant(seed: int, pockets: Sequence[int] = POCKETS, limit: int | None = None) -> tuple[Case, ...]:
    """Ordered so that a small --limit still spreads over parts, and over the numbers of pockets."""
    by_part = {name: tuple(_draws(part, Random(f"{seed}/{name}"))) for name, part in parts().items()}
    named = [(f"{name}-{letter}", by_part[name][at]) for at, letter in enumerate(CASE_LETTERS) for name in by_part]
    return tuple(
        _case(name, drawn, nest.drawn_pockets(Random(f"{seed}/{name}"), count))
        for (name, drawn), count in zip(named[:limit], cycle(pockets))
    )


def with_one_fault(case: Case) -> Iterator[tuple[Fault, str]]:
    """For each of a case's faults, the script in which all the others are repaired."""
    designs = parts() | fittings()
    drawn = [_Drawn(designs[one["name"]], one["faults"], one["oddities"]) for one in case.reference["drawn"]]
    drawn += _nests(case.reference["pockets"])
    for faulty in drawn:
        for number in faulty.faults:
            script = script_of([one.edited([number] if one is faulty else []) for one in drawn])
            yield faulty.design.pools.faults[number], script


def _draws(part: Design, rng: Random) -> Iterator[list[_Drawn]]:
    """A part's cases draw from opposite ends of its shuffled pools, and so differ as far as they can."""
    faults, oddities = part.pools.faults, range(len(part.pools.oddities))
    order = rng.sample(range(len(faults)), len(faults))
    for fitting in rng.sample(list(fittings().values()), len(CASE_LETTERS)):
        silent, latent = ([n for n in order if faults[n].shows == shows] for shows in ("silent", "latent"))
        planted = silent[:1] + latent[: math.ceil(len(latent) * _LATENT_SHARE)]
        harmless = rng.sample(oddities, (len(oddities) + 1) // 2)
        yield [_Drawn(part, planted, harmless), _Drawn(fitting, range(len(fitting.pools.faults)), ())]
        order.reverse()


def _nests(pockets: Sequence[str]) -> list[_Drawn]:
    return [_Drawn(nest.nest(pockets), [0], ())] if pockets else []


def _case(name: str, pooled: Sequence[_Drawn], pockets: list[str]) -> Case:
    drawn = [*pooled, *_nests(pockets)]
    part, *_ = designs = [one.design for one in drawn]
    return Case(
        id=name,
        input=script_of([one.edited(one.faults) for one in drawn]),
        context=_brief(designs),
        reference={
            "script": script_of([one.edited([]) for one in drawn]),
            "variants": _hidden_sets(designs),
            "drawn": [
                {"name": one.design.name, "faults": sorted(one.faults), "oddities": sorted(one.oddities)}
                for one in pooled
            ],
            "pockets": pockets,
        },
        tags={"style": part.pools.style, "pockets": str(len(pockets))},
        cluster=part.name,
        origin=f"the built-in case {name}",
    )


def _hidden_sets(designs: Sequence[Design]) -> list[JsonObject]:
    rows = zip(*(design.pools.hidden for design in designs), strict=True)
    return [{name: value for values in row for name, value in values.items()} for row in rows]


def _brief(designs: Sequence[Design]) -> str:
    part, *loose = (design.intent for design in designs)
    lead = "The script also makes these loose fittings, which are further solids. Nothing above refers to them.\n"
    ranges = [
        f"| {name} | {least} | {most} | {step} |"
        for design in designs
        for name, (least, most, step) in design.pools.parameters.items()
    ]
    table = ["| Parameter | Least | Most | Step |", "|---|---|---|---|", *ranges]
    return "\n".join([part, lead, *loose, *table])
