"""C tokens and function definitions, from any text at all. An answer need not compile to be compared."""

import re
from dataclasses import dataclass
from itertools import pairwise

_TOKEN = re.compile(
    r"""
    (?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
  | (?:u8|[uUL])? (?: "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'? )
  | \.?\d (?:[eEpP][-+]|[\w.])*+
  | [\w$]++
  | \.\.\. | <<= | >>= | -> | \+\+ | -- | << | >> | && | \|\| | \#\# | [-+*/%&|^<>=!]= | <: | :>
  | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_A_NAME = {"__attribute__", "void", "int", "char", "long", "short", "unsigned", "double", "float"}


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    tokens: tuple[str, ...]


def lex(source: str) -> list[tuple[str, bool]]:
    """Each token, and whether it is part of a preprocessor line."""
    text = source.replace("\r\n", "\n").replace("\\\n", "")
    tokens, in_directive, end, line_start = [], False, 0, True
    for match in _TOKEN.finditer(text):
        line_start = line_start or text.find("\n", end, match.start()) >= 0
        end = match.end()
        if match["comment"] is None:
            in_directive = match[0] == "#" if line_start else in_directive
            tokens.append((match[0], in_directive))
            line_start = False
    return tokens


def tokenize(source: str) -> list[str]:
    return [token for token, _ in lex(source)]


def definitions(source: str) -> list[Definition]:
    """Each function from its return type to its closing brace. One that never closes runs to the end."""
    found = []
    current: list[str] = []
    depth, name = 0, None
    for token in (token for token, in_directive in lex(source) if not in_directive):
        if token == "{" and depth == 0 and current[-1:] == [")"] and "=" not in current:
            name = _name(current)
        current.append(token)
        depth = max(depth + (token == "{") - (token == "}"), 0)
        if depth == 0 and (token == ";" or name):
            found += [Definition(name, tuple(current))] if name else []
            current, name = [], None
    return found + ([Definition(name, tuple(current))] if name else [])


def _name(head: list[str]) -> str | None:
    names = (a for a, b in pairwise(head) if b == "(" and a.isidentifier() and a not in _NOT_A_NAME)
    return next(names, None)
