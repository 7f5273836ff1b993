"""Finds quick, cheap trips over periodic ferries, with changes of company and a closed tide window."""

from random import Random
from typing import Any

TIER = "hard"
TOPIC = "graph"


def constants(rng: Random) -> dict[str, Any]:
    return {
        "ED_MAX_PORTS": rng.randint(7, 12),
        "ED_MAX_FERRIES": rng.randint(24, 40),
        "ED_FARES": rng.sample(range(4, 60), 3),
        "ED_STAGGER": rng.randint(2, 17),
        "ED_TIDE": rng.randint(50, 130),
        "ED_EBB": rng.randint(8, 25),
        "ED_CHANGE": rng.randint(3, 15),
        "ED_HURRY": rng.randint(2, 5),
        "ED_STRANDED": rng.choice(["stranded", "no way", "stay home", "cut off"]),
    }


def inputs(rng: Random, ed: dict[str, Any]) -> list[bytes]:
    names = [
        "ash",
        "bay",
        "cove",
        "dune",
        "elm",
        "fen",
        "gull",
        "holm",
        "isle",
        "jura",
        "kyle",
        "lund",
        "mull",
    ]
    ports, most = ed["ED_MAX_PORTS"], ed["ED_MAX_FERRIES"]

    def line(start: str, end: str, company: int = 0, period: int = 1, duration: int = 5) -> str:
        return f"line {start} {end} {company} every {period} takes {duration}\n"

    def timetable(places: list[str], count: int, longest: int) -> str:
        text = ""
        for _ in range(count):
            start, end = rng.sample(places, 2)
            text += line(start, end, rng.randrange(3), rng.randint(1, longest), rng.randint(0, longest))
        for _ in range(rng.randint(4, 14)):
            text += f"trip {' '.join(rng.sample(places, 2))} at {rng.randrange(900)}\n"
        return text

    cases = [
        "",
        "line ash 3\n",
        "line ash bay 1 every 2\n",
        "trip ash bay at -1\n",
        "trip ash ash at 0\ntrip a b\n",
    ]
    cases += [line("ash", "bay", 3), line("ash", "bay", 2) + "trip ash bay at 7\n" + line("bay", "ash", 0, 0)]
    cases += [line("ash", "bay", 1, 9, -1), line("ash", "bay") * (most + 1)]
    cases.append("".join(f"trip ash {name} at 1\n" for name in names[: ports + 1]))
    # Two ways of the same time and fare, so that only the order of the lines decides.
    diamond = line("ash", "bay") + line("ash", "cove") + line("bay", "dune") + line("cove", "dune")
    cases.append(diamond + line("dune", "elm") + "trip ash elm at 30\n")
    cases += [
        timetable(names[:ports], most, 40),
        timetable(names[:5], most, 2),
        timetable(names[:4], most, 3),
    ]
    for _ in range(14):
        places = rng.sample(names, rng.randint(4, ports))
        cases.append(timetable(places, rng.randint(8, most), rng.choice([4, 30, 70])))
    return [case.encode() for case in dict.fromkeys(cases)]
