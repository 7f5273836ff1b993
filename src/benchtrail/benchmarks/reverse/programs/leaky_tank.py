"""Fills a tank that drains with the square root of its level and spills at the brim."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "floating-point"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_HOLE": rng.randint(11, 95) / 100,
        "ED_SEEP": rng.randint(5, 90) / 100,
        "ED_BRIM": rng.randint(300, 900) / 4,
        "ED_SLOSH": rng.randint(55, 95) / 100,
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    full = round(ed["ED_BRIM"] * 4)
    cases = ["", f"{full},0\n", f"{full - 1},0\n", "0,0\n0,3\n", "40,1\n-1,2\n", "90,2\n7\n"]
    for _ in range(16):
        pours = [(rng.randrange(full), rng.randrange(25)) for _ in range(rng.randint(2, 16))]
        cases.append("".join(f"{litres},{ticks}\n" for litres, ticks in pours))
    return [case.encode() for case in dict.fromkeys(cases)]
