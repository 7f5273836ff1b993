"""One way in for every table of a user's."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchtrail.errors import InputError
from benchtrail.userfiles import delimited, json_rows
from benchtrail.userfiles.rows import Row, no_header

MAX_ROWS = 2_000_000


def stem(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() == ".gz" else path).stem


def read_table(path: Path, expected: Sequence[str], sheet: str | None = None) -> list[Row]:
    """`expected` names the columns by which the header is found. The first is required."""
    rows = []
    for row in _rows(path, expected, sheet):
        rows.append(row)
        if len(rows) > MAX_ROWS:
            raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows. Split it, or take a sample.")
    if not rows:
        raise InputError(f"{path} has no rows. Add at least one.")
    if not any(expected[0] in row.cells for row in rows):
        raise no_header(rows[0].place, expected, list(rows[0].cells))
    return rows


def _rows(path: Path, expected: Sequence[str], sheet: str | None) -> Iterator[Row]:
    match Path(path.name.lower().removesuffix(".gz")).suffix:
        case ".csv":
            return delimited.read(path, expected, ",")
        case ".tsv" | ".tab" | ".txt":
            return delimited.read(path, expected, "\t")
        case ".json" | ".jsonl" | ".ndjson":
            return json_rows.read(path, expected[0])
        case ".xlsx" | ".xlsm":
            from benchtrail.userfiles import workbook

            return workbook.read(path, expected, sheet)
    raise InputError(f"{path} is not a kind of table that can be read. Save it as .csv, .tsv, .json, .jsonl or .xlsx.")
