"""Keeps a forest of hash trees over appended words, and makes and checks inclusion proofs."""

from random import Random
from string import ascii_lowercase
from typing import Any

TIER = "hard"
TOPIC = "checksum"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_LEVEL_KEYS": [rng.getrandbits(32) for _ in range(3)],
        "ED_MULTIPLIER": rng.getrandbits(32) | 0x80000001,
        "ED_FOLD": rng.randint(11, 19),
        "ED_LEAF_SEED": rng.getrandbits(32),
        "ED_CAPACITY": rng.randint(40, 90),
        "ED_CHECKPOINT": rng.randint(5, 12),
        "ED_UNDO": rng.randint(3, 9),
        "ED_COMMANDS": "".join(rng.sample("+?!<@#=*", 4)),
    }


def _leaf(word: str, ed: dict[str, Any]) -> int:
    value: int = ed["ED_LEAF_SEED"]
    for byte in word.encode():
        value = (value + byte) * ed["ED_MULTIPLIER"] % 2**32
        value ^= value >> ed["ED_FOLD"]
    return value


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    append, prove, verify, rewind = ed["ED_COMMANDS"]

    def grow(count: int) -> str:
        return "".join(f"{append}{''.join(rng.choices(ascii_lowercase, k=rng.randint(1, 7)))}\n" for _ in range(count))

    cases = ["", grow(2) + append, grow(ed["ED_CAPACITY"]), grow(ed["ED_CAPACITY"] + 1), grow(1) + prove]
    cases += [grow(5) + f"{prove}{index}" for index in (0, 4, 5, -5, -6)]
    cases += [grow(3) + "z1", grow(4) + f"{verify}1", grow(4) + f"{verify}1 word 1f"]
    cases += [grow(14) + f"{rewind}-{ed['ED_UNDO'] + extra}\n" + grow(3) for extra in (0, 1)]
    pair = f"{append}ash {append}elm {verify}-2 ash {_leaf('elm', ed):x} {verify}-1 elm {_leaf('ash', ed):x}"
    cases += [grow(before) + pair for before in (0, 4, 8)]
    cases.append(grow(6) + f"{append}yew {verify}6 yew {verify}6 fir")
    for count in rng.sample(range(9, 32), 10):
        proofs = " ".join(f"{prove}{rng.randrange(count)}" for _ in range(3))
        siblings = " ".join(f"{rng.getrandbits(32):x}" for _ in range(count.bit_length() - 1))
        cases.append(grow(count) + f"{proofs} {verify}{rng.randrange(8)} oak {siblings} {rewind}-2")
    return [case.encode() for case in cases]
