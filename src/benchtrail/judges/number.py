"""`number`: the answer's final number has the target's value."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from benchtrail.judges import extract
from benchtrail.judges.pass_fail import PassFailJudge, verdict
from benchtrail.records import Case, Verdict
from benchtrail.userfiles.settings import Schema

_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
_SPELLED = {word: value for value, word in enumerate(_WORDS.split())}
_NUMBER = re.compile(
    r"""
    (?<![\w^])                                      # not the 2 of H2O or of cm^2
    (?P<minus>(?<![)%])-)? [$€£¥]? (?P<inner_minus>-)?
    (?:(?P<whole>\d{1,9})\ (?=\d{1,9}/\d))?         # the 1 of 1 1/2
    (?P<digits>(?P<grouped>\d{1,3}(?:,\d{3})+(?!\d))(?:\.\d+)?
      | (?<!,)\d+,\d{1,2}(?!,?\d)                   # a decimal comma, as in 3,5
      | \d+(?:\.\d+)? | (?<!\.)\.\d+)
    (?:(?:[eE]|\ ?[x×*]\ ?10\^)(?P<exponent>[-+]?\d{1,3})(?!\d))?
    (?:\ ?/\ ?(?P<divisor>\d+(?:\.\d+)?))?
    (?:\ (?P<scale>thousand|million|billion|trillion)\b)?
    """,
    re.VERBOSE | re.ASCII,
)
_NOTATION = [
    (re.compile(r"(\d?) ?\\[dt]?frac\{(-?[\d.]{1,30})\}\{([\d.]{1,30})\}"), r"\1 \2/\3"),
    (re.compile(r"- (?=[\d.]{1,30}/)"), "-"),
    (re.compile(r"\^\{([-+]?\d{1,3})\}"), r"^\1"),
    (re.compile(r"\\(?:times|cdot)"), "×"),
    (re.compile(r"\{,\}|,\\!|(?<=\d)(?:\\,|[\u00a0\u202f\u2009])(?=\d{3}(?!\d))"), ","),
    (re.compile(r"[−–]"), "-"),
    (re.compile(r"\\(?=[$%])|\*\*|(?<!\w)_+"), ""),
]
_DIRECT = re.compile(r"(?!\d+[.)] \w)(?:about |approximately |\w ?= ?)?[^\w\n]{0,6}\d", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?m)^\W{0,6}(?:explanation|reasoning|solution|working|check)\b", re.IGNORECASE)
_SPACED = re.compile(r"(?<![\d.])\d{1,3}(?: \d{3})+(?![\d/])")
_ASIDE = re.compile(r"(?<=[^-+*/×=]) \(|[.;,] | (?:because|since|as|which) ")
_ARITHMETIC = re.compile(r" ?[-+*×^] ?[\d(]")
_OR = re.compile(r"\W{0,4}(?:or|to|and|-|,)(?: maybe| perhaps| possibly)?\W{0,4}", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\d,\d{1,2}(?![\d,])")
_LONGEST = 400


@dataclass(frozen=True, slots=True)
class Found:
    text: str
    values: tuple[Fraction, ...]
    """Two for "5 million", because a question may ask for the answer in millions."""
    start: int
    end: int


class NumberOptions(Schema):
    tolerance: Annotated[float, Field(ge=0)] = 0
    relative_tolerance: Annotated[float, Field(ge=0)] = 0


class NumberJudge(PassFailJudge[NumberOptions]):
    name = "number"
    version = 1
    meaning = "the final number of the answer has the target's value"
    Options = NumberOptions

    def problem(self, case: Case) -> str | None:
        target = _plain(case.target or "")
        found = list(numbers(target))
        if _DECIMAL_COMMA.search(target) or (case.decimal_comma and "," in target):
            return f"the comma in the target {case.target!r} may be a decimal mark. Use a point, and no separators."
        if len(found) != 1 or not found[0].values or re.search(r"\d", target.replace(found[0].text, "")):
            return f"the target {extract.excerpt(target)[:60]!r} is not one number. Correct it, or use another judge."
        return None

    def decide(self, case: Case, answer: str) -> Verdict:
        found, where = final_number(answer)
        if found is None:
            return verdict(False, None, where, case)
        target = next(numbers(_plain(case.target or ""))).values[0]
        slack = max(
            Fraction(str(self.options.tolerance)),
            Fraction(str(self.options.relative_tolerance)) * abs(target),
        )
        passed = any(abs(value - target) <= slack for value in found.values)
        return verdict(passed, found.text, f"{where} {'matches' if passed else 'differs from'} the target", case)


def final_number(answer: str) -> tuple[Found | None, str]:
    """The number that the answer settles on and where it stands, or why there is none."""
    stated = extract.stated_answer(answer)
    text = _plain(stated.text if stated else answer)
    if (word := text.lower().strip(" .!")) in _SPELLED:
        return Found(word, (Fraction(_SPELLED[word]),), 0, len(word)), "the number in words"
    if stated is None:
        return _last(text, "the last number")
    after = _plain(_EXPLANATION.split(stated.after)[0])
    # A label can also head a worked solution, which ends with its answer.
    if not _DIRECT.match(text) or ("=" in text and re.search(r"\d", after)):
        return _last(f"{text}\n{after}", f"the last number after {stated.marker!r}")
    return _first(
        _SPACED.sub(lambda match: match[0].replace(" ", ","), text), f"the number marked by {stated.marker!r}"
    )


def _first(text: str, where: str) -> tuple[Found | None, str]:
    """In "18 dollars for 9 eggs" the answer comes first; in "3 + 4 = 7" it is the result."""
    clause = _ASIDE.split(text)[0].rpartition("=")[2]
    found = list(numbers(clause))
    if not found or _ARITHMETIC.match(clause, found[0].end):
        return None, f"{where} is not worked out"
    if _hedged(clause, found[:2]) or _hedged(text, list(numbers(text))[:2]):
        return None, "the answer offers several numbers"
    return found[0], where


def _last(text: str, where: str) -> tuple[Found | None, str]:
    last = list(deque(numbers(text), maxlen=2))
    if not last:
        return None, "the answer has no number"
    if len(last) == 2 and text[last[0].end : last[1].start].strip(" ,$%") == "or" and _hedged(text, last):
        return None, "the answer offers several numbers"
    return last[-1], where


def numbers(text: str) -> Iterator[Found]:
    for match in _NUMBER.finditer(text):
        yield Found(match[0], _values(match), match.start(), match.end())


def _values(match: re.Match[str]) -> tuple[Fraction, ...]:
    if len(match[0]) > _LONGEST or not (divisor := Fraction(match["divisor"] or 1)):
        return ()
    digits = match["digits"].replace(",", "" if match["grouped"] else ".")
    value = Fraction(digits) * Fraction(10) ** int(match["exponent"] or 0) / divisor
    value = (value + int(match["whole"] or 0)) * (-1 if match["minus"] or match["inner_minus"] else 1)
    return (value * _SCALES[match["scale"]], value) if match["scale"] else (value,)


def _hedged(text: str, pair: list[Found]) -> bool:
    return len(pair) == 2 and pair[0].values != pair[1].values and bool(_OR.fullmatch(text, pair[0].end, pair[1].start))


def _plain(text: str) -> str:
    for pattern, replacement in _NOTATION:
        text = pattern.sub(replacement, text)
    return text
