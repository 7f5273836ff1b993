"""Reads ranges of grid cells such as `AB3:C7`, and prints their size and first address."""

from random import Random
from string import ascii_uppercase
from typing import Any

TIER = "easy"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_LETTERS": rng.randint(12, 24),
        "ED_ROWS": rng.randint(100, 999),
        "ED_BASE": rng.randint(4096, 65535),
        "ED_CELL": rng.randint(3, 24),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    count, rows = ed["ED_LETTERS"], ed["ED_ROWS"]

    def cell() -> str:
        return "".join(rng.choices(ascii_uppercase[:count], k=rng.randint(1, 3))) + str(rng.randint(1, rows))

    corners = ["A1", "A0", f"B{rows}", f"B{rows + 1}", "C-4", "AZ3"]
    corners += [f"{letter}2" for letter in ascii_uppercase[count - 1 : count + 1]]
    cases = [f"{corner}:{cell()}\n{cell()}:{corner}\n" for corner in corners]
    cases += [f"{cell()}:{cell()} {broken}" for broken in ("a1:b2", "ABCD1:A1", "A1-B2", "A1:B")]
    cases += [" ".join(f"{cell()}:{cell()}" for _ in range(ranges)) for ranges in range(9)]
    return [case.encode() for case in cases]
