"""The built-in suite `grounded-qa`."""

from importlib.resources import files

from benchtrail.benchmarks.grounded.documents import DOCUMENTS, QUESTION_KINDS, generate
from benchtrail.benchmarks.grounded.judge import GroundedJudge
from benchtrail.records import BuiltIn, Case, Decoding, JsonObject, Message, Prompt, Suite, SuiteOptions
from benchtrail.userfiles.settings import Schema


class _GroundedPrompt(Prompt):
    def __init__(self) -> None:
        self._template = files(__package__).joinpath("prompt.txt").read_text("utf-8").rstrip()
        self.parts = {"template": self._template}

    def messages(self, case: Case) -> tuple[Message, ...]:
        return (Message("user", self._template.format(context=case.context, input=case.input)),)


def _load(options: SuiteOptions) -> Suite:
    return Suite(
        name="grounded-qa",
        cases=generate(options.seed or 0),
        prompt=_GroundedPrompt(),
        judge=GroundedJudge(Schema()),
        decoding=Decoding(max_tokens=4096),
    )


def for_verifying(protocol: JsonObject) -> Suite:
    return _load(SuiteOptions())


BUILT_IN = BuiltIn(
    summary=f"{DOCUMENTS * len(QUESTION_KINDS)} questions on {DOCUMENTS} short documents about invented things",
    load=_load,
    accepts=frozenset({"seed"}),
)
