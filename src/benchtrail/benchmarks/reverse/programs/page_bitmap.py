"""Hands out aligned runs of pages from one 64-bit word, some of whose pages are bad."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "bits"


def constants(rng: Random) -> dict[str, Any]:
    claim, release = rng.sample(b"abcdfghkmnpqrstuvw", 2)
    return {
        "ED_BAD_PAGES": sum(1 << rng.randrange(low, low + 14) for low in (2, 18, 34, 48)),
        "ED_LARGE": rng.randint(4, 6),
        "ED_PHASE": rng.randint(1, 3),
        "ED_FULL": rng.choice(["no room", "full", "denied", "crowded"]),
        "ED_RELEASE": release,
        "ED_CLAIM": claim,
        "ED_LONGEST": rng.randint(8, 12),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    claim, release, longest = chr(ed["ED_CLAIM"]), chr(ed["ED_RELEASE"]), ed["ED_LONGEST"]
    cases = ["", f"{longest}{claim} {longest + 1}{claim}\n", f"1{claim} 0{claim}\n", f"2{claim} 2z\n"]
    cases += [f"1{claim} " * 62, f"2{release} " * 7]
    for _ in range(18):
        moves = [
            f"{rng.randint(1, longest)}{claim}" if rng.random() < 0.6 else f"{rng.randrange(140)}{release}"
            for _ in range(rng.randint(6, 80))
        ]
        cases.append(" ".join(moves) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
