"""Resolves a series of paths against a moving directory, with aliases and a sealed folder."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "parser"

_WORDS = ["usr", "opt", "lib", "tmp", "var", "log", "etc", "bin", "www", "doc", "net", "run", "src", "mnt"]


def constants(rng: Random) -> dict[str, Any]:
    first, second, third, sealed, *plain = rng.sample(_WORDS, 8)
    return {
        "ED_ALIASES": [first, second, third],
        "ED_TARGETS": [f"/{plain[0]}/{plain[1]}", f"../{plain[2]}", f"{first}/{plain[3]}"],
        "ED_SEALED": sealed,
        "ED_DEPTH": rng.randint(6, 12),
        "ED_NAME": rng.randint(8, 20),
        "ED_HOPS": rng.randint(3, 8),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    sealed = ed["ED_SEALED"]

    def path() -> str:
        parts = rng.choices([*_WORDS, ".", "..", "..", "...", "", ".a"], k=rng.randint(1, 4))
        return rng.choice(["", "", "/"]) + "/".join(parts)

    cases = [
        "",
        "..",
        "a/b/c ... .. .",
        f"/{sealed} x /a/{sealed}/x /{sealed}/y",
        "a/b/c /a/x/c ... x/c /a/x/c/d",
    ]
    cases += ["/a " + " ".join(ed["ED_ALIASES"])]
    for extra in (0, 1):
        cases += ["d/" * (ed["ED_DEPTH"] + extra), "n" * (ed["ED_NAME"] + extra)]
        cases.append(f"{ed['ED_ALIASES'][0]}/" * (ed["ED_HOPS"] + extra))
    cases += ["\n".join(path() for _ in range(rng.randint(3, 12))) for _ in range(12)]
    return [case.encode() for case in cases]
