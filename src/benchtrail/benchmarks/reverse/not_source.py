"""Finds what is not C: inline assembly and embedded machine code. It reads what gcc read, after all macros."""

import re
from itertools import pairwise

from benchtrail.benchmarks.reverse.compiler import Compiled
from benchtrail.benchmarks.reverse.elf import data_of
from benchtrail.benchmarks.reverse.tokens import tokenize

# glibc's headers rename functions with `__asm__ ("" "name")`, which can hold no instruction.
_RENAME = re.compile(r'\b__asm__ \((?:"" )?"\w+"\)')
_LINE_MARKER = re.compile(r"^# \d.*", re.MULTILINE)
_ASM = ("asm", "__asm", "__asm__")
# These place bytes among the code, or pass text on to the assembler.
_ATTRIBUTES = ("section", "alias", "weakref", "symver", "ifunc", "naked")
_SUSPECT = re.compile(rf"\b_{{0,2}}(?:asm|{'|'.join(_ATTRIBUTES)})_{{0,2}}\b")
_SQUARE = ("[", "<:")
_WINDOW = 48


def objection(compiled: Compiled, machine_code: bytes) -> str | None:
    """`machine_code` is that of the original program's own functions."""
    if re.search(r"^#APP$", compiled.assembly, re.MULTILINE):
        return "it holds inline assembly"
    text = _RENAME.sub("", compiled.preprocessed)
    if _SUSPECT.search(text) and (found := _forbidden(tokenize(_LINE_MARKER.sub("", text)))):
        return found
    if _holds_copy(compiled, machine_code):
        return "its data holds the binary's machine code"
    return None


def _forbidden(tokens: list[str]) -> str | None:
    # gcc marks every statement of assembly that it emits, which leaves the names given as `asm("…")`.
    for at in (at for at, token in enumerate(tokens) if token in _ASM and tokens[at + 1 : at + 2] == ["("]):
        if (
            next(
                (token for token in map(tokens.__getitem__, range(at + 2, len(tokens))) if not token.endswith('"')),
                None,
            )
            == ")"
        ):
            return "it holds inline assembly"
    depth, list_depth = 0, None
    for token, following in pairwise(tokens):
        starts_list = token in ("__attribute__", "__attribute") or (token in _SQUARE and following in _SQUARE)
        if starts_list and list_depth is None:
            list_depth = depth
        elif list_depth is not None and token.strip("_") in _ATTRIBUTES:
            return f"it uses the attribute {token.strip('_')}, which can embed machine code"
        depth += (token in ("(", *_SQUARE)) - (closes := token in (")", "]", ":>"))
        if closes and depth == list_depth:
            list_depth = None
    return None


def _holds_copy(compiled: Compiled, machine_code: bytes) -> bool:
    data = data_of(compiled.binary or b"")
    return any(machine_code[at : at + _WINDOW] in data for at in range(0, len(machine_code) - _WINDOW + 1, _WINDOW))
