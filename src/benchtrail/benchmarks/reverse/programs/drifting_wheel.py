"""Enciphers or deciphers letters with an alphabet that is rearranged after each one."""

from random import Random
from string import ascii_letters, ascii_lowercase
from typing import Any

TIER = "easy"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_WHEEL": "".join(rng.sample(ascii_lowercase, 26)),
        "ED_STRIDE": rng.choice([3, 5, 7, 9, 11, 15, 17, 19]),
        "ED_SHIFT": rng.randint(1, 25),
        "ED_SPLIT": rng.randint(9, 22),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = [b"", b"=abc", b">", b"<@[`{ 09\xe9\n", b">" + b"a" * 60]
    for direction in "<>" * 8:
        cases.append((direction + "".join(rng.choices(ascii_letters + "   ,\n", k=rng.randint(5, 150)))).encode())
    return cases
