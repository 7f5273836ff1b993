"""What a user of the broken script would see. It names no measurement of the reference."""

import re
from collections.abc import Iterator

from benchtrail.benchmarks.freecad.builder import Script
from benchtrail.benchmarks.freecad.inspection import Inspection

# The first sign that a miss shows, in the order in which a person would notice them.
_SIGNS = (
    (r"the document has no solid", "there is no solid in the document"),
    (r"a solid |the shape cannot", "the shape is not a valid solid"),
    (r"solids:", "the number of separate solids is wrong"),
    (r"(?:least|greatest) ", "the part's overall size or position is wrong"),
    (r"extra |\w+ \d+ is missing", "a feature is missing, or is where none should be"),
)


def describe(broken: Script, inspections: Iterator[Inspection]) -> str | None:
    """`None` if nothing is wrong. `inspections` follow the builds, and are drawn only as far as needed."""
    if broken.tokens is None:
        return f"The script does not parse: {broken.syntax_error}."
    if not broken.builds:
        return "The script does nothing."
    if failure := broken.builds[0].failure:
        return failure
    if not (shown := next(inspections)).right:
        signs = (sign for pattern, sign in _SIGNS if any(re.match(pattern, miss) for miss in shown.misses))
        return f"The script runs without an error, but {next(signs, 'the part does not measure as the brief says')}."
    if all(inspection.right for inspection in inspections):
        return None
    return "The part is right as the script stands, but it goes wrong when the parameters are changed."


def rough_tokens(source: str) -> list[str]:
    """For a broken script that does not parse."""
    return re.findall(r"'[^'\n]*'|\d[\d.]*|\w+|\S", re.sub(r"#.*", "", source).replace('"', "'"))
