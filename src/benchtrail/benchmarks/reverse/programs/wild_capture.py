"""Matches words against a pattern with lazy and greedy runs, sets and a back reference."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "text"

_ROLES = ("ED_LAZY", "ED_GREEDY", "ED_DIGIT", "ED_AGAIN", "ED_NOT")


def constants(rng: Random) -> dict[str, Any]:
    return dict(zip(_ROLES, rng.sample(b"*%#&@!~^+=$?", 5), strict=True)) | {"ED_BUDGET": rng.randint(150, 900)}


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    spelling = str.maketrans("%*#&!", "".join(chr(ed[role]) for role in _ROLES))
    fits = {
        "a": ["a", "A"],
        "c": ["c"],
        "#": ["0", "9"],
        "[bc]": ["b", "c"],
        "[!ab]": ["c", "7", "!"],
        "%": ["", "ab", "c1a"],
        "*": ["", "b", "aca"],
        "*-&": ["ab-ab", "-", "c-c"],
    }
    cases = ["", "abc", "&a &a a", "a[bc ab a[bc", "*%*%*z " + "a" * 30, "%x*y& axbyb axbya", "[ab] [ ] a"]
    cases += ["[!a] ! ] b a", "a[!b] a ac", "%& abab aba", "[]a a ]a"]
    cases.append("*a%a*a%z " + " ".join("".join(rng.choices("aab", k=length)) for length in range(20, 60, 3)))
    for _ in range(14):
        pieces = rng.choices(list(fits), k=rng.randint(2, 5))
        words = ["".join(rng.choice(fits[piece]) for piece in pieces) for _ in range(4)]
        words += [words[0][1:], words[1] + "b", words[2][::-1]]
        cases.append("".join(pieces) + "\n" + " ".join(words))
    return [case.translate(spelling).encode() for case in cases]
