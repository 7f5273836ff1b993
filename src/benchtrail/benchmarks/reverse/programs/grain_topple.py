"""Drops grains on a directed graph whose overloaded nodes topple onto their neighbours."""

from random import Random
from typing import Any

TIER = "medium"
TOPIC = "graph"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_NODES": rng.randint(6, 12),
        "ED_MAX_ARCS": rng.randint(18, 32),
        "ED_SHARE": rng.randint(2, 5),
        "ED_MARGIN": rng.randint(5, 20),
        "ED_RHYTHM": rng.randint(3, 7),
        "ED_PATIENCE": rng.randint(15, 46),
        "ED_RESTLESS": rng.choice(["restless", "sliding", "unstable", "moving"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    nodes, most = ed["ED_NODES"], ed["ED_MAX_ARCS"]
    cases = [
        "",
        f"0*3 {nodes}*1\n",
        f"1*40 0>{nodes}\n",
        "2*9 1-2\n",
        "0>1 " * (most + 1),
        "1*127 1*128 1*\n",
    ]
    # Two nodes that feed each other stay restless. In a fan, the receivers tie for the heaviest load.
    cases.append("0>1 1>0 " + "0*127 " * 11)
    for hub in (0, nodes - 1):
        fan = "".join(f"{hub}>{node} {node}>{hub} " for node in range(1, 5))
        cases.append(fan + f"{hub}*100 " * 6)
    for count in [most, *(rng.randint(3, most) for _ in range(19))]:
        arcs = [f"{rng.randrange(nodes)}>{rng.randrange(nodes)}" for _ in range(count)]
        drops = [f"{rng.randrange(nodes)}*{rng.randrange(150)}" for _ in range(rng.randint(2, 14))]
        cases.append(" ".join(arcs) + "\n" + " ".join(drops) + "\n")
    return [case.encode() for case in dict.fromkeys(cases)]
