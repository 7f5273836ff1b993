"""Steps a second-order cellular automaton on a ring of bits held in one word."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "bits"


def constants(rng: Random) -> dict[str, Any]:
    width = rng.randint(19, 29)
    return {
        "ED_WIDTH": width,
        "ED_NEAR": rng.randint(1, 5),
        "ED_FAR": rng.randint(8, 17),
        "ED_FERTILE": rng.getrandbits(width),
        "ED_HISTORY": rng.getrandbits(width),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    width = ed["ED_WIDTH"]
    cases = ["#" * width + " 3\n", "#" + "." * width + " 3\n", "#.#\n", "#.# 0\n", " 4\n"]
    for _ in range(17):
        cases.append("".join(rng.choices("#.", k=rng.randint(5, width))) + f" {rng.randint(1, 24)}\n")
    return [case.encode() for case in dict.fromkeys(cases)]
