"""Verifies serial numbers over a shuffled alphabet, and completes those that end in `?`."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "checksum"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_ALPHABET": "".join(rng.sample("0123456789ABCDEFGHJKLMNPRSTUVWXYZ", 23)),
        "ED_WEIGHTS": rng.sample(range(2, 20), 5),
        "ED_START": rng.randint(1, 500),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    alphabet = ed["ED_ALPHABET"]

    def body(length: int) -> str:
        return "".join(rng.choices(alphabet + "--", k=length))

    cases = ["", f"{body(3)}? {body(4)}?", body(45), f"{body(3)}o{body(4)}?", "a b c d e f g h i j k l"]
    cases += [" ".join(stem + symbol for symbol in alphabet) for stem in (body(6), body(9), body(12))]
    cases += ["\n".join(body(rng.randint(2, 16)) + "?" for _ in range(rng.randint(2, 7))) for _ in range(12)]
    return [case.encode() for case in cases]
