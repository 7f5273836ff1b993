"""Adds numbers in a home-made narrow float format and tracks the rounding error."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "floating-point"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_PRECISION": rng.randint(5, 8),
        "ED_TIE": rng.randint(2, 4),
        "ED_SCALE": float(rng.randint(5, 250)),
        "ED_RADIX": float(rng.randint(3, 6)),
        "ED_TOP_EXPONENT": rng.randint(3, 5),
        "ED_FEEDBACK": rng.randint(101, 899) / 1000,
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    scale, steps = int(ed["ED_SCALE"]), 1 << ed["ED_PRECISION"]
    limit = steps * int(ed["ED_RADIX"]) ** ed["ED_TOP_EXPONENT"]
    cases = ["", "1/1 5/0\n", "3/2 7\n", f"{limit * 3}/{scale} " * 9]
    cases.append(" ".join(f"{odd}/{2 * scale}" for odd in range(1, 2 * steps + 2, 2)[-40:]))
    cases.append(" ".join(f"{steps * int(ed['ED_RADIX']) ** power}/{scale}" for power in range(4)))
    for _ in range(18):
        reach = rng.choice([steps, limit // 9, limit, 3 * limit])
        terms = [
            f"{rng.randint(-reach, reach)}/{rng.randint(scale // 2, 3 * scale)}" for _ in range(rng.randint(2, 24))
        ]
        cases.append(" ".join(terms) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
