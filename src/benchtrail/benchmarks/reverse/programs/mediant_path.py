"""Descends a skewed Stern-Brocot tree towards a fraction, then splits it into unit fractions."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    up, down = rng.sample(b"LRUDNSEW<>+-", 2)
    return {
        "ED_PERIOD": rng.randint(3, 6),
        "ED_SKEW": rng.randint(2, 4),
        "ED_FINEST": rng.randint(20, 44),
        "ED_UP": up,
        "ED_DOWN": down,
        "ED_CARRY": rng.randint(2, 999),
        "ED_TABOO": rng.randint(3, 19),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "1 of 2\n0 of 5\n", "2 of 3\n4 of 4\n", "1 of 999\n998 of 999\n3 in 4\n"]
    for count in [200, 200, *(rng.randint(1, 40) for _ in range(16))]:
        wholes = [rng.randint(2, rng.choice([20, 90, 5000])) for _ in range(count)]
        cases.append("".join(f"{rng.randrange(1, whole)} of {whole}\n" for whole in wholes))
    return [case.encode() for case in dict.fromkeys(cases)]
