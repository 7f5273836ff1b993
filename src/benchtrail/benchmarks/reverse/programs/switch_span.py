"""Tracks which lamp patterns a set of toggling switches can reach, and by which switches."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "bits"


def constants(rng: Random) -> dict[str, Any]:
    lamps = rng.randint(11, 17)
    leak = rng.randint(1, 3)
    return {
        "ED_LAMPS": lamps,
        "ED_LEAK": leak,
        "ED_COUPLED": rng.randrange(16, 1 << (lamps - leak)),
        "ED_FIRST_COST": rng.randint(2, 40),
        "ED_COST_STEP": rng.randint(2, 17),
        "ED_LIT": rng.getrandbits(lamps),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    lamps = ed["ED_LAMPS"]
    cases = ["", f"s {(1 << lamps) - 1:o}\n? 0\ns {1 << lamps:o}\n", "? 1\nt 1\n", "s 0\ns 1\ns 1\ns\n"]
    for _ in range(18):
        lines = [f"{rng.choice('ss?')} {rng.getrandbits(lamps):o}\n" for _ in range(rng.randint(4, 50))]
        cases.append("".join(lines) + f"? {rng.getrandbits(lamps):o}\n")
    return [case.encode() for case in dict.fromkeys(cases)]
