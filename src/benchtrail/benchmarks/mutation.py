"""What the benchmarks' test answers share."""

from collections.abc import Sequence

from benchtrail.records import Case


class MutantBudget:
    def __init__(self, total: int | None) -> None:
        """`total` is for the whole suite; `None` tries every mutant."""
        self._total = total
        self.each: int | None = None

    def share_among(self, cases: Sequence[Case]) -> None:
        self.each = None if self._total is None else -(-self._total // len(cases))


def fenced(source: str) -> str:
    """As a model would send it. The judge extracts the source with one more line end."""
    return f"~~~~~~\n{source}\n~~~~~~"
