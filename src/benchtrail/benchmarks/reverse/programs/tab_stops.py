"""Expands tabs to uneven stops with a leader character, and reports the widest column."""

from itertools import accumulate
from random import Random
from typing import Any

TIER = "easy"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_STOPS": list(accumulate(rng.randint(3, 14) for _ in range(4))),
        "ED_STEP": rng.randint(3, 9),
        "ED_LEADER": rng.choice(b"._-~*:="),
        "ED_MARGIN": rng.randint(60, 99),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = [b"", b"\b\ba\b\tb\n", b"\t" * 12, b"m" * ed["ED_MARGIN"], b"m" * (ed["ED_MARGIN"] + 1)]
    cases += [b"x" * (stop - 1) + b"\ty\n" + b"x" * stop + b"\tz\n" for stop in ed["ED_STOPS"]]
    return cases + [bytes(rng.choices(b"abcdef \t\t\b\n", k=rng.randint(8, 90))) for _ in range(12)]
