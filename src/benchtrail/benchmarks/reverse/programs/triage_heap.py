"""A many-way heap of waiting jobs, which are served in slices and put back."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_CAPACITY": rng.randint(15, 30),
        "ED_FANOUT": rng.randint(3, 4),
        "ED_SLICE": rng.randint(8, 25),
        "ED_PENALTY": rng.randint(2, 6),
        "ED_FIRST_TICKET": rng.randint(10, 900),
        "ED_SERVE": rng.choice(["next", "call", "go", "take", "work"]),
        "ED_AGEING": rng.randint(30, 90),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    serve, share = ed["ED_SERVE"], ed["ED_SLICE"]
    cases = [
        "",
        f"3:{share} {serve} {serve}\n",
        f"3:{share + 1} {serve} 4\n",
        "1:1 " * (ed["ED_CAPACITY"] + 1),
    ]
    for _ in range(18):
        words = [f"{rng.randrange(9)}:{rng.randint(1, 2 * share)}" for _ in range(rng.randint(10, 90))]
        for _ in range(rng.randint(2, len(words))):
            words.insert(rng.randint(6, len(words)), serve)
        cases.append(" ".join(words) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
