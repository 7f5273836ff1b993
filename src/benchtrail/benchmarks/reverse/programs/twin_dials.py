"""Runs one-letter commands on two modular registers, with a conditional skip."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "interpreter"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_FRONT": rng.randint(2, 400),
        "ED_BACK": rng.randint(2, 400),
        "ED_FACTOR": rng.randint(3, 90),
        "ED_MODULUS": rng.randint(1000, 30000),
        "ED_LETTERS": "".join(rng.sample("abcdefghijkmnpqrstuvwxyz", 5)),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    letters = ed["ED_LETTERS"]
    cases = ["", letters[4] + "!" + letters, letters[4] + "\n" + letters, letters[::-1] + "\0"]
    for _ in range(18):
        cases.append("".join(rng.choices(letters, k=rng.randint(6, 90))) + letters[4] + rng.choice(["", "\n"]))
    return [case.encode() for case in dict.fromkeys(cases)]
