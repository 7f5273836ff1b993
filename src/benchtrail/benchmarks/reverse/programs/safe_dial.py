"""Follows left and right turns of a dial towards a combination, with some slack."""

from random import Random
from typing import Any

TIER = "easy"
TOPIC = "state-machine"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MARKS": rng.randint(60, 99),
        "ED_COMBINATION": rng.sample(range(6, 54), 4),
        "ED_SLACK": rng.randint(1, 4),
        "ED_GREETING": rng.choice(["open", "click", "welcome", "released", "come in"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    marks, slack = ed["ED_MARKS"], ed["ED_SLACK"]

    def attempt(errors: list[int]) -> str:
        position, turns = 0, []
        for stage, error in enumerate(errors):
            target = ed["ED_COMBINATION"][stage] + error
            clicks = (target - position) * (-1) ** stage % marks + marks * (3 - stage)
            turns.append(f"{'RL'[stage % 2]}{clicks}")
            position = target
        return " ".join(turns)

    cases = ["", attempt([slack] * 4), attempt([-slack] * 4) + " R5", "L-7 R-300 x12 R"]
    cases += [attempt([0] * stage + [slack + 1]) for stage in range(4)]
    cases += [attempt([rng.randint(-slack, slack) for _ in range(count)]) for count in range(1, 5)]
    cases += [f"R{ed['ED_COMBINATION'][0]} R{marks * 3}", f"L{marks * 4 - ed['ED_COMBINATION'][0]}"]
    cases += [" ".join(f"{rng.choice('LR')}{rng.randrange(400)}" for _ in range(6)) for _ in range(7)]
    return [case.encode() for case in cases]
