"""A sequence of coloured strips in a treap, cut, reversed and tinted by position."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    insert, reverse, tint, hoist = rng.sample(b"abcefghimnprstuvw", 4)
    return {
        "ED_POOL": rng.randint(40, 80),
        "ED_SEED": rng.randrange(2, 65000),
        "ED_MULTIPLIER": rng.randrange(1000, 60000),
        "ED_RANKS": rng.randint(9, 30),
        "ED_COLOURS": rng.randint(7, 26),
        "ED_INSERT": insert,
        "ED_REVERSE": reverse,
        "ED_TINT": tint,
        "ED_SHADE": rng.randint(1, 6),
        "ED_HOIST": hoist,
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    insert = chr(ed["ED_INSERT"])
    verbs = [insert, insert, "z", *(chr(ed[name]) for name in ("ED_REVERSE", "ED_TINT", "ED_HOIST"))]
    cases = ["", f"{insert}[0:1] {insert}[-1:4]", f"{insert}[3:9] z[2:0]", f"{insert}[0:5] z[1"]
    cases.append(f"{insert}[0:2] " * ed["ED_POOL"])
    # Reversals of the whole sequence pile up on the inner nodes, which no cut visits.
    strips = "".join(f"{insert}[0:{length}] " for length in range(1, 30))
    cases += [strips + f"{chr(ed['ED_REVERSE'])}[0:999] " * times for times in (2, 3)]
    for _ in range(19):
        edits = [f"{insert}[0:{rng.randint(10, 60)}]"]
        edits += [f"{rng.choice(verbs)}[{rng.randrange(40)}:{rng.randint(1, 18)}]" for _ in range(rng.randint(4, 50))]
        cases.append(" ".join(edits) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
