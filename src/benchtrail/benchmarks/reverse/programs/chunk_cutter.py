"""Cuts a byte stream where a rolling hash of the last few bytes hits a target."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "checksum"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_WINDOW": rng.randint(5, 13),
        "ED_SPREAD": rng.getrandbits(32) | 0x80000001,
        "ED_LONGEST": rng.randint(24, 40),
        "ED_SHORTEST": rng.randint(4, 9),
        "ED_TARGET": rng.randint(1, 14),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = [b"", b"q", bytes(ed["ED_LONGEST"]), bytes(ed["ED_LONGEST"] * 3 + 1), rng.randbytes(3000)]
    return cases + [rng.randbytes(rng.randint(10, 400)) for _ in range(14)]
