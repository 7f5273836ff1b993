"""A keyed sponge over five 16-bit lanes, with a digest for each line and a chained one."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "checksum"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_LANES": [rng.getrandbits(16) for _ in range(5)],
        "ED_TWISTS": rng.sample(range(1, 15), 5),
        "ED_NIBBLES": rng.sample(range(16), 16),
        "ED_ROUND_KEY": rng.randint(1000, 60000),
        "ED_PADDING": rng.randint(1, 255),
        "ED_FINAL_ROUNDS": rng.randint(3, 7),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = [b"", b"\n", b"ab\r\nab\n", b"\0\n\0\0\n", b"one\nunfinished", rng.randbytes(1000)]
    for count in range(1, 15):
        cases.append(b"".join(rng.randbytes(rng.randint(0, 30)) + b"\n" for _ in range(count)))
    return cases
