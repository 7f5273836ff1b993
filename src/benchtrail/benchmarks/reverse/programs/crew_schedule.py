"""Schedules dependent tasks on unequal workers by critical path, or names a cycle."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "graph"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MAX_TASKS": rng.randint(16, 24),
        "ED_SPEEDS": rng.sample([7, 9, 11, 13, 17], 3),
        "ED_FAN_BONUS": rng.randint(1, 6),
        "ED_HANDOVER": rng.randint(2, 9),
        "ED_SHIFT": rng.randint(24, 48),
        "ED_OVERNIGHT": rng.randint(3, 16),
        "ED_STAMINA": rng.randint(2, 5),
        "ED_TITLE": rng.choice(["hand", "crew", "desk", "bench", "unit"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    most = ed["ED_MAX_TASKS"]
    letters = [chr(ord("a") + index) for index in range(most + 1)]

    def project(count: int, heaviest: int) -> str:
        order = rng.sample(letters[:count], count)
        needs = {task: rng.sample(order[:at], min(at, rng.randint(0, 3))) for at, task in enumerate(order)}
        return " ".join(f"{rng.randint(1, heaviest)}{''.join(needs[task])};" for task in letters[:count]) + "\n"

    cases = [
        "",
        "1; 0;",
        "4b; 5c;",
        "3; 4d; 2b; 7ca;",
        "5a;",
        "3; 4c; 2b;",
        f"2; 2; 2{letters[most]};",
        "1; " * (most + 1),
    ]
    cases += ["1b; 1;", "4; " * most, project(most, 30), project(most, 3)]
    cases += [project(rng.randint(4, most), rng.choice([4, 12, 40])) for _ in range(20)]
    return [case.encode() for case in dict.fromkeys(cases)]
