"""Drags a weight on a slack rope behind a point that jumps across a plane."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "floating-point"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_SAG": rng.randint(5, 95) / 100,
        "ED_START": [float(rng.randint(2, 30)) for _ in range(2)],
        "ED_ROPE": float(rng.randint(8, 24)),
        "ED_STRETCH": rng.randint(11, 90) / 1000,
        "ED_SNAP": rng.choice(["snap", "torn", "broken", "lost"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    x, y = map(int, ed["ED_START"])
    rope = int(ed["ED_ROPE"])
    cases = ["", "(1,2) (3\n"]
    cases += [f"({x + gap},{y})\n" for gap in (0, rope, rope - 1, 8 * rope, 8 * rope + 1)]
    for _ in range(15):
        reach = rope * rng.randint(2, 5)
        stops = [(rng.randint(-reach, reach), rng.randint(-reach, reach)) for _ in range(rng.randint(2, 16))]
        cases.append(" ".join(f"({x + dx},{y + dy})" for dx, dy in stops) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
