"""Unpacks a byte code of literals, ramps, and forward or mirrored copies of earlier output."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_CAPACITY": rng.randint(300, 600),
        "ED_STRIDE": rng.randint(2, 40),
        "ED_MASK": rng.randint(1, 254),
        "ED_BIAS": rng.randint(1, 120),
        "ED_MIN_COPY": rng.randint(2, 6),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    def token(kind: int, count: int, *operands: int) -> bytes:
        return bytes([(count << 2 | kind) ^ ed["ED_MASK"], *operands])

    def literal(count: int) -> bytes:
        return token(0, count) + rng.randbytes(count)

    def step() -> bytes:
        return rng.choice(
            [
                literal(rng.randint(1, 6)),
                token(1, rng.randrange(20), rng.randrange(20)),
                token(2, rng.randrange(64), rng.randrange(256)),
                token(3, rng.randrange(10), rng.randrange(10)),
            ]
        )

    end = token(0, 0)
    cases = [b"", literal(5)[:-1], literal(3) + token(1, 2), literal(63) + token(1, 63, 9) * 12]
    cases += [literal(4) + token(1, 1, distance) + end for distance in (3, 4)]
    cases += [literal(6) + token(3, count, 0) + end for count in (6, 7)]
    cases.append(literal(9) + token(2, 55, 200))
    return cases + [literal(20) + b"".join(step() for _ in range(count)) + end for count in range(3, 16)]
