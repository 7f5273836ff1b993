"""Diffuses heat over a drawn plate of heaters, sinks and insulators, in single precision."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "floating-point"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_SIDE": rng.randint(7, 12),
        "ED_AMBIENT": rng.randint(20, 120) / 4,
        "ED_WALL": rng.choice(b"#X=%"),
        "ED_ACROSS": rng.randint(8, 30) / 128,
        "ED_ALONG": rng.randint(8, 30) / 128,
        "ED_POWER": rng.randint(5, 60) / 8,
        "ED_SINK": rng.choice(b"o~vs"),
        "ED_SWEEPS": rng.randint(4, 12),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    side = ed["ED_SIDE"]
    cells = "........0123456789:" + chr(ed["ED_WALL"]) * 3 + chr(ed["ED_SINK"]) * 2
    sizes = [(side, side), (side + 1, 2), (2, side + 1), (1, 1), (1, side), (side, 1)]
    sizes += [(rng.randint(2, side), rng.randint(2, side)) for _ in range(14)]
    cases = ["", "1..\n..\n", "...\n.9.\n....\n"]
    for rows, columns in sizes:
        cases.append("".join("".join(rng.choices(cells, k=columns)) + "\n" for _ in range(rows)))
    return [case.encode() for case in dict.fromkeys(cases)]
