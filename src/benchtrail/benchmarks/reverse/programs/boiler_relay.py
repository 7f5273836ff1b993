"""Switches a heater on smoothed readings, with hysteresis, a rest time and a trip."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "state-machine"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_LOW": rng.randint(150, 190),
        "ED_HIGH": rng.randint(220, 260),
        "ED_AMBIENT": rng.randint(195, 215),
        "ED_LONGEST_BURN": rng.randint(7, 12),
        "ED_REST": rng.randint(2, 6),
        "ED_SPIKE": rng.randint(200, 400),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    low, high, spike = ed["ED_LOW"], ed["ED_HIGH"], ed["ED_AMBIENT"] + ed["ED_SPIKE"]
    series = [[], [spike], [spike + 1], [low] * 8, [low - 1] * 40, [-40, -90, 5]]
    series += [[low - 40] + [level] * 6 for level in (high, high + 1, high + 2)]
    series += [[rng.randint(low - 60, high + 30) for _ in range(rng.randint(5, 60))] for _ in range(12)]
    return [" ".join(map(str, readings)).encode() for readings in series]
