"""Encodes or decodes text with a decimal range coder and adaptive counts by context."""

from random import Random
from string import ascii_lowercase, digits
from typing import Any

TIER = "hard"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    encode, decode = rng.sample(b"+-<>=#@!", 2)
    return {
        "ED_ALPHABET": "".join(rng.sample(ascii_lowercase, 11)),
        "ED_PRIOR": [3, *(rng.randint(2, 12) for _ in range(11))],
        "ED_CONTEXTS": rng.choice([3, 5, 7]),
        "ED_REWARD": rng.randint(5, 16),
        "ED_CEILING": rng.randint(160, 300),
        "ED_PADDING": rng.randint(3, 7),
        "ED_ENCODE": encode,
        "ED_DECODE": decode,
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    encode, decode, alphabet = chr(ed["ED_ENCODE"]), chr(ed["ED_DECODE"]), ed["ED_ALPHABET"]
    cases = ["", encode, encode + alphabet.upper(), f"{encode}{alphabet[:4]}?", encode + alphabet[3] * 200]
    cases += [decode, decode + "00000000", decode + "99999999", decode + "4815162342x", decode + "00012"]
    cases += [encode + "".join(rng.choices(alphabet, k=length)) for length in (5, 12, 40, 90, 300, 900, 1500)]
    cases += [decode + "".join(rng.choices(digits, k=length)) for length in (6, 9, 12, 15, 20, 30, 60, 200) * 2]
    return [case.encode() for case in cases]
