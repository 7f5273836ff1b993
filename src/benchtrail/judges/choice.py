"""`choice`: the answer picks the target's letter."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from benchtrail.judges import extract
from benchtrail.judges.pass_fail import REFERENCE, PassFailJudge, verdict
from benchtrail.records import Case, Probe, Verdict
from benchtrail.userfiles.settings import Schema

_ALONE = re.compile(r"(?:(?:option|choice) )?[(\[]?([a-z])[)\]]?[.:!]?", re.IGNORECASE)
# A letter that leads into words must be set off from them: "A lot" and "I think" pick nothing.
_LEADING = re.compile(
    r"(?:(?i:option|choice) )?"
    r"(?:[(\[]([A-Za-z])[)\]]|([a-z])\)|([A-Z])(?:\)|[.:,;](?= |$)| [-–—(]"
    r"| (?:is (?:the )?(?:correct|right|best|answer)|because|since)\b))"
)
_SECOND = re.compile(r"\W{0,3}[A-Za-z]\W{0,3}(?:,|/|&| or| and)\W{0,3}(?:or |and |maybe )*\(?[A-Z](?![\w'’]| [a-z])")
_LISTED = re.compile(r"(?:^|\s)\(?([A-Z])[.)] ", re.MULTILINE)


class ChoiceOptions(Schema):
    pass


class ChoiceJudge(PassFailJudge[ChoiceOptions]):
    name = "choice"
    version = 1
    meaning = "the answer picks the right option, and no other"
    Options = ChoiceOptions

    def problem(self, case: Case) -> str | None:
        if _target(case):
            return None
        allowed = f"a letter from A to {_letters(case)[-1]}" + (", or the text of one choice" if case.choices else "")
        return f"the target {(case.target or '')[:60]!r} names no option. Write {allowed}."

    def decide(self, case: Case, answer: str) -> Verdict:
        letter, how = _picked(case, answer)
        if letter is None:
            return verdict(False, None, how, case)
        passed = letter == _target(case)
        return verdict(passed, letter, f"{how} {'is' if passed else 'is not'} the target", case)

    def probes(self, case: Case) -> Iterable[Probe]:
        yield Probe(REFERENCE, _target(case) or "")


def _letters(case: Case) -> str:
    return ascii_uppercase[: len(case.choices) or None]


def _target(case: Case) -> str | None:
    return _named(case, case.target or "")


def _named(case: Case, text: str) -> str | None:
    """The option that the whole of this text names, by its letter or by its words."""
    if (alone := _ALONE.fullmatch(text)) and alone[1].upper() in _letters(case):
        return alone[1].upper()
    same = [
        letter for letter, choice in zip(ascii_uppercase, case.choices, strict=False) if _fold(choice) == _fold(text)
    ]
    return same[0] if len(same) == 1 else None


def _picked(case: Case, answer: str) -> tuple[str | None, str]:
    stated = extract.stated_answer(answer)
    lines = [line for line in answer.replace("*", "").splitlines() if line.strip()] or [""]
    if not stated and lines[1:] and _ALONE.fullmatch(last := lines[-1].strip()):
        lone = {line.strip() for line in lines if _ALONE.fullmatch(line.strip())}
        return (
            (_named(case, last), "the letter on the last line")
            if len(lone) == 1
            else (None, "the answer lists several options")
        )
    text = extract.unwrapped((stated.text if stated else lines[0]).replace("*", "")[:2000])
    where = f"marked by {stated.marker!r}" if stated else "at the start"
    if not stated and len(set(_LISTED.findall(answer))) > 1 and not _ALONE.fullmatch(text):
        return None, "the answer lists several options and marks none as its answer"
    if letter := _named(case, text):
        return letter, f"the option {where}"
    if _SECOND.match(text):
        return None, "the answer picks more than one option"
    leading = _LEADING.match(text)
    if leading and (letter := leading[leading.lastindex or 0].upper()) in _letters(case):
        return letter, f"the letter {where}"
    return None, f"there is no option {where}" + ("" if stated else ", and none is marked as the answer")


def _fold(text: str) -> str:
    return " ".join(text.casefold().split()).removesuffix(".")
