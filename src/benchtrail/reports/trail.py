"""A run's samples, each with its prompt, its reply and its evidence."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from benchtrail.errors import InputError
from benchtrail.records import JsonObject, Outcome, Status
from benchtrail.reports.summary import RunReport, summarize
from benchtrail.reports.weights import overall
from benchtrail.store.entries import Run, StoredAttempt
from benchtrail.store.store import Store


@dataclass(frozen=True, slots=True)
class ToolUse:
    name: str
    arguments: str
    result: str | None
    """`None` for a call that was never run."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AttemptReport:
    id: str
    run: str
    turn: int
    started_at: str
    latency_ms: float | None
    first_token_ms: float | None
    http_status: int | None
    error: str | None
    text: str | None
    tool_calls: tuple[ToolUse, ...]
    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None
    served: Mapping[str, str]
    request: str
    response: str
    """The bodies as they went over the wire, less the key."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SampleReport:
    case: str
    repeat: int
    status: Status
    reply: str | None
    overall: float
    scores: Mapping[str, float]
    evidence: JsonObject
    private_evidence: tuple[str, ...]
    """The keys of `evidence` that would reveal the reference."""
    outcome: Outcome | None
    reasoning: str | None
    prompt: tuple[JsonObject, ...]
    tags: Mapping[str, str]
    cost_usd: float | None
    latency_ms: float | None
    reused: bool
    attempts: tuple[AttemptReport, ...]


@dataclass(frozen=True, slots=True)
class Trail:
    run: RunReport
    samples: tuple[SampleReport, ...]


def read_trail(store: Store, run: Run, case: str | None = None) -> Trail:
    outlines = {outline.id: (position, outline) for position, outline in enumerate(store.outlines(run.protocol))}
    if case is not None and case not in outlines:
        raise InputError(f"Run {run.id} has no case {case!r}. `benchtrail show {run.id}` lists its cases.")
    [report], prompts = summarize(store, [run]), store.prompts(run.protocol, case)
    samples = sorted(store.samples(run.id, case), key=lambda sample: (outlines[sample.case][0], sample.repeat))
    entries = {entry.id: entry for entry in store.attempts(sorted(store.attempt_ids(run.id, case)))}
    attempts: dict[tuple[str, int], list[AttemptReport]] = defaultdict(list)
    for _, entry in sorted(entries.items()):
        attempts[entry.case, entry.repeat].append(_attempt(store, entry, run))
    reports = []
    for sample in samples:
        reply = entries[sample.attempts[-1]].attempt.reply if sample.attempts else None
        reports.append(
            SampleReport(
                case=sample.case,
                repeat=sample.repeat,
                status=sample.status,
                reply=reply.text if reply else None,
                overall=overall(sample.scores, report.weights),
                scores=sample.scores,
                evidence={**sample.evidence, **sample.private},
                private_evidence=tuple(sample.private),
                outcome=sample.outcome,
                reasoning=reply.reasoning if reply else None,
                prompt=tuple(message.to_json() for message in prompts[sample.case]),
                tags=outlines[sample.case][1].tags,
                cost_usd=run.cost_of(sample.cost_usd, sample.tokens),
                latency_ms=sample.latency_ms,
                reused=sample.reused,
                attempts=tuple(attempts[sample.case, sample.repeat]),
            )
        )
    return Trail(report, tuple(reports))


def _attempt(store: Store, entry: StoredAttempt, run: Run) -> AttemptReport:
    attempt, reply = entry.attempt, entry.attempt.reply
    calls = reply.tool_calls if reply else ()
    results = store.tool_results(entry.id, run.protocol) if calls else {}
    return AttemptReport(
        id=entry.id,
        run=entry.run,
        turn=entry.turn,
        started_at=datetime.fromtimestamp(attempt.started_at, UTC).isoformat(timespec="milliseconds"),
        latency_ms=attempt.latency_ms,
        first_token_ms=attempt.first_token_ms,
        http_status=attempt.http_status,
        error=attempt.failure.message if attempt.failure else None,
        text=reply.text if reply else None,
        tool_calls=tuple(ToolUse(call.name, call.arguments, results.get(at)) for at, call in enumerate(calls)),
        input_tokens=reply.input_tokens if reply else None,
        output_tokens=reply.output_tokens if reply else None,
        cost_usd=reply.cost_usd if reply else None,
        served=attempt.served,
        request=attempt.sent.decode(errors="backslashreplace"),
        response=attempt.received.decode(errors="backslashreplace"),
    )
