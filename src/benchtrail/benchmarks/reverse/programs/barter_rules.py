"""Runs rules that trade counted tokens, resuming the search after the rule last fired."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "interpreter"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MAX_RULES": rng.randint(6, 10),
        "ED_STOCK": [rng.randint(2, 12) for _ in range(5)],
        "ED_WORTH": [1, *rng.sample(range(2, 30), 4)],
        "ED_FIRST": rng.choice(b"adgkpuAFM"),
        "ED_WEAR": rng.randint(5, 14),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    kinds = "".join(chr(ed["ED_FIRST"] + kind) for kind in range(5))
    most = ed["ED_MAX_RULES"]

    def side() -> str:
        return "".join(rng.choices(kinds, k=rng.randint(0, 4)))

    cases = [f"{chr(ed['ED_FIRST'] - 1)}>;", f">{chr(ed['ED_FIRST'] + 5)};"]
    cases += [f">{kinds[0]},{kinds[1]}>{kinds[1]},{kinds[0]}>;"]
    for count in [most, most + 1, 1, *(rng.randint(2, most) for _ in range(18))]:
        cases.append(",".join(f"{side()}>{side()}" for _ in range(count)) + ";\n")
    return [case.encode() for case in dict.fromkeys(cases)]
