"""A 16-bit register machine with shuffled opcodes, a borrow flag, memory and a return stack."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "interpreter"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_CODE_WORDS": rng.randint(40, 70),
        "ED_CELLS": rng.randint(5, 13),
        "ED_CALLS": rng.randint(3, 7),
        "ED_OPCODES": rng.sample(range(16), 12),
        "ED_LOAD_MASK": rng.randrange(0x100, 0xFF00) | 0x18,
        "ED_POINT": rng.randint(3, 9),
        "ED_REGISTERS": rng.sample(range(300, 65000), 4),
        "ED_STEPS": rng.randint(120, 300),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    opcodes, most = ed["ED_OPCODES"], ed["ED_CODE_WORDS"]
    subtract, branch, call, back, emit, divide = (opcodes[index] for index in (2, 7, 8, 9, 10, 11))

    def word(opcode: int, target: int, source: int, immediate: int) -> str:
        return f"{source << 14 | immediate << 6 | target << 4 | opcode:04x} "

    def program(length: int, choices: list[int]) -> str:
        words = []
        for opcode in rng.choices(choices, k=length):
            target = rng.randrange(4)
            source = rng.choice([other for other in range(4) if other != target])
            words.append(word(opcode, target, source, rng.randrange(length if opcode == branch else 256)))
        return "".join(words) + "\n"

    straight = [opcode for opcode in opcodes if opcode not in (branch, call, back)] + [emit]
    cases = [
        "",
        word(subtract, 1, 1, 0) + word(divide, 2, 1, 5),
        word(divide, 3, 3, 9),
        word(branch, 0, 0, 0),
    ]
    cases += [
        word(call, 0, 0, 0) * (ed["ED_CALLS"] + 1),
        word(call, 0, 2, 0) + word(emit, 1, 0, 0) * 3 + word(back, 0, 0, 0),
    ]
    cases += [word(emit, 0, 0, 0) + word(opcode, 1, 2, 3) for opcode in range(16) if opcode not in opcodes]
    cases += [program(length, straight) for length in (most, most + 1, 20, 25, 30, 30, 35)]
    cases += [program(rng.randint(12, most), opcodes + straight) for _ in range(14)]
    return [case.encode() for case in dict.fromkeys(cases)]
