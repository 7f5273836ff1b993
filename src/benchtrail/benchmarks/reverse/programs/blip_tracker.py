"""Follows moving blips across radar sweeps with gated, smoothed tracks."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "floating-point"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MAX_TRACKS": rng.randint(4, 6),
        "ED_MAX_BLIPS": rng.randint(8, 12),
        "ED_FIRST_LABEL": rng.randint(10, 900),
        "ED_ASPECT": rng.randint(50, 190) / 100,
        "ED_FENCE": float(rng.randint(60, 120)),
        "ED_REBOUND": rng.randint(30, 95) / 100,
        "ED_TRUST": rng.randint(20, 45) / 100,
        "ED_MARGIN": rng.randint(50, 120) / 10,
        "ED_WIDENING": rng.randint(110, 160) / 100,
        "ED_PATIENCE": rng.randint(3, 5),
        "ED_FADED": rng.choice(["faded", "lost at", "ends", "last seen"]),
        "ED_GATE": float(rng.randint(10, 20)),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    fence, gate, most = 2 * int(ed["ED_FENCE"]), 2 * int(ed["ED_GATE"]), ed["ED_MAX_BLIPS"]

    def sweeps(count: int) -> str:
        craft = [
            [rng.randint(-fence, fence), rng.randint(-200, 200), rng.randint(-9, 9), rng.randint(-9, 9)]
            for _ in range(count)
        ]
        text = ""
        for time in range(rng.randint(4, 18)):
            seen = [one for one in rng.sample(craft, count) if rng.random() < 0.8]
            for x, y, dx, dy in seen:
                text += f"@{x + dx * time + rng.randint(-3, 3)},{y + dy * time + rng.randint(-3, 3)}"
            text += "\n"
        return text

    cases = [
        "",
        "@1,2\n@3\n",
        "\n\n#1,2\n",
        "@7,7" * most + "\n",
        "@7,7" * (most + 1),
        "@5,5\n" * 14 + "\n" * 7,
    ]
    cases += [f"@0,4\n@{gap},4\n" for gap in (gate, gate - 1)]
    cases += [f"@{x},0\n" * 3 for x in (fence, fence - 1)]
    cases.append("".join(f"@{fence - 30 + 8 * time},{time}\n" for time in range(9)))
    cases += [sweeps(rng.randint(1, 7)) for _ in range(17)]
    return [case.encode() for case in dict.fromkeys(cases)]
