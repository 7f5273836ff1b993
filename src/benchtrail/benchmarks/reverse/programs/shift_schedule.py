"""Parses three fields of lists, ranges and steps, and prints the next times they allow."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "parser"


def constants(rng: Random) -> dict[str, Any]:
    sizes = [rng.randint(40, 62), rng.randint(16, 30), rng.randint(6, 12)]
    return {
        "ED_SIZES": sizes,
        "ED_START": [rng.randrange(size - 2) for size in sizes],
        "ED_EXCEPT": rng.choice(b"!~^#"),
        "ED_SHOWN": rng.randint(10, 24),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    minutes, hours, days = ed["ED_SIZES"]

    def field(size: int) -> str:
        first, last, step = rng.randrange(size), rng.randrange(size), rng.randint(size // 4, size - 1)
        forms = [f"{first}", f"{first},{last}", f"{first}-{last}/{step}", f"*/{step}", f"*/{step},{last},!0"]
        return rng.choice(forms)

    cases = ["", "* * *", "1,x", "1 */0 1", "3,!3 1 1", "1 2;3", "1 2 3-", "5 5 *", "5 * 5", "7 3 *,!2-4"]
    cases += [f"{minutes} 0 0", f"0 {hours} 0", f"0 0 {days}", f"{minutes - 1} {hours - 1} {days - 1}"]
    cases += [f"{minutes - 3}-2 4-4 1-3,2", "2 2 4-1", "1-3,2-6 0 0"]
    cases += [form.format(step) for form in ("*/{} 1 1", "1 */{} 1", "1 1 */{}") for step in (2, 3, 5)]
    cases += [" ".join(field(size) for size in ed["ED_SIZES"]) + "\n" for _ in range(12)]
    return [case.replace("!", chr(ed["ED_EXCEPT"])).encode() for case in cases]
