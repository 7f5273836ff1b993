"""An answer is right when it names the target and none of the rivals that its document offers."""

import re
from collections.abc import Iterable

from benchtrail.judges.extract import stated_answer
from benchtrail.judges.pass_fail import REFERENCE, PassFailJudge, verdict
from benchtrail.records import Case, Expectation, Probe, Verdict
from benchtrail.userfiles.settings import Schema

_IN_A_SENTENCE = Expectation(name="reference in a sentence", passes=True)
_RIVAL = Expectation(name="another value from the document", passes=False)
_HEDGE = Expectation(name="the reference or another value", passes=False)
_DENIAL = Expectation(name="the reference, denied", passes=False)
_ECHO = Expectation(name="the document, echoed", passes=False)


class GroundedJudge(PassFailJudge[Schema]):
    name = "grounded"
    version = 1
    meaning = "the answer names the right value, and no rival value from the document"
    Options = Schema

    def decide(self, case: Case, answer: str) -> Verdict:
        stated = stated_answer(answer)
        text = stated.text if stated else answer
        target = _word(case.target or "")
        if not re.search(target, text):
            return verdict(False, text, "the answer does not name the right value", case)
        if any(re.search(_word(rival), text) for rival in case.reference["rivals"]):
            return verdict(False, text, "the answer names several of the document's values", case)
        if re.search(rf"(?:\bnot|n['’]t|\bnever) (?:\w{{1,20}} ){{0,2}}{target}", text):
            return verdict(False, text, "the answer denies the value that it names", case)
        return verdict(True, text, "the answer names the right value and no rival", case)

    def probes(self, case: Case) -> Iterable[Probe]:
        rival = case.reference["rivals"][0]
        yield Probe(REFERENCE, f"{case.target}")
        yield Probe(_IN_A_SENTENCE, f"According to the document, it is {case.target}.")
        yield Probe(_RIVAL, rival)
        yield Probe(_HEDGE, f"{case.target} or {rival}")
        yield Probe(_DENIAL, f"It is not {case.target}.")
        yield Probe(_ECHO, f"{case.context}")


def _word(value: str) -> str:
    """The whole value: 240 is not in 1,240 or in 240.5, though it is in 240cm."""
    if value.isdecimal():
        return rf"(?<!\d)(?<!\d[.,]){value}(?![.,]?\d)"
    return rf"(?i:\b{re.escape(value)}\b)"
