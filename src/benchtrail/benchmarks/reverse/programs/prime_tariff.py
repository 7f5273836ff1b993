"""Prices each number of a range by its prime powers and their residues."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_RATES": rng.sample(range(3, 99), 5),
        "ED_DISCOUNT": rng.randint(3, 19),
        "ED_SPAN": rng.randint(30, 70),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    span = ed["ED_SPAN"]
    cases = ["12\n", "0..5\n", f"1..{span + 1}\n", f"100..{span + 101}\n", "9..8\n", "49..49\n"]
    for _ in range(16):
        low = rng.randint(2, 10 ** rng.randint(2, 5))
        cases.append(f"{low}..{low + rng.randint(1, span)}\n")
    return [case.encode() for case in dict.fromkeys(cases)]
