"""Turns a light markup of headings, nested lists, inline styles and footnotes into tags."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "text"


def constants(rng: Random) -> dict[str, Any]:
    *styles, verbatim, heading, bullet = rng.sample("*_~^`=#+-%@!|", 6)
    return {
        "ED_STYLE_MARKS": "".join(styles),
        "ED_STYLE_TAGS": rng.sample(["b", "i", "u", "em", "sub", "sup", "del", "ins", "big"], 3),
        "ED_VERBATIM": ord(verbatim),
        "ED_HEADING": heading,
        "ED_BULLET": ord(bullet),
        "ED_NOTES": rng.randint(4, 9),
        "ED_NESTING": rng.randint(3, 6),
        "ED_STEP": rng.randint(2, 4),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    marks = ed["ED_STYLE_MARKS"] + chr(ed["ED_VERBATIM"]) + ed["ED_HEADING"] + chr(ed["ED_BULLET"])
    spelling = str.maketrans("*_~`#-", marks)

    def inline() -> str:
        pieces = ["fern", "a<b", "*bold*", "_low", "~x~", "* ", "`*&*`", "\\*", "{see}", "{ibid}", " ", "_"]
        return "".join(rng.choices(pieces, k=rng.randint(1, 5)))

    def line() -> str:
        item = " " * rng.randint(0, 7) + "- "
        return rng.choice(["", "#" * rng.randint(1, 3) + " " + inline(), inline(), item + inline(), item + "z"])

    cases = [
        "",
        "*a_b~c* d",
        "*a_b~c\n" * 4,
        "a\\\n`b {c\n``{}\\<",
        "#### deep\n-x\n - y\n # z",
        "- a\n" + "     - b\n" * 28,
    ]
    cases += ["".join(f"{{n{i}}}" for i in range(ed["ED_NOTES"] + 1)) + "{n0}{n2}", "{}x{a}{}"]
    cases += ["".join(" " * i * step + "- x\n" for i in range(8)) for step in (1, ed["ED_STEP"])]
    cases += [
        "#a\n##b\n###c\n###d\n##e\n###f\n#g\n###h",
        "- a\nmore\n#b\n- c\n\ntext\ntext\n- d",
        " - a\n- b\n - c",
    ]
    cases += ["\n".join(line() for _ in range(rng.randint(4, 16))) for _ in range(14)]
    return [case.translate(spelling).encode() for case in cases]
