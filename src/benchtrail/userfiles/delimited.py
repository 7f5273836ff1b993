"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchtrail.errors import InputError
from benchtrail.userfiles.rows import HEADER_SEARCH_ROWS, Row, header_fit, no_header, under_header
from benchtrail.userfiles.text import MAX_FILE_BYTES, read_text

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def read(path: Path, expected: Sequence[str], usual: str) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)
    lines = [line + "\n" for line in read_text(path).split("\n")]
    candidates = [
        (header_fit(cells, expected), len(cells), -number, delimiter == usual, delimiter, cells)
        for number, line in enumerate(lines[:HEADER_SEARCH_ROWS])
        for delimiter in ",;\t|"
        if (cells := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
    ]
    if not candidates:
        raise InputError(f"{path} is empty. Add a header and at least one row.")
    fit, width, above, _, delimiter, cells = max(candidates)
    if not fit:
        raise no_header(f"{path}, line {1 - above}", expected, cells)
    padded = width > 1 and lines[-above].count(f"{delimiter} ") == width - 1
    if (
        delimiter == "\t"
        and width > 1
        and all(line.count("\t") == width - 1 for line in lines[-above:] if line.strip())
    ):
        return under_header(path, _line_by_line(lines[-above:], 1 - above))
    grid = _grid(path, lines[-above:], 1 - above, delimiter, padded)
    return under_header(path, grid, decimal_comma=delimiter == ";")


def _line_by_line(lines: list[str], first: int) -> Iterator[tuple[str, list[str]]]:
    """Programs write TSV with no quoting, so where each line is a whole row, a lone quotation mark is text."""
    for number, line in enumerate(lines, start=first):
        cells = line.removesuffix("\n").split("\t")
        yield f"line {number}", [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]


def _grid(path: Path, lines: list[str], first: int, delimiter: str, padded: bool) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=padded)
    line = first
    try:
        for cells in reader:
            yield f"line {line}", cells
            line = first + reader.line_num
    except csv.Error:
        raise InputError(
            f"{path}, line {line}: a quotation mark opens a cell and does not close it. "
            'Put the whole cell in double quotes, and write "" for each one inside.'
        ) from None
