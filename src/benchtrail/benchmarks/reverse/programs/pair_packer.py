"""Replaces frequent pairs by rules, then writes rules and text in rank-based variable-length bits."""

from random import Random
from string import ascii_uppercase, digits
from typing import Any

TIER = "hard"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_CAPACITY": rng.randint(130, 170),
        "ED_RULES": rng.randint(7, 12),
        "ED_RECENT": rng.randint(9, 18),
        "ED_BARRIER": rng.choice(b" ,;/"),
        "ED_TALLEST": rng.randint(2, 3),
        "ED_WORTHWHILE": rng.randint(2, 3),
        "ED_DIGITS": "".join(rng.sample(ascii_uppercase + digits, 32)),
        "ED_MASK": rng.randint(1, 510),
        "ED_TRAILER": rng.randint(1, 510),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    barrier = bytes([ed["ED_BARRIER"]])
    cases = [b"", b"a", b"z" * ed["ED_CAPACITY"], b"z" * (ed["ED_CAPACITY"] + 1), (b"a" + barrier) * 9]
    cases += [b"\xff\0" * 20, b"a\0" * 5 + b"a", bytes(9), b"abcdefghijklmnopqrst" * 4, b"ab" * 3, b"abcab"]
    cases += [rng.randbytes(40), bytes(rng.choices(range(40, 70), k=110))]
    for _ in range(14):
        words = [bytes(rng.choices(b"etaoinshrd\0", k=rng.randint(1, 6))) for _ in range(rng.randint(2, 7))]
        cases.append(barrier.join(rng.choices(words, k=rng.randint(5, 18))))
    return cases
