"""Walks a painter over a wrapped grid by a script with counted, nested groups."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "interpreter"


def constants(rng: Random) -> dict[str, Any]:
    forward, turn = rng.sample(b"fgmstvwrlk", 2)
    return {
        "ED_WIDTH": rng.randint(7, 16),
        "ED_HEIGHT": rng.randint(5, 9),
        "ED_SHADES": "." + "".join(rng.sample("#*+o%@x=", 3)),
        "ED_FUEL": rng.randint(400, 1500),
        "ED_TWIST": rng.randint(1, 4),
        "ED_FORWARD": forward,
        "ED_TURN": turn,
        "ED_DEPTH": rng.randint(3, 5),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    forward, turn, depth = chr(ed["ED_FORWARD"]), chr(ed["ED_TURN"]), ed["ED_DEPTH"]

    def script(levels: int) -> str:
        return "".join(
            f"{rng.randint(2, 9)}{script(levels - 1)})"
            if levels and rng.random() < 0.35
            else rng.choice([forward, forward, forward * 3, turn, "?"])
            for _ in range(rng.randint(3, 6))
        )

    cases = [
        "",
        f"{forward}){forward}",
        f"3{forward}",
        f"1{forward})",
        f":{forward})",
        f"999{forward * 3}?)))",
    ]
    cases += ["2" * levels + forward + ")" * levels for levels in (depth, depth + 1)]
    cases += [(script(2) + script(1))[:250] + "\n" for _ in range(18)]
    return [case.encode() for case in dict.fromkeys(cases)]
