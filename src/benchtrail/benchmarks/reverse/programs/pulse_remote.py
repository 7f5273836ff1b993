"""Decodes a remote control's frames from pairs of mark and space timings."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "codec"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MARKS": [rng.randint(low, low + 200) for low in (400, 400, 8000, 6000)],
        "ED_SPACES": [rng.randint(low, low + 200) for low in (400, 1400, 4200, 2200)],
        "ED_JITTER": rng.randint(20, 90),
        "ED_FACTOR": rng.choice([3, 5, 7, 9, 11, 13]),
        "ED_DELAY": rng.randint(2, 4),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    def pulse(symbol: int, mark_off: int = 0, space_off: int = 0) -> str:
        return f"{ed['ED_MARKS'][symbol] + mark_off} {ed['ED_SPACES'][symbol] + space_off}\n"

    def frame(bits: int = 16, damage: int = 0) -> str:
        device, key = rng.randrange(32), rng.randrange(128)
        word = (device | key << 5 | (device * ed["ED_FACTOR"] + (key ^ key >> 4)) << 12) ^ damage
        return pulse(2) + "".join(pulse(word >> i & 1, rng.randint(-20, 20)) for i in range(bits))

    cases = ["", frame(15), frame(15) + frame(), frame(3) + pulse(3) + pulse(0) * 16, pulse(1) * 20 + frame()]
    cases += [frame() + "9 9 " + pulse(3) * 6, frame(damage=4096) + pulse(3) * 6, pulse(3) * 6 + "1 2"]
    for symbol in range(4):
        mark, space = (ed["ED_JITTER"] + ed[table][symbol] // 16 for table in ("ED_MARKS", "ED_SPACES"))
        offsets = [
            (mark, space),
            (-mark, -space),
            (mark + 1, 0),
            (-mark - 1, 0),
            (0, space + 1),
            (0, -space - 1),
        ]
        cases.append("".join(pulse(symbol, *offset) for offset in offsets))
    cases += ["".join(frame() + pulse(3) * rng.randint(0, 7) for _ in range(3)) for _ in range(10)]
    return [case.encode() for case in cases]
