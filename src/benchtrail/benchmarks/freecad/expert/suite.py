"""The built-in suite `freecad-expert`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from benchtrail.benchmarks.freecad.expert.nest import MOST_POCKETS
from benchtrail.benchmarks.freecad.expert.probes import ExpertCadProbes
from benchtrail.benchmarks.freecad.expert.prompt import ExpertCadPrompt
from benchtrail.benchmarks.freecad.expert.report import ReportingOracle
from benchtrail.benchmarks.freecad.expert.tools import FreecadTools
from benchtrail.benchmarks.freecad.expert.variant import POCKETS, variant
from benchtrail.benchmarks.freecad.judge import FreecadJudge
from benchtrail.benchmarks.freecad.prompt import BASELINES
from benchtrail.records import BuiltIn, Case, Decoding, JsonObject, Suite, SuiteOptions
from benchtrail.userfiles.settings import Schema
from benchtrail.userfiles.suite_file import listed, with_settings

_Count = Annotated[int, Field(ge=0, le=MOST_POCKETS)]


class _ExpertCadSettings(Schema):
    pockets: Annotated[tuple[_Count, ...], BeforeValidator(listed), Field(min_length=1)] = POCKETS
    tools: bool = False
    max_turns: Annotated[int, Field(ge=2, le=200)] = 20
    cpu_seconds: Annotated[int, Field(ge=1, le=50)] = 10
    mutants: Annotated[int, Field(ge=1)] | Literal["all"] = 60


def _load(options: SuiteOptions) -> Suite:
    choices = with_settings(_ExpertCadSettings(), options)
    return _suite(variant(options.seed or 0, choices.pockets, options.limit), choices)


def for_verifying(protocol: JsonObject) -> Suite:
    tools = {"tools": True, "max_turns": protocol["tools"]["max_turns"]} if "tools" in protocol else {}
    return _suite((), _ExpertCadSettings(cpu_seconds=protocol["judge"]["options"]["cpu_seconds"], **tools))


def _suite(cases: tuple[Case, ...], choices: _ExpertCadSettings) -> Suite:
    oracle = ReportingOracle(choices.cpu_seconds)
    return Suite(
        name="freecad-expert",
        cases=cases,
        prompt=ExpertCadPrompt(oracle, choices.max_turns if choices.tools else None),
        judge=FreecadJudge(oracle, ExpertCadProbes(oracle, None if choices.mutants == "all" else choices.mutants)),
        decoding=Decoding(max_tokens=128_000),
        tools=FreecadTools(oracle, choices.max_turns) if choices.tools else None,
        baselines=BASELINES,
    )


BUILT_IN = BuiltIn(
    summary="repair of a larger FreeCAD script from its design intent; 62 cases on 31 parts",
    load=_load,
    accepts=frozenset({"seed", *_ExpertCadSettings.model_fields}),
)
