"""Keeps score in a racket game with faults, changes of serve, streak bonuses and a cap."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "state-machine"

_TEAMS = ["north", "south", "east", "west", "red", "blue", "gold", "grey", "home", "away", "oak", "elm", "ash"]


def constants(rng: Random) -> dict[str, Any]:
    target = rng.randint(7, 15)
    return {
        "ED_SIDES": rng.sample(_TEAMS, 2),
        "ED_TARGET": target,
        "ED_CAP": target + rng.randint(4, 9),
        "ED_SERVES": rng.randint(2, 5),
        "ED_STREAK": rng.randint(3, 6),
        "ED_HEAD_START": rng.randint(1, 4),
        "ED_GAMES": rng.randint(3, 5),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    cases = ["", "a?" * 100, "b?" * 100, "a?b?" * 40, "b?a?" * 40, "f?" * 60, "ab" * ed["ED_TARGET"] + "a?a?"]
    for _ in range(14):
        cases.append("".join(rng.choices(["a", "b", "a?", "b?", "s", "f", "f", " "], k=rng.randint(20, 220))))
    return [case.encode() for case in cases]
