"""Finds the norm and order of elements of a quadratic ring modulo a prime."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "number-theory"


def constants(rng: Random) -> dict[str, Any]:
    prime = rng.choice([29, 41, 43, 59, 67, 71, 79, 83, 89, 101, 103, 109, 113, 127, 131, 139])
    linear = rng.randint(2, prime - 2)
    # The polynomial has no root, so every element but zero has an order.
    rootless = [c for c in range(2, prime) if all((x * x - linear * x - c) % prime for x in range(prime))]
    return {
        "ED_PRIME": prime,
        "ED_CONSTANT": rng.choice(rootless),
        "ED_LINEAR": linear,
        "ED_START": rng.sample(range(2, prime), 2),
        "ED_SINGULAR": rng.choice(["singular", "nothing", "void", "no inverse"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    prime = ed["ED_PRIME"]
    cases = ["", f"2+1w^0\n{prime}-{prime}w^2\n", "1+0w^-1\n-1+0w^3\n0+1w^-1\n0+1w^1\n4+2w\n"]
    cases.append("".join(f"1{surd:+}w^1\n" for surd in range(min(prime, 40))))
    for _ in range(18):
        terms = [[rng.randint(-300, 300) for _ in range(3)] for _ in range(rng.randint(1, 14))]
        cases.append("".join(f"{plain}{surd:+}w^{exponent}\n" for plain, surd, exponent in terms))
    return [case.encode() for case in dict.fromkeys(cases)]
