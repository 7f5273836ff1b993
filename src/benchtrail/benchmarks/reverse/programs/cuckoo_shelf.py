"""A two-row cuckoo table with a bounded chain of kicks and one spare place."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_COLUMNS": rng.choice([5, 6, 7, 9, 10, 11]),
        "ED_FACTORS": [rng.randrange(1001, 60000, 2) for _ in range(2)],
        "ED_SHIFT": rng.randint(3, 8),
        "ED_KICKS": rng.randint(3, 7),
        "ED_LOST": rng.choice(["fell", "lost", "spilt", "gone"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "+1 +1 -1 -1 +0\n", "+5 *5\n", "+8 +\n"]
    for _ in range(20):
        pool = rng.sample(range(1, 9999), rng.randint(6, 4 * ed["ED_COLUMNS"]))
        moves = [f"{rng.choice('+++-')}{rng.choice(pool)}" for _ in range(rng.randint(10, 120))]
        cases.append(" ".join(moves) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
