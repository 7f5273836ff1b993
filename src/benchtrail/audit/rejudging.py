"""Judges a bundle's replies again, with the judge and the prompts that its protocol names."""

import math
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from benchtrail import plugins
from benchtrail.audit import entries
from benchtrail.audit.bundle import Bundle
from benchtrail.audit.consistency import name
from benchtrail.engine.judging import checked_verdict
from benchtrail.errors import SetupError
from benchtrail.records import Case, Finish, Judge, Status, Suite, digest
from benchtrail.reports.disclosure import Disclosure
from benchtrail.reports.trail import SampleReport
from benchtrail.suites.template import prompt_from
from benchtrail.toolchains.machine import in_parallel


class CannotRejudge(Exception):
    """The message says why."""


def verdict_problems(bundle: Bundle, given: Suite | None) -> Iterator[str]:
    """`given` supplies the references and the judge where the bundle cannot."""
    try:
        suite = _suite_of(bundle, given)
    except CannotRejudge as reason:
        if given is None:
            raise
        yield f"--suite cannot be used: {reason}"
        return
    judge, cases = suite.judge, {case.id: case for case in suite.cases}
    if not bundle.manifest.run.deterministic or [a.name for a in judge.spec.axes] != [
        a.name for a in bundle.manifest.axes
    ]:
        yield "the bundle does not describe its judge as that judge is"
    with closing(judge):
        try:
            judge.prepare(suite.cases)
        except SetupError as error:
            raise CannotRejudge(str(error)) from None
        for case in bundle.cases:
            if suite.prompt.messages(cases[case.id]) != case.prompt:
                yield f"case {case.id}: its prompt is not the one that the protocol gives"
        each = in_parallel if judge.runs_code else map
        answered = (sample for sample in bundle.samples if sample.status is not Status.ERROR)
        yield from filter(
            None, each(lambda sample: _problem(judge, cases, sample, "tools" in bundle.protocol.parts), answered)
        )


def _suite_of(bundle: Bundle, given: Suite | None) -> Suite:
    if bundle.manifest.disclosure is Disclosure.SEALED:
        raise CannotRejudge("the suite is private, and its replies and references are held back")
    if given is None and bundle.manifest.disclosure is not Disclosure.FULL:
        raise CannotRejudge("the suite is private; whoever has its references can pass --suite")
    if given and given.protocol.id != bundle.manifest.run.protocol:
        raise CannotRejudge(f"{given.name} has the protocol {given.protocol.id}, not the bundle's")
    suite = given or _rebuilt(bundle)
    if not suite.judge.spec.deterministic:
        raise CannotRejudge("its judge asks a model")
    return suite


def _rebuilt(bundle: Bundle) -> Suite:
    parts = bundle.protocol.parts
    cases, name = tuple(entry.case for entry in entries.cases_of(bundle)), parts["judge"]["name"]
    if name in plugins.names("verifiers"):
        suite: Suite = replace(plugins.load("verifiers", name)(parts), cases=cases)
    elif name in plugins.names("judges") and "template" in parts["prompt"]:
        kind = plugins.load("judges", name)
        judge = kind(kind.Options.model_validate(parts["judge"]["options"]))
        suite = Suite(name=name, cases=cases, prompt=prompt_from(parts["prompt"], cases), judge=judge)
    else:
        raise CannotRejudge(f"the judge {name!r}, or its kind of prompt, is not installed here")
    for part in ("judge", "prompt", "toolchains"):
        if digest(suite.protocol.parts.get(part)) != digest(parts.get(part)):
            raise CannotRejudge(f"this benchtrail has another version of the suite's {part}")
    return suite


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
