"""Fills in the samples that one run lacks."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from benchtrail.engine import judging
from benchtrail.engine.asking import Asker, PaidReplies, Question, Unanswered
from benchtrail.engine.options import Progress
from benchtrail.engine.pacing import Budget, Halt, Halted, Pacer
from benchtrail.engine.recorder import Recorder
from benchtrail.engine.tool_loop import ToolLoop
from benchtrail.errors import BenchtrailError
from benchtrail.models import baseline
from benchtrail.records import Attempt, Case, Message, Model, Request, Status, Suite
from benchtrail.store.entries import Run, Sample, StoredAttempt
from benchtrail.store.store import Store, chunks
from benchtrail.toolchains.machine import cores

_MOST_ERRORS_IN_A_ROW = 30


@dataclass(frozen=True, kw_only=True)
class Job:
    suite: Suite
    prompts: Mapping[str, tuple[Message, ...]]
    run: Run
    may_reuse: Callable[[StoredAttempt], bool]
    model: Model | None = None
    supplied: Callable[[Question], Attempt | None] = lambda question: None
    """With no model: a reply that was made elsewhere."""
    concurrency: int = 1
    retries: int = 0
    rpm: float | None = None
    budget: Budget | None = None


@dataclass(frozen=True, kw_only=True)
class Work:
    """What one command did for one run."""

    run: str
    calls: int = 0
    reused: int = 0
    """The samples that needed no call."""
    halt: Halt | None = None
    commonest_error: str | None = None


class Sampler:
    def __init__(self, job: Job, store: Store, progress: Progress) -> None:
        self._job = job
        self._store = store
        self._progress = progress
        self._paid = PaidReplies(store, job.run, job.may_reuse)
        self._pacer = Pacer(job.concurrency, job.rpm, job.budget, store.spending(job.run.id)[1])
        self._recorder = Recorder(store)
        self._workers = ThreadPoolExecutor(cores(), "judge")
        self._asker = Asker(job.model, job.run, self._pacer, self._recorder, job.retries) if job.model else None
        tools = job.suite.tools
        self._tool_loop = ToolLoop(tools, job.run, store, self._recorder, self._workers) if tools else None
        self._errors = Counter[str]()
        self._errors_in_a_row = 0
        self._reused = 0
        self._began_at = time.time()
        self._broken: BenchtrailError | None = None

    @property
    def work(self) -> Work:
        return Work(
            run=self._job.run.id,
            calls=self._asker.calls if self._asker else 0,
            reused=self._reused,
            halt=self._pacer.halt,
            commonest_error=next((error for error, _ in self._errors.most_common(1)), None),
        )

    async def fill(self) -> None:
        job, known = self._job, self._store.statuses(self._job.run.id)
        wanted = [(case, repeat) for repeat in range(job.suite.repeats) for case in job.suite.cases]
        # Earlier errors go last, so that a few which always fail cannot hold up the rest.
        lacking = [(case, repeat) for case, repeat in wanted if (case.id, repeat) not in known]
        lacking += [(case, repeat) for case, repeat in wanted if known.get((case.id, repeat)) is Status.ERROR]
        self._reused = len(wanted) - len(lacking)
        self._progress.begin(job.run.model, len(wanted), self._reused)
        questions = self._questions(lacking)
        # Further workers keep the calls going while answers are being judged.
        extra = 2 * cores() if job.suite.judge.runs_code or job.suite.tools else 0
        try:
            async with self._recorder, asyncio.TaskGroup() as group:
                for _ in range(min(len(lacking), job.concurrency + extra)):
                    group.create_task(self._work_through(questions))
        finally:
            self._progress.end()
            if self._asker:
                await self._asker.close()
            self._workers.shutdown(cancel_futures=True)
        if self._broken:
            raise self._broken

    def _questions(self, lacking: list[tuple[Case, int]]) -> Iterator[tuple[Question, StoredAttempt | None]]:
        for chunk in chunks(lacking, 250):
            questions = [_first_question(self._job, case, repeat) for case, repeat in chunk]
            paid = self._paid.find(questions)
            yield from ((question, paid.get(question.reuse_key)) for question in questions)

    async def _work_through(self, questions: Iterator[tuple[Question, StoredAttempt | None]]) -> None:
        try:
            for question, paid in questions:
                if self._broken:
                    return
                if paid or not self._pacer.halt:
                    await self._record(await self._sample(question, paid))
        except BenchtrailError as error:
            # The other workers are left to store the replies that are in flight.
            self._broken = self._broken or error
            self._pacer.stop(Halt(str(error), needs_a_fix=True))

    async def _sample(self, question: Question, paid: StoredAttempt | None) -> Sample | None:
        suite, turns = self._job.suite, list[StoredAttempt]()
        try:
            turns.append(paid or await self._ask(question))
            if self._tool_loop:
                await self._tool_loop.converse(question, turns, self._obtain)
        except Halted:
            return None
        except Unanswered as error:
            return judging.sample_of(
                self._job.run, question, turns, (Status.ERROR, None, judging.unscored(suite, str(error)))
            )
        reply = turns[-1].attempt.reply
        assert reply is not None, "only attempts with a reply become turns"
        if suite.judge.runs_code:
            loop = asyncio.get_running_loop()
            conclusion = await loop.run_in_executor(self._workers, judging.conclude, suite, question.case, reply)
        else:
            conclusion = judging.conclude(suite, question.case, reply)
        self._reused += turns[-1].attempt.started_at < self._began_at
        return judging.sample_of(self._job.run, question, turns, conclusion)

    async def _obtain(self, question: Question) -> StoredAttempt:
        return self._paid.find([question]).get(question.reuse_key) or await self._ask(question)

    async def _ask(self, question: Question) -> StoredAttempt:
        if self._asker:
            return await self._asker.ask(question)
        if (attempt := self._job.supplied(question)) is None:
            raise Unanswered("there is no reply to this prompt")
        entry = question.answered_by(attempt, self._job.run)
        await self._recorder.write_soon(entry)
        return entry

    async def _record(self, sample: Sample | None) -> None:
        if sample is None:
            return
        await self._recorder.write_soon(sample)
        self._progress.advance(sample.status)
        if sample.status is not Status.ERROR:
            self._errors_in_a_row = 0
            return
        self._errors[str(sample.evidence.get("reason", "the judge could not decide"))] += 1
        self._errors_in_a_row += 1
        if self._asker and self._errors_in_a_row >= _MOST_ERRORS_IN_A_ROW:
            self._pacer.stop(Halt(f"{self._errors_in_a_row} samples in a row ended in an error.", needs_a_fix=False))


def _first_question(job: Job, case: Case, repeat: int) -> Question:
    suite = job.suite
    request = Request(
        messages=job.prompts[case.id],
        decoding=suite.decoding,
        tools=suite.tools.specs if suite.tools else (),
        attachments=suite.prompt.attachments(case) if job.run.provider == baseline.PROVIDER else {},
    )
    return Question.of(job.run, case, repeat, 0, request)
