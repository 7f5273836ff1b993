"""Walks a successor graph from every node, paying tolls until the purse or the path ends."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "graph"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MAX_NODES": rng.randint(20, 51),
        "ED_PURSE": rng.randint(60, 400),
        "ED_UPHILL": rng.randint(17, 50),
        "ED_DOWNHILL": rng.randint(1, 16),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    most = ed["ED_MAX_NODES"]
    cases = ["", "0\n", "-1 0 1\n", "1 2 3\n", "0 " * (most + 1)]
    for count in [most, most, *(rng.randint(4, most) for _ in range(20))]:
        cases.append(" ".join(str(rng.randrange(count)) for _ in range(count)) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
