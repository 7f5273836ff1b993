"""A key-value store of sorted runs that merge downwards, with tombstones, deltas and filters."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "container"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_KEYS": rng.randint(60, 120),
        "ED_LIMITS": [rng.randint(2, 4), rng.randint(7, 12), rng.randint(24, 34)],
        "ED_MIXER": rng.randrange(101, 9999, 2),
        "ED_REVIVAL": rng.randint(2, 60),
        "ED_DEFAULT": rng.randint(2, 60),
        "ED_MOVED": rng.choice(["moved", "written", "traffic", "copied"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    keys, (_, _, deepest) = ed["ED_KEYS"], ed["ED_LIMITS"]

    def session(pool: list[int], length: int) -> str:
        verbs = rng.choices("==++!???", k=length)
        return " ".join(f"k{rng.choice(pool)}{verb}{rng.randrange(500) if verb in '=+' else ''}" for verb in verbs)

    cases = ["", f"k{keys - 1}? k{keys}?", "k1=4 k1? k1#", "k0? k2=x", "k0=1 k0! k0+5 k0? k3"]
    cases.append(" ".join(f"k{key}=1" for key in range(keys)))
    # Each brings the deepest run to exactly its limit, or to one more, and keeps it there.
    cases += [" ".join(f"k{turn % count}+1" for turn in range(3 * count)) for count in (deepest, deepest + 1)]
    for _ in range(18):
        cases.append(session([0, *rng.sample(range(keys), rng.randint(5, deepest + 5))], rng.randint(20, 200)) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
