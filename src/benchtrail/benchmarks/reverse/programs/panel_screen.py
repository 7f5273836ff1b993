"""Emulates a small character display with control sequences, a scroll region and reverse video."""

from random import Random
from string import ascii_lowercase, ascii_uppercase
from typing import Any

TIER = "hard"
TOPIC = "state-machine"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_ROWS": rng.randint(5, 8),
        "ED_COLUMNS": rng.randint(12, 22),
        "ED_COMMANDS": "".join(rng.sample(ascii_uppercase, 9)),
        "ED_BLANK": rng.choice(b"._-'"),
        "ED_HANG": rng.randint(1, 4),
        "ED_REVERSE": rng.randint(2, 40),
        "ED_INTRODUCER": rng.randint(14, 30),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    rows, columns = ed["ED_ROWS"], ed["ED_COLUMNS"]
    # Commands are spelled by their initials here, with G for the region and A for "again".
    spelling = str.maketrans("^PUREDGVSA", chr(ed["ED_INTRODUCER"]) + ed["ED_COMMANDS"])

    def text(length: int) -> str:
        return "".join(rng.choices(ascii_lowercase, k=length))

    def action() -> str:
        small = rng.randint(0, 5)
        place = f"^{rng.randint(0, rows)};{rng.randint(0, columns)}P"
        others = [f"^{small}{letter}" for letter in "UREDVA"] + [
            f"^{ed['ED_REVERSE']}V",
            "^S",
            "\r",
            "\n",
            "\b",
        ]
        return rng.choice([place, place, *others]) + text(rng.randint(0, 6))

    full = "\r\n".join(text(columns) for _ in range(rows))
    cases = [
        "",
        "ab^12",
        "^3;4",
        "^1;2;x^zq\x01",
        "^3Aa^A^112A",
        "\b\bab\b\b\bc",
        "^99;99Px^Py^99Rz",
        "a\n\n^Ub^9Uc",
    ]
    cases.append(full + "".join(f"^{mode + 1};6P^{mode}E" for mode in range(4)))
    cases.append(full + "^1;3P^D^2;3P^4D^3;5P^50D")
    cases += [full + f"^1;3G{text(columns * 4)}^{rows};1Px\n\ny", full + f"^2;{rows - 1}Ga" + "\nb" * rows]
    cases += [f"a^2;2Gb^1;{rows}Gc^3;1Gd", f"a^{ed['ED_REVERSE']}Vb^Vc^3;3P^Sd^Se", text(rows * columns + 30)]
    cases += [text(columns * 3) + "".join(action() for _ in range(rng.randint(6, 25))) for _ in range(14)]
    return [case.translate(spelling).encode() for case in cases]
