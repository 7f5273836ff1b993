"""Rewrites each line by dealing its characters onto rails in a repeating pattern."""

from random import Random
from string import ascii_letters
from typing import Any

TIER = "easy"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_PATTERN": rng.sample([0, 1, 2, 3, *rng.choices(range(4), k=3)], 7),
        "ED_BLANK": rng.choice(b"_.+*~^#="),
        "ED_PHASE": rng.randrange(7),
        "ED_WIDTH": rng.randint(50, 200),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    def line(length: int) -> bytes:
        return bytes(rng.choices(ascii_letters.encode() + b" " * 9, k=length))

    cases = [b"", b"\n\n", line(1), line(ed["ED_WIDTH"]), line(ed["ED_WIDTH"] + 1), line(300)]
    return cases + [b"\n".join(line(rng.randint(0, 45)) for _ in range(rng.randint(2, 6))) for _ in range(14)]
