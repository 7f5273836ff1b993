"""A concatenative language on a ring of values, with definitions, repeats and guards."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "interpreter"


def constants(rng: Random) -> dict[str, Any]:
    names = [
        "mix",
        "fold",
        "echo",
        "roll",
        "test",
        "part",
        "say",
        "meld",
        "twin",
        "lift",
        "rank",
        "cut",
        "tell",
        "bend",
    ]
    return {
        "ED_RING": rng.randint(5, 11),
        "ED_MAX_TOKENS": rng.randint(100, 160),
        "ED_MAX_WORDS": rng.randint(4, 8),
        "ED_BUILTINS": rng.sample(names, 7),
        "ED_BUDGET": rng.randint(400, 900),
        "ED_MODULUS": rng.randint(5000, 90000),
        "ED_FLOOR": rng.randint(2, 99),
        "ED_WEIGHT": rng.randint(2, 9),
        "ED_RADIX": rng.randint(3, 16),
        "ED_DEPTH": rng.randint(5, 9),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    builtins, most = ed["ED_BUILTINS"], ed["ED_MAX_TOKENS"]

    def phrase(length: int, defined: list[str]) -> str:
        tokens = [
            rng.choice(["", "", "", "", "*", "?"]) + rng.choice(builtins + defined)
            if rng.random() < 0.55
            else str(rng.randint(-30, 200))
            for _ in range(length)
        ]
        return " ".join(tokens)

    cases = ["", "1 2 oops 3", "4 :a 5", "6 ; 7", ":a 1 a ; a", ":a a a a a 2 ; a", "0 ?7 1 ?8 -1 ?9"]
    cases += [f"5 5 {builtins[4]} 4 5 {builtins[4]}", "3 " * most, "3 " * (most + 1)]
    cases += [":a 1 ; " * count + "a" for count in (ed["ED_MAX_WORDS"], ed["ED_MAX_WORDS"] + 1)]
    for _ in range(18):
        defined: list[str] = []
        lines = []
        for name in rng.choices("pqr", k=rng.randint(0, 4)):
            lines.append(f":{name} {phrase(rng.randint(2, 7), defined)} ;\n")
            defined.append(name)
        cases.append("".join(lines) + phrase(rng.randint(10, 55), defined) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
