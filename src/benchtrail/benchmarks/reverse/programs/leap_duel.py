"""Plays a game of cloning and leaping stones on bitboards, answering each move by a short search."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "bits"


def constants(rng: Random) -> dict[str, Any]:
    width = rng.randint(5, 8)
    squares = 5 * width
    return {
        "ED_WIDTH": width,
        "ED_ROCKS": sum(1 << index for index in rng.sample(range(width + 1, squares - width - 1), 3)),
        "ED_PRIZES": rng.getrandbits(squares) & ~1 | 2,
        "ED_STONE": rng.randint(2, 7),
        "ED_PRIZE": rng.randint(2, 7),
        "ED_PASS": rng.choice(["pass", "stuck", "yours", "no move"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    files = "abcdefghi"[: ed["ED_WIDTH"] + 1]
    squares = [f"{file}{rank}" for file in files[:-1] for rank in range(1, 6)]
    cases = ["", f"b1 {files[-1]}1\n", "a2 a6\n", "a0\n", "c1 e\n", "b1\n", "a3 a5\n"]
    for _ in range(22):
        cases.append(" ".join(rng.choices(squares, k=rng.choice([25, 60, 150, 400]))) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
