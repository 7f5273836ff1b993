"""Reads sections that inherit settings, with appends, defaults, locks and late expansion."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_NAME": rng.randint(8, 15),
        "ED_VALUE": rng.randint(40, 90),
        "ED_SECTIONS": rng.randint(6, 11),
        "ED_SETTINGS": rng.randint(20, 40),
        "ED_BUDGET": rng.randint(12, 27),
        "ED_ROOT": rng.choice(["base", "global", "common", "top", "all", "shared"]),
        "ED_INHERITS": rng.choice(b":<^/"),
        "ED_SIGIL": rng.choice(b"$%@&"),
        "ED_LINE_ENDS": rng.choice("#;|`") + "\n",
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    spelling = str.maketrans(":$#", chr(ed["ED_INHERITS"]) + chr(ed["ED_SIGIL"]) + ed["ED_LINE_ENDS"][0])
    keys = ["host", "Port", "dir", "k9", "mode"]

    def document() -> str:
        lines, names = [], [ed["ED_ROOT"]]
        for _ in range(rng.randint(2, 4)):
            for index in rng.choices(range(5), k=rng.randint(1, 4)):
                value = rng.choice(["x y", "$$5", "on # note", f"${[*keys, 'gone'][index + 1]}/v", "", "42"])
                lines.append(f"{keys[index]}{rng.choice(['=', ' = ', ' += ', '?=', ' !='])}{value}")
            name = rng.choice(["dev", "live", "Test", "eu"])
            lines += ["", rng.choice([f"[{name}]", f" [ {name} : {rng.choice(names)} ]"])]
            names.append(name)
        return "\n".join(lines)

    cases = ["", "a=1\n=2", "\n\n[x", "a=1\n\n\n[x:nowhere]", "# c\nkey value", "a=$a", "a=b$", "a+1"]
    cases += ["a=1\n[x]\na+=2\nb?=3\nb?=4\n[y:x]\na+=5\nc!=6\nc=7\n[x]\nd=$a$$\nb=8"]
    cases.append(f"a=1\n[x]\nb=2\n[{ed['ED_ROOT']}]\nc=3\nd+=4")
    for extra in (0, 1):
        name = "n" * (ed["ED_NAME"] + extra)
        cases.append(f"[{name}]\n{name}=${name[1:]}")
        cases.append("a=vvv\na+=" + "w" * (ed["ED_VALUE"] + extra - 3))
        cases.append("a=1\n" + "".join(f"[s{i}]\n" for i in range(ed["ED_SECTIONS"] + extra - 1)))
        cases.append("".join(f"k{i}={i}\n" for i in range(ed["ED_SETTINGS"] + extra)))
        cases.append("b=$c\na=" + "$b" * 6 + "$c" * (ed["ED_BUDGET"] + extra - 12))
    cases += [document() for _ in range(12)]
    return [case.translate(spelling).encode() for case in cases]
