"""Judges a bundle's replies again, with the judge that its protocol names."""

import math
from collections.abc import Iterator, Mapping
from contextlib import closing

from benchtrail import plugins
from benchtrail.audit import entries
from benchtrail.audit.bundle import Bundle
from benchtrail.audit.consistency import name
from benchtrail.engine.judging import checked_verdict
from benchtrail.errors import SetupError
from benchtrail.records import Case, Finish, Judge, Status, Suite, digest
from benchtrail.reports.disclosure import Disclosure
from benchtrail.reports.trail import SampleReport
from benchtrail.toolchains.machine import in_parallel


class CannotRejudge(Exception):
    """The message says why."""


def verdict_problems(bundle: Bundle, suite: Suite | None) -> Iterator[str]:
    """`suite` supplies the references, and the judge, where the bundle cannot."""
    if bundle.manifest.disclosure is Disclosure.SEALED:
        raise CannotRejudge("the suite is private, and its replies and references are held back")
    if suite is None and bundle.manifest.disclosure is not Disclosure.FULL:
        raise CannotRejudge("the suite is private; whoever has its references can pass --suite")
    if suite and suite.protocol.id != bundle.protocol.id:
        raise CannotRejudge(f"{suite.name} has the protocol {suite.protocol.id}, not the bundle's")
    judge = suite.judge if suite else _judge_of(bundle)
    if not judge.spec.deterministic:
        raise CannotRejudge("its judge asks a model")
    if not bundle.manifest.run.deterministic or [a.name for a in judge.spec.axes] != [
        a.name for a in bundle.manifest.axes
    ]:
        yield "the bundle does not describe its judge as that judge is"
    cases = {case.id: case for case in (suite.cases if suite else [entry.case for entry in entries.cases_of(bundle)])}
    with closing(judge):
        try:
            judge.prepare(list(cases.values()))
        except SetupError as error:
            raise CannotRejudge(str(error)) from None
        each = in_parallel if judge.runs_code else map
        answered = (sample for sample in bundle.samples if sample.status is not Status.ERROR)
        yield from filter(
            None, each(lambda sample: _problem(judge, cases, sample, "tools" in bundle.protocol.parts), answered)
        )


def _judge_of(bundle: Bundle) -> Judge:
    stated = bundle.protocol.parts["judge"]
    if stated["name"] in plugins.names("verifiers"):
        judge: Judge = plugins.load("verifiers", stated["name"])(stated["options"])
    elif stated["name"] in plugins.names("judges"):
        kind = plugins.load("judges", stated["name"])
        judge = kind(kind.Options.model_validate(stated["options"]))
    else:
        raise CannotRejudge(f"the judge {stated['name']!r} is not installed here")
    ours = {"name": judge.spec.name, "version": judge.spec.version, "options": judge.spec.options}
    if digest([ours, judge.spec.toolchains]) != digest([stated, bundle.protocol.parts.get("toolchains", {})]):
        raise CannotRejudge(f"this benchtrail has another version of the judge {stated['name']}, or of its toolchain")
    return judge


def _problem(judge: Judge, cases: Mapping[str, Case], sample: SampleReport, has_tools: bool) -> str | None:
    last = sample.turns[-1]
    finished = last.finish is Finish.STOP and not (last.tool_calls and has_tools)
    if finished != (sample.status is Status.ANSWERED):
        return f"{name(sample)} is stated as {sample.status}, which its last attempt contradicts"
    scores = checked_verdict(judge, cases[sample.case], last.text or "").scores if finished else sample.scores
    for axis, score in scores.items():
        if not math.isclose(score, sample.scores[axis], abs_tol=1e-6):
            return f"{name(sample)}: {axis} is stated as {sample.scores[axis]:g}, and the judge gives {score:g}"
    return None
