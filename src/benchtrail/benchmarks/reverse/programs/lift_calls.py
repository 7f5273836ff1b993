"""Drives a lift through timed calls: it sweeps one way, holds its doors and parks when idle."""

from itertools import accumulate
from random import Random
from typing import Any

TIER = "medium"
TOPIC = "state-machine"


def constants(rng: Random) -> dict[str, Any]:
    home, locked = rng.sample(range(2, 9), 2)
    return {
        "ED_TOP": rng.randint(10, 20),
        "ED_HOME": home,
        "ED_LOCKED": locked,
        "ED_DWELL": rng.randint(1, 3),
        "ED_LOBBY_DWELL": rng.randint(4, 8),
        "ED_PATIENCE": rng.randint(4, 12),
        "ED_UP_COST": rng.randint(20, 90),
        "ED_DOWN_COST": rng.randint(2, 19),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    top, home = ed["ED_TOP"], ed["ED_HOME"]
    cases = [
        "",
        f"{top}@0 {top + 1}@0 -1@1 0@1 {ed['ED_LOCKED']}@2",
        "1@9 0@8",
        f"{home}@0 {home}@1 1@60",
        "1@3 7",
    ]
    cases.append(f"0@0 {top}@0 1@150")
    for gap in (2, 6, 15, 45) * 4:
        times = accumulate(rng.randint(0, gap) for _ in range(rng.randint(4, 18)))
        cases.append(" ".join(f"{rng.randint(0, top)}@{time}" for time in times))
    return [case.encode() for case in cases]
