"""Adds up signed durations such as `3w2d`, in units of odd sizes that must descend."""

from itertools import accumulate
from operator import mul
from random import Random
from typing import Any

TIER = "easy"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    sizes = accumulate((rng.randint(3, 40) for _ in range(4)), mul, initial=1)
    return {
        "ED_UNITS": "".join(rng.sample("abcdfghjkmnpqrstuvwy", 5)),
        "ED_SIZES": list(sizes)[::-1],
        "ED_LIMIT": rng.randint(200, 5000),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    units, limit = ed["ED_UNITS"], ed["ED_LIMIT"]

    def span() -> str:
        chosen = sorted(rng.sample(range(5), rng.randint(1, 5)))
        return rng.choice(["", "", "-"]) + "".join(f"{rng.randint(1, 99)}{units[i]}" for i in chosen)

    edges = [f"{limit}{units[0]}", f"{limit + 1}{units[1]}", f"0{units[2]} 010{units[4]}", "-", "12", "4z"]
    edges += [f"1{units[1]}2{units[1]}", f"1{units[3]}2{units[0]}", units[0], "9" * 30 + units[4]]
    cases = [f"{span()} {edge} {span()}" for edge in edges]
    cases.append("7")
    cases += ["\n".join(span() for _ in range(count)) for count in range(11)]
    return [case.encode() for case in cases]
