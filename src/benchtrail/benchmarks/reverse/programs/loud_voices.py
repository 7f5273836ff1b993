"""Keeps the heaviest letters of a weighted stream in a few counters that erode."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_SEATS": rng.randint(3, 8),
        "ED_LOYALTY": rng.randint(2, 33),
        "ED_TAX": rng.randint(2, 7),
        "ED_KEEP": rng.randint(150, 240),
        "ED_BIAS": rng.randint(2, 33),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "a=5 b\n", " ".join(f"{name}=40" for name in "abcdefghijk") + "\n", "q=-90 r=1 r=2\n"]
    for _ in range(18):
        top = rng.choice([4, 60, 3000])
        votes = [f"{rng.choice('abcdefghijklm')}={rng.randrange(top)}" for _ in range(rng.randint(3, 70))]
        cases.append(" ".join(votes) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
