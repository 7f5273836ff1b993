"""Reduces words to numeric keys by letter class, and marks neighbours that share a key."""

from random import Random
from string import ascii_letters, ascii_lowercase
from typing import Any

TIER = "easy"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    soft, softener = rng.sample(ascii_lowercase.encode(), 2)
    return {
        "ED_CLASSES": "".join(rng.sample("00000111122223333444555666", 26)),
        "ED_DEPTH": rng.randint(4, 7),
        "ED_RADIX": rng.randint(8, 19),
        "ED_SOFT": soft,
        "ED_SOFTENER": softener,
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    pair = chr(ed["ED_SOFT"]) + chr(ed["ED_SOFTENER"])

    def word() -> str:
        return "".join(rng.choices([*ascii_letters, "-", "'", pair, pair.upper()], k=rng.randint(2, 14)))

    cases = ["", "42 " + word(), " ".join(ascii_lowercase), f"{pair} {pair[::-1]} {pair[0]}-{pair[1]}"]
    cases += [" ".join([pair + word()] * count) for count in (2, 3, 4, 5)]
    cases += [" ".join(word() for _ in range(rng.randint(2, 10))) for _ in range(12)]
    return [case.encode() for case in cases]
