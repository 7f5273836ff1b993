"""Splits delimited records with nesting brackets, escapes, trimming and ditto marks."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    opening, closing = rng.choice([b"()", b"[]", b"{}", b"<>"])
    return {
        "ED_SEPARATOR": rng.choice(b",;:|/#+\t"),
        "ED_OPEN": opening,
        "ED_CLOSE": closing,
        "ED_ESCAPE": rng.choice(b"\\^%$!`"),
        "ED_DITTO": rng.choice(b'"=~*&@'),
        "ED_COLUMNS": rng.randint(6, 21),
        "ED_WIDTH": rng.randint(24, 120),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    marks = "".join(chr(ed[f"ED_{name}"]) for name in ("SEPARATOR", "OPEN", "CLOSE", "ESCAPE", "DITTO"))
    spelling = str.maketrans(",()^=", marks)

    def field() -> str:
        parts = ["a", "bc", "7", " ", " ", "( x,y )", "(p(q)\n)", "^,", "^)", "^ ", "=", "()"]
        return rng.choice(["=", "", "".join(rng.choices(parts, k=3)), "".join(rng.choices(parts, k=2))])

    def record(count: int) -> str:
        return ",".join(field() for _ in range(count))

    cases = ["", "a,b)", "a\nb,c^", "a,(b(c)", "one,two\n=x,=\n = ,x=", "  a b  , z,(  ) "]
    cases += ["w" * (ed["ED_WIDTH"] + extra) for extra in (0, 1)]
    cases += [record(ed["ED_COLUMNS"] + extra) for extra in (0, 1)]
    cases += ["\n".join(record(rng.randint(2, 5)) for _ in range(rng.randint(2, 6))) for _ in range(12)]
    return [case.translate(spelling).encode() for case in cases]
