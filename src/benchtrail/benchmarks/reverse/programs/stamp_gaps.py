"""Counts the amounts that a limited number of stamps can and cannot pay."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_RANGE": rng.randint(120, 300),
        "ED_ROUND": rng.randint(3, 7),
        "ED_LUCKY": rng.randint(11, 41),
        "ED_BUDGET": rng.randint(11, 22),
        "ED_UNPAID": rng.randint(50, 99),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    top = ed["ED_RANGE"]
    cases = ["", "2 1 5\n", f"{top} {top - 1} 0\n", f"{ed['ED_LUCKY']} " * 3 + "7\n"]
    for count in [9, 10, 12, *(rng.randint(2, 8) for _ in range(16))]:
        cases.append(" ".join(str(rng.randint(2, 45)) for _ in range(count)) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
