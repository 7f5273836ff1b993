"""The receiving end of a link: a handshake, a wrapping reorder window, delayed replies and timeouts."""

from random import Random
from string import ascii_lowercase
from typing import Any

TIER = "hard"
TOPIC = "state-machine"

_SYNONYMS = [
    ["idle", "wait", "tick", "pause"],
    ["hello", "dial", "ring", "syn"],
    ["yes", "agree", "proof", "echo"],
    ["bye", "end", "fin", "last"],
    ["put", "data", "seg", "send"],
]


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_VERBS": [rng.choice(choices) for choices in _SYNONYMS],
        "ED_MODULUS": rng.randint(50, 120),
        "ED_WINDOW": rng.randint(5, 10),
        "ED_STRIKES": rng.randint(4, 8),
        "ED_COOKIE_FACTOR": rng.randint(3, 45),
        "ED_COOKIE_SALT": rng.randint(1, 45),
        "ED_BATCH": rng.randint(2, 4),
        "ED_LONG_WAIT": rng.randint(25, 45),
        "ED_SHORT_WAIT": rng.randint(6, 15),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    wait, hello, confirm, finish, data = ed["ED_VERBS"]
    modulus, window = ed["ED_MODULUS"], ed["ED_WINDOW"]

    def start(first: int) -> str:
        cookie = (first * ed["ED_COOKIE_FACTOR"] + ed["ED_COOKIE_SALT"]) % modulus
        return f"{hello} {first}\n{confirm} {cookie}\n"

    def send(*sequences: int) -> str:
        return "".join(f"{data} {n % modulus} {ascii_lowercase[n % 26]}\n" for n in sequences)

    cases = ["", f"{hello} 3 {data} 3 x", start(0) + f"{wait} -1", start(modulus - 1) + f"{wait} {modulus}"]
    cases += [start(5) + "what 1 x", start(6) + f"{data} 6", start(7) + send(9, 9) + f"{data} 9 Z"]
    cases.append(start(20) + send(20 - window, 19 - window, 19 + window, 20 + window, *range(20, 22 + window)))
    cases += [
        start(1) + send(*[30] * (ed["ED_STRIKES"] + 1)),
        start(2) + start(2),
        f"{confirm} 0 {hello} 4 {confirm} 49",
    ]
    cases += [start(8) + send(8) + f"{finish} 9", start(9) + f"{finish} 12\n" + send(10, 12, 9, 11)]
    cases.append(start(modulus - 2) + send(*range(modulus - 2, modulus + 9)) + f"{finish} 11 {hello} 1")
    for extra in (0, 1):
        cases.append(start(3) + send(3) + f"{wait} 4 {wait} {ed['ED_LONG_WAIT'] + extra - 4}")
        cases.append(f"{wait} 2 {hello} 4 {wait} {ed['ED_SHORT_WAIT'] + extra}")
    for _ in range(12):
        first, count = rng.randrange(modulus), rng.randint(6, 25)
        order = sorted(range(first, first + count), key=lambda n: n + rng.uniform(0, window))
        events = "".join(send(n) + rng.choice(["", "", "", f"{wait} 3\n", send(n - 2)]) for n in order)
        cases.append(start(first) + events + f"{finish} {(first + count + rng.randint(0, 1)) % modulus}")
    return [case.encode() for case in cases]
