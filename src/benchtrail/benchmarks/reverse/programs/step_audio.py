"""Encodes samples as three-bit steps of an adaptive size, with a leaky predictor."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_LADDER": [rng.randint(4 << rung, 6 << rung) for rung in range(9)],
        "ED_LEAP": rng.randint(2, 4),
        "ED_PEAK": rng.randint(9000, 16000),
        "ED_LEAK": rng.randint(20, 50),
        "ED_FIRST_RUNG": rng.randint(1, 4),
        "ED_BLOCK": rng.randint(9, 20),
        "ED_TOLERANCE": rng.randint(400, 900),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    step = ed["ED_LADDER"][ed["ED_FIRST_RUNG"]]
    tolerable = ed["ED_TOLERANCE"] + 3 * step + step // 2
    series = [[], [0] * 30, [tolerable], [tolerable + 1], [20000] * 40, [-20000] * 40]
    for swing in (3, 10, 40, 150, 600, 2000, 5000) * 2:
        series.append([rng.randint(-swing, swing) for _ in range(rng.randint(20, 120))])
    return [" ".join(map(str, samples)).encode() for samples in series]
