"""Deals the bits of one word into the lanes of a mask, from both ends."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "bits"


def constants(rng: Random) -> dict[str, Any]:
    return {"ED_PREFIX": rng.randint(2, 250), "ED_FLIP": rng.getrandbits(32), "ED_SHIFT": rng.randint(14, 24)}


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "0/0\n", "ffffffff/ffffffff\n", "12345678/80000001\n9 9\n"]
    for _ in range(18):
        pairs = [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(rng.randint(1, 30))]
        cases.append("".join(f"{word:x}/{lanes:x}\n" for word, lanes in pairs))
    return [case.encode() for case in dict.fromkeys(cases)]
