"""JSON: an array of objects, an object a line, or an object that wraps one array."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchtrail.errors import InputError
from benchtrail.userfiles.rows import Row, column_name
from benchtrail.userfiles.text import WrittenFloat, read_text

_GAP = re.compile(r"[\s\ufeff]*,?\s*")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"the key {max(names, key=names.count)!r} appears twice")
    return value


# pandas writes NaN for a blank cell.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=WrittenFloat, parse_constant=lambda _: None)


def as_text(value: Any) -> str:
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def read(path: Path, required: str) -> Iterator[Row]:
    values = list(_values(path, read_text(path)))
    if len(values) == 1 and isinstance(only := values[0][1], dict) and required not in map(column_name, only):
        arrays = [value for value in only.values() if isinstance(value, list) and value]
        if len(arrays) == 1 and isinstance(arrays[0][0], dict):
            values = [(f"item {number}", value) for number, value in enumerate(arrays[0], start=1)]
    for position, value in values:
        if not isinstance(value, dict):
            raise InputError(f'{path}, {position}: expected an object such as {{"{required}": "…"}}.')
        cells = {column_name(name): v if isinstance(v, list | dict) else as_text(v) for name, v in value.items()}
        if len(cells) < len(value):
            raise InputError(f"{path}, {position}: two keys differ only in letter case or spacing. Rename one.")
        if any(cell != "" for cell in cells.values()):
            yield Row(path, position, cells)


def _values(path: Path, text: str) -> Iterator[tuple[str, Any]]:
    text = text.rstrip()
    in_array = text.lstrip().startswith("[")
    at, line, counted, previous_line, item = text.index("[") + 1 if in_array else 0, 1, 0, 0, 0
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        if in_array and at == len(text) - 1 and text[at] == "]":
            return
        line, counted, item = line + text.count("\n", counted, at), at, item + 1
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}."
            ) from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}, line {line}: not usable as JSON: {error}.") from None
        yield f"line {line}" if line != previous_line else f"line {line}, item {item}", value
        previous_line = line
    if in_array:
        raise InputError(f"{path}, line {line}: the array does not end with ']'. The file may be cut short.")
