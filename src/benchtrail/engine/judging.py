"""From the replies of a sample to its status and scores."""

from collections.abc import Sequence

from benchtrail.engine.asking import Question
from benchtrail.errors import BenchtrailError, SetupError
from benchtrail.records import Attempt, Case, Finish, Judge, Outcome, Reply, Status, Suite, Verdict
from benchtrail.store.entries import Conditions, Run, Sample, StoredAttempt


def checked_verdict(judge: Judge, case: Case, reply: str) -> Verdict:
    """A judge that raises, or scores off its scale, is broken: that stops the run, and is nobody's 0."""
    try:
        verdict = judge.judge(case, reply)
    except BenchtrailError:
        raise
    except Exception as error:
        raise SetupError(
            f"The judge {judge.spec.name} broke on case {case.id}: {error!r}. The replies are kept."
        ) from error
    axes = {axis.name for axis in judge.spec.axes}
    if verdict.scores.keys() != axes or not all(0 <= score <= 100 for score in verdict.scores.values()):
        raise SetupError(
            f"The judge {judge.spec.name} gave {dict(verdict.scores)} on case {case.id}; "
            f"it must give 0 to 100 for each of {', '.join(sorted(axes))}."
        )
    return verdict


def unscored(suite: Suite, reason: str) -> Verdict:
    return Verdict(scores={axis.name: 0.0 for axis in suite.judge.spec.axes}, evidence={"reason": reason})


def conclude(suite: Suite, case: Case, reply: Reply) -> tuple[Status, Outcome | None, Verdict]:
    if reply.finish is Finish.LENGTH:
        read_nothing = reply.output_tokens is None and not reply.text and not reply.reasoning
        why = (
            "the prompt is too long for the model, or no token fitted"
            if read_nothing
            else "the reply reached the token limit"
        )
        return Status.TRUNCATED, None, unscored(suite, why)
    if reply.finish is Finish.REFUSED:
        return Status.REFUSED, None, unscored(suite, "the model or its provider's filter refused")
    if reply.tool_calls and suite.tools:
        return Status.TRUNCATED, None, unscored(suite, f"still calling tools after {suite.tools.max_turns} turns")
    verdict = checked_verdict(suite.judge, case, reply.text)
    if verdict.outcome is Outcome.JUDGE_ERROR:
        zeros = unscored(suite, "").scores
        return Status.ERROR, verdict.outcome, Verdict(scores=zeros, evidence=verdict.evidence, private=verdict.private)
    return Status.ANSWERED, verdict.outcome, verdict


def sample_of(
    run: Run, question: Question, turns: Sequence[StoredAttempt], conclusion: tuple[Status, Outcome | None, Verdict]
) -> Sample:
    status, outcome, verdict = conclusion
    attempts = [turn.attempt for turn in turns]
    return Sample(
        run=run.id,
        case=question.case.id,
        repeat=question.repeat,
        status=status,
        outcome=outcome,
        scores=verdict.scores,
        evidence=verdict.evidence,
        private=verdict.private,
        cost_usd=_total([attempt.cost_usd for attempt in attempts]),
        tokens=_tokens([attempt.reply for attempt in attempts]),
        latency_ms=latency_of(attempts),
        reused=bool(turns) and all(turn.run != run.id for turn in turns),
        conditions=conditions_of(attempts),
        attempts=tuple(turn.id for turn in turns),
    )


def latency_of(turns: Sequence[Attempt]) -> float | None:
    # A prompt that was turned away takes no time, which is not the model's speed.
    return _total([None if turn.turned_away else turn.latency_ms for turn in turns])


def conditions_of(turns: Sequence[Attempt]) -> Conditions:
    return Conditions(
        served=turns[-1].served if turns else {},
        deviations=tuple(dict.fromkeys(text for turn in turns for text in turn.deviations)),
        notes=tuple(dict.fromkeys(text for turn in turns for text in turn.notes)),
    )


def _tokens(replies: Sequence[Reply | None]) -> tuple[int, int, int] | None:
    read = cached = written = 0
    for reply in replies:
        if reply is None or reply.input_tokens is None or reply.output_tokens is None:
            return None
        read, written = read + reply.input_tokens, written + reply.output_tokens
        cached += min(reply.cached_tokens or 0, reply.input_tokens)
    return (read, cached, written) if replies else None


def _total(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return sum(known) if values and len(known) == len(values) else None
