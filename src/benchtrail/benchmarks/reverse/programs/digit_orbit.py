"""Iterates a weighted sum of digits in an odd base until a value repeats."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MODULUS": rng.randint(150, 400),
        "ED_WEIGHTS": rng.sample(range(2, 60), 3),
        "ED_OFFSET": rng.randint(3, 140),
        "ED_BASE": rng.choice([7, 9, 11, 13, 15, 17, 19]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "0\n", "5 -1 5\n", f"{ed['ED_BASE']} 1 999999999\n"]
    for _ in range(18):
        starts = [rng.randrange(10 ** rng.randint(2, 9)) for _ in range(rng.randint(1, 14))]
        cases.append("\n".join(map(str, starts)) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
