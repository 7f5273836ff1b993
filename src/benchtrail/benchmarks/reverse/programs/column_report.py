"""Lays out a table: aligns amounts, totals them, and shrinks and wraps text columns to fit."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_ROWS": rng.randint(10, 20),
        "ED_COLUMNS": rng.randint(5, 8),
        "ED_DELIMITERS": rng.choice(";:/\t") + "\n",
        "ED_DIGITS": rng.randint(8, 12),
        "ED_GROUP": rng.choice([100, 1000, 10000]),
        "ED_GROUP_MARK": rng.choice(b",._'"),
        "ED_DEBIT": rng.choice(["-", "DR", "<", " d"]),
        "ED_PAGE": rng.randint(36, 55),
        "ED_NARROWEST": rng.randint(5, 9),
        "ED_BAND": rng.randint(3, 5),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    group, page = ed["ED_GROUP"], ed["ED_PAGE"]

    def cell(textual: bool) -> str:
        if textual:
            words = ["oak", "a", "of", "granite", "tin", "weathervane", "rope", "12", "salt"]
            return " ".join(rng.choices(words, k=rng.randint(1, 4)))[:28]
        return rng.choice(["", " ", "-"]) + str(rng.getrandbits(rng.randint(1, 22)))

    def table() -> str:
        kinds = [rng.random() < 0.6 for _ in range(rng.randint(2, 4))]
        rows = [";".join(cell(kind) for kind in kinds) for _ in range(rng.randint(1, 8))]
        return "\n".join([";".join(rng.sample(["item", "qty", "note", "sum", "id"], len(kinds))), *rows])

    cases = [
        "",
        "only",
        f"n\n{group - 1}\n{group}\n0\n-1\n{group * group}",
        "a;b;c\n1\nx;2\n;;-",
        "n" * page + "\n1",
    ]
    cases += ["h" * page + ";t;u\n1;some more words here;and the rest of it", "t\n" + "w" * (page - 1)]
    cases.append("t\n" + "\n".join("w" * ((page - 1) // 3 + step) + " " + "v" * page for step in range(-1, 3)))
    for extra in (0, 1):
        cases.append("n\n" + "7\n" * (ed["ED_ROWS"] + extra - 1))
        cases.append("h\n" + ";".join("5" * (ed["ED_COLUMNS"] + extra)))
        cases.append("n\n" + "9" * (ed["ED_DIGITS"] + extra))
    cases += [table() for _ in range(16)]
    return [case.replace(";", ed["ED_DELIMITERS"][0]).encode() for case in cases]
