"""Breaks a paragraph into lines at the least cost, then spreads the spaces in each."""

from random import Random
from string import ascii_lowercase
from typing import Any

TIER = "medium"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MOST": rng.randint(30, 45),
        "ED_STOPS": "".join(rng.sample(".!?:;", 3)),
        "ED_INDENT": rng.randint(2, 5),
        "ED_OVERFULL": rng.randint(150, 900),
        "ED_WIDOW": rng.randint(10, 60),
        "ED_DANGLING": rng.randint(3, 15),
        "ED_NARROWEST": rng.randint(8, 12),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    def text(count: int) -> str:
        stems = ("".join(rng.choices(ascii_lowercase, k=rng.randint(1, 8))) for _ in range(count))
        return " ".join(stem + rng.choice([""] * 12 + list(".!?:;,")) for stem in stems)

    narrowest = ed["ED_NARROWEST"]
    cases = ["", "30", f"20 {text(1)}", f"{narrowest} {text(9)}", f"{narrowest - 1} {text(9)}"]
    cases += [f"40 {text(ed['ED_MOST'] + 2)}", f"14 {text(3)} {'m' * 30} {text(3)}", "20 one \0 two"]
    cases += [f"{narrowest} {'ab ' * 14}", f"16 {'abc ' * 17}", f"{narrowest} {'a ' * 23}"]
    cases += [f"{rng.randint(13, 40)}\n{text(rng.randint(8, 29))}" for _ in range(16)]
    return [case.encode() for case in cases]
