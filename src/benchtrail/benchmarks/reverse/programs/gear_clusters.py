"""Links named gears by modular offsets in a union-find forest that can be rolled back."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "graph"


def constants(rng: Random) -> dict[str, Any]:
    teeth = rng.choice([11, 13, 17, 19, 23, 29, 31])
    return {
        "ED_GEARS": rng.randint(9, 24),
        "ED_TEETH": teeth,
        "ED_RATIO": rng.randint(2, 10),
        "ED_PLAY": rng.randint(teeth // 2, teeth - 3),
        "ED_MASS": rng.randint(2, 4000),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    names = [chr(ord("A") + gear) for gear in range(ed["ED_GEARS"] + 1)]
    beyond = names.pop()
    cases = ["", f"AB1 A{beyond}1\n", f"BA2 {beyond}A1\n", "AB3 CD\n"]
    cases.append(" ".join(f"CC{angle}" for angle in range(5 * ed["ED_TEETH"])))
    for _ in range(18):
        pairs = ["".join(rng.sample(names, 2)) for _ in range(rng.randint(4, 90))]
        cases.append(" ".join(f"{pair}{rng.randint(-40, 40)}" for pair in pairs) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
