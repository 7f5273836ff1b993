"""Locates and repairs one wrong number in a block from three sums modulo a prime."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "checksum"


def constants(rng: Random) -> dict[str, Any]:
    prime = rng.choice([211, 307, 401, 503, 601, 701, 809, 907, 1009])
    roots = [root for root in range(2, 100) if all(pow(root, power, prime) != 1 for power in range(1, 40))]
    return {
        "ED_PRIME": prime,
        "ED_ROOT": rng.choice(roots),
        "ED_LONGEST": rng.randint(14, 30),
        "ED_SALTS": rng.sample(range(1, prime), 3),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    prime, longest = ed["ED_PRIME"], ed["ED_LONGEST"]

    def block(length: int, *faults: int, bad_check: int | None = None) -> str:
        numbers = [rng.randrange(prime) for _ in range(length)]
        checks = [
            salt + (which == bad_check) + sum(n * ed["ED_ROOT"] ** (which * i) for i, n in enumerate(numbers[::-1]))
            for which, salt in enumerate(ed["ED_SALTS"])
        ]
        for fault in faults:
            numbers[fault] += rng.randrange(1, prime)
        return f"{length}: " + " ".join(str(number % prime) for number in numbers + checks) + "\n"

    cases = ["", block(1), block(longest, 0), block(longest + 1), block(2, 1) + "0: 1 2 3"]
    cases += [block(3, 1) + f"2: {number} 5 6 7 8" for number in (-1, 0, prime - 1, prime, "x")]
    cases += [block(4, 0) + "1: 4 5 6", "".join(block(5, bad_check=which) for which in range(3))]
    cases += ["".join(block(6, 1, 4) for _ in range(count)) for count in (1, 4, 5)]
    for length in range(3, 13):
        cases.append("".join(block(length, *rng.sample(range(length), count)) for count in (1, 0, 1, 2, 1)))
    return [case.encode() for case in cases]
