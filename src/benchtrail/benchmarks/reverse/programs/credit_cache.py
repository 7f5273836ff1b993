"""A cache whose sweeping hand spends each slot's credit before it evicts."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_SLOTS": rng.randint(4, 11),
        "ED_DRAIN": rng.randint(3, 12),
        "ED_REWARD": rng.randint(5, 60),
        "ED_SPREAD": rng.randint(7, 61),
        "ED_GRANT": rng.randint(2, 40),
        "ED_EVICTED": rng.choice(["out", "drop", "lose", "bye", "gone"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "1 1 2 0 5\n", "7 -3 7\n", "4 4 x 5\n"]
    for _ in range(18):
        pool = rng.sample(range(1, 900), ed["ED_SLOTS"] + rng.randint(0, 9))
        cases.append(" ".join(str(rng.choice(pool)) for _ in range(rng.randint(8, 120))) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
