"""The slices of a board by tag."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from benchtrail.reports.case_set import CaseSet
from benchtrail.reports.summary import Score
from benchtrail.store.store import Store
from benchtrail.userfiles.rows import column_name
from benchtrail.web.site import paths
from benchtrail.web.site.standings import Standings, score_of

MOST_VALUES = 12
# Scores are public case by case, so the mean of a tiny slice would give away which cases have a private tag.
FEWEST_PRIVATE_CASES = 5
_DIFFICULTY = {"easy": 0, "medium": 1, "hard": 2}


@dataclass(frozen=True, slots=True)
class Slice:
    tag: str
    value: str
    size: int
    path: str

    def cases(self, store: Store, protocol: str) -> CaseSet:
        return CaseSet.of(store, protocol, {self.tag: self.value})


def slices_of(store: Store, standings: Standings) -> list[Slice]:
    board = standings.board
    sizes: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[tuple[str, str], str] = {}
    for outline in store.outlines(board.protocol):
        for tag, value in outline.tags.items():
            if value:
                sizes[tag][spellings.setdefault((tag, value.casefold()), value)] += 1
    fewest = FEWEST_PRIVATE_CASES if standings.private else 1
    return [
        Slice(tag, value, values[value], paths.board_slice(board.suite, board.protocol, tag, value))
        for tag, values in sorted(sizes.items(), key=lambda item: (len(item[1]), item[0]))
        if len(values) <= MOST_VALUES and column_name(tag) == tag
        for value in sorted(values, key=lambda value: (_DIFFICULTY.get(value, len(_DIFFICULTY)), value))
        if fewest <= values[value] < len(standings.cases.positions)
    ]


def slice_scores(store: Store, standings: Standings, slices: Sequence[Slice]) -> dict[Slice, list[Score]]:
    """Each entry's overall score in each slice, with the board's own weights."""
    by_case = [entry.tally.by_case(standings.weights) for entry in standings.entries]
    scores = {}
    for part in slices:
        cases = part.cases(store, standings.board.protocol)
        kept = [standings.cases.positions[case] for case in cases.positions]
        scores[part] = [score_of(whole[kept], cases.clusters) for whole in by_case]
    return scores
