"""Splits a byte-stuffed stream into frames, undoing escapes and a running key."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    flag, escape = rng.sample(range(128, 250), 2)
    return {
        "ED_FLAG": flag,
        "ED_ESCAPE": escape,
        "ED_KEY": rng.randint(1, 254),
        "ED_OFFSET": rng.randint(3, 100),
        "ED_CAPACITY": rng.randint(20, 48),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    flag, escape = bytes([ed["ED_FLAG"]]), bytes([ed["ED_ESCAPE"]])

    def frame(length: int) -> bytes:
        parts = [rng.choice([b"", b"", escape]) + bytes([rng.randrange(128)]) for _ in range(length)]
        return b"".join(parts) + flag

    cases = [b"", flag * 2 + frame(1) + flag, frame(3) + b"x", frame(4) + escape, escape * 2 + flag]
    cases += [frame(ed["ED_CAPACITY"]), frame(2) + frame(ed["ED_CAPACITY"] + 1)]
    cases.append(b"abc" + escape + flag + frame(5))
    return cases + [b"".join(frame(rng.randint(0, 18)) for _ in range(rng.randint(2, 5))) for _ in range(12)]
