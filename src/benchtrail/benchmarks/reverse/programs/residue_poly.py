"""Splits polynomials over a prime field by the degrees of their factors, and relates them to a fixed one."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    prime = rng.choice([11, 13, 17, 19, 23, 29, 31, 37])
    return {
        "ED_PRIME": prime,
        "ED_MAX_DEGREE": rng.randint(6, 9),
        "ED_ANCHOR": [rng.randint(1, prime - 2) for _ in range(4)],
        "ED_VARIABLE": rng.choice(b"tuvwxyz"),
        "ED_TILT": rng.randint(1, prime - 1),
        "ED_CAPTION": rng.choice(["mark:", "image:", "trace:", "stamp:"]),
        "ED_EXPONENT": rng.randint(5, 60),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    prime, top = ed["ED_PRIME"], ed["ED_MAX_DEGREE"]

    def written(terms: list[int]) -> str:
        return "[" + " ".join(str(term - place * ed["ED_TILT"]) for place, term in enumerate(terms)) + "]\n"

    def drawn(degree: int) -> str:
        return written([*(rng.randint(-99, 99) for _ in range(degree)), rng.randrange(1, prime)])

    cases = ["", "[]", drawn(1) + written([3, 0, prime]), drawn(2) + "[1 2;", drawn(top) + drawn(top + 1)]
    cases += [drawn(3) + "x" + drawn(2), written([0, 0, 0, 0, 1]), written([-1, 0, 1, 0]), drawn(2) * 7]
    for _ in range(20):
        cases.append("".join(drawn(rng.randint(2, top)) for _ in range(rng.randint(1, 6))))
    return [case.encode() for case in dict.fromkeys(cases)]
