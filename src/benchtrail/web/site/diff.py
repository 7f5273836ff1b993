"""A diff of two programs, line by line."""

from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel

_MOST_LINES = 4000
_MOST_CHARACTERS = 400_000
_CONTEXT = 3


@dataclass(frozen=True, slots=True)
class DiffLine:
    kind: Literal["same", "removed", "added", "folded"]
    before: int | None
    after: int | None
    text: str


def diff(before: str, after: str) -> list[DiffLine] | None:
    """Empty for equal programs, and `None` for those too long to show. difflib can take minutes on a looping reply."""
    old, new = (text.replace("\r\n", "\n").strip("\n").split("\n") for text in (before, after))
    if len(old) + len(new) > _MOST_LINES or len(before) + len(after) > _MOST_CHARACTERS:
        return None
    if old == new:
        return []
    numbers: dict[str, int] = {}
    old_numbers, new_numbers = ([numbers.setdefault(line, len(numbers)) for line in side] for side in (old, new))
    lines: list[DiffLine] = []
    removed: list[DiffLine] = []
    added: list[DiffLine] = []
    for step in Indel.opcodes(old_numbers, new_numbers):
        olds, news = range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
        if step.tag == "equal":
            same = [DiffLine("same", a + 1, b + 1, old[a]) for a, b in zip(olds, news, strict=True)]
            lines += [*removed, *added, *_folded(same)]
            removed, added = [], []
        else:
            removed += [DiffLine("removed", at + 1, None, old[at]) for at in olds]
            added += [DiffLine("added", None, at + 1, new[at]) for at in news]
    return [*lines, *removed, *added]


def _folded(same: list[DiffLine]) -> list[DiffLine]:
    hidden = len(same) - 2 * _CONTEXT
    if hidden < 2:
        return same
    return [*same[:_CONTEXT], DiffLine("folded", None, None, f"{hidden:,} equal lines"), *same[-_CONTEXT:]]
