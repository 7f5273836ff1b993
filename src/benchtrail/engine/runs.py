"""Starts and resumes runs: of a model, of answers made elsewhere, and of stored replies judged again."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial

from benchtrail.engine.asking import Question
from benchtrail.engine.loop import run_to_end
from benchtrail.engine.options import Progress, RunOptions
from benchtrail.engine.pacing import Budget
from benchtrail.engine.sampling import Job, Sampler, Work
from benchtrail.errors import InputError
from benchtrail.models import baseline
from benchtrail.models.config import model_spec, open_model
from benchtrail.records import Attempt, Message, Model, ModelIdentity, ModelSpec, Reply, Suite, digest
from benchtrail.store.entries import Origin, Run, StoredAttempt, Submission, new_run_id
from benchtrail.store.store import Store

Prompts = Mapping[str, tuple[Message, ...]]


@dataclass(frozen=True)
class Answers:
    """Replies that were made elsewhere."""

    name: str
    turns: Mapping[tuple[str, int], Sequence[Reply]]
    """By case and repeat."""
    deviations: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Entrant:
    model: Model
    identity: ModelIdentity
    spec: ModelSpec


class Engine:
    def __init__(self, store: Store, progress: Progress) -> None:
        self.done: list[Work] = []
        """It also holds the run that an interrupt or a broken judge cut short."""
        self._store = store
        self._progress = progress

    def run(self, suite: Suite, names: Sequence[str], options: RunOptions) -> None:
        """The models take turns, so that none is timed while another loads the machine."""
        specs = [model_spec(name) for name in dict.fromkeys(names)]
        models = [open_model(replace(spec, stream=spec.stream or options.stream), suite.baselines) for spec in specs]
        with self._prepared(suite) as prompts:
            entrants = [_Entrant(model, model.identify(), spec) for model, spec in zip(models, specs, strict=True)]
            for warning in (warning for entrant in entrants for warning in entrant.identity.warnings):
                logging.getLogger("benchtrail").warning(warning)
            if options.fresh:
                # All at once, so that after an interruption no model resumes an older run.
                for entrant in entrants:
                    self._store.put_run(replace(_new_run(suite, entrant.identity), fresh=True))
            budget = None if options.max_cost_usd is None else Budget(options.max_cost_usd)
            if budget:
                budget.spent_usd = sum(self._spent(self._latest(suite, entrant.identity)) for entrant in entrants)
            for entrant in entrants:
                self._run_one(suite, prompts, entrant, options, budget)

    def _run_one(
        self, suite: Suite, prompts: Prompts, entrant: _Entrant, options: RunOptions, budget: Budget | None
    ) -> None:
        identity = entrant.identity
        with self._store.exclusive(suite.name, identity.fingerprint):
            run = self._open(
                replace(_new_run(suite, identity), price=entrant.spec.price), self._latest(suite, identity)
            )
            retracted = {other.id for other in self._store.runs() if other.retracted}

            def may_reuse(entry: StoredAttempt) -> bool:
                # Being turned away cost nothing, and the server may have been mended since.
                return entry.run == run.id or not (run.fresh or entry.run in retracted or entry.attempt.turned_away)

            job = Job(
                suite=suite,
                prompts=prompts,
                run=run,
                may_reuse=may_reuse,
                model=entrant.model,
                concurrency=min(options.concurrency, identity.max_concurrency or options.concurrency),
                retries=options.retries,
                rpm=None if identity.provider == baseline.PROVIDER else options.rpm or entrant.spec.rpm,
                budget=budget if identity.billed else None,
            )
            self._fill(job)

    def _spent(self, run: Run | None) -> float:
        if run is None:
            return 0.0
        return self._store.spending(run.id)[0] + self._spent(self._store.run(run.parent) if run.parent else None)

    def judge(self, suite: Suite, answers: Answers, submission: Submission | None = None) -> None:
        """The same answers under the same name are the same run."""
        name = answers.name
        if not name.strip() or not name.isprintable():
            raise InputError("--name must be one line of printable text.")
        origin = Origin.SUBMITTED if submission else Origin.ELSEWHERE
        parts = {"answers_by": name} | ({"submitter": submission.submitter} if submission else {})
        identity = ModelIdentity(name=name, provider=origin, parts=parts)
        content = digest(sorted((key, [asdict(reply) for reply in turns]) for key, turns in answers.turns.items()))
        new = replace(_new_run(suite, identity), answers_digest=content, origin=origin)
        if submission:
            new = replace(new, id=submission.run, submitter=submission.submitter)
        with self._prepared(suite) as prompts, self._store.exclusive(suite.name, identity.fingerprint):
            earlier = self._latest(suite, identity, content)
            run = self._open(new, earlier if earlier and (not submission or earlier.id == new.id) else None)
            supplied = partial(_supplied, answers)
            self._fill(
                Job(suite=suite, prompts=prompts, run=run, may_reuse=lambda e: e.run == run.id, supplied=supplied)
            )

    def rescore(self, suite: Suite, parent: Run) -> None:
        """A reply counts only for the very prompt that it answered."""
        identity = ModelIdentity(name=parent.model, provider=parent.provider, parts=parent.model_parts)
        usable = self._store.attempt_ids(parent.id)
        run = replace(_new_run(suite, identity), parent=parent.id, fresh=parent.fresh, price=parent.price)
        run = replace(run, retracted=parent.retracted, origin=parent.origin, submitter=parent.submitter)
        with self._prepared(suite) as prompts, self._store.exclusive(suite.name, identity.fingerprint):
            self._store.put_run(run)
            self._fill(Job(suite=suite, prompts=prompts, run=run, may_reuse=lambda entry: entry.id in usable))

    @contextmanager
    def _prepared(self, suite: Suite) -> Iterator[Prompts]:
        """All that can be wrong with a suite shows here, before any call."""
        with closing(suite.judge):
            suite.judge.prepare(suite.cases)
            yield self._store.add_suite(suite)

    def _latest(self, suite: Suite, identity: ModelIdentity, answers_digest: str | None = None) -> Run | None:
        wanted = (suite.protocol.id, identity.name, identity.fingerprint, answers_digest)
        runs = (
            run
            for run in reversed(self._store.runs(suite.name))
            if not run.retracted and run.origin is not Origin.IMPORTED
        )
        return next((r for r in runs if (r.protocol, r.model, r.fingerprint, r.answers_digest) == wanted), None)

    def _open(self, new: Run, earlier: Run | None) -> Run:
        # The weights, the place of the suite and the price are in no hash, and may have changed.
        run = replace(earlier or new, touched_at=new.touched_at, axes=new.axes, source=new.source, options=new.options)
        run = replace(run, price=new.price)
        self._store.put_run(run)
        return run

    def _fill(self, job: Job) -> None:
        sampler = Sampler(job, self._store, self._progress)
        try:
            run_to_end(sampler.fill())
        finally:
            self.done.append(sampler.work)


def _new_run(suite: Suite, identity: ModelIdentity) -> Run:
    judge, now = suite.judge.spec, time.time()
    about = {"description": suite.description, "thresholds": judge.thresholds, "limits": judge.limits}
    return Run(
        id=new_run_id(),
        suite=suite.name,
        protocol=suite.protocol.id,
        created_at=now,
        touched_at=now,
        model=identity.name,
        provider=identity.provider,
        fingerprint=identity.fingerprint,
        model_parts=identity.parts,
        axes=tuple(replace(axis, weight=suite.default_weights.get(axis.name, 0.0)) for axis in judge.axes),
        presets=judge.presets,
        deterministic=judge.deterministic,
        source=suite.source,
        options=suite.options,
        about={name: text for name, text in about.items() if text},
    )


def _supplied(answers: Answers, question: Question) -> Attempt | None:
    turns = answers.turns.get((question.case.id, question.repeat), ())
    if question.turn >= len(turns):
        return None
    return Attempt(
        sent=b"",
        received=b"",
        started_at=time.time(),
        latency_ms=None,
        reply=turns[question.turn],
        deviations=("the answers were made elsewhere", *answers.deviations),
    )
