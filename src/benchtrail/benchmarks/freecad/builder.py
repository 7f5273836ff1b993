"""Runs a script at its parameter sets, in a sandbox of its own."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ValidationError, field_validator

from benchtrail.benchmarks.freecad.freecadcmd import Freecadcmd
from benchtrail.errors import SetupError
from benchtrail.records import JsonObject
from benchtrail.sandbox.process import run

_RESULT = "/out/result.json"


class Build(BaseModel, frozen=True):
    """One run of a script, as that script's own process tells it."""

    brep: str = ""
    objects: tuple[str, ...] = ()
    error: str | None = None
    ended: str | None = None
    unsafe: str | None = None

    @property
    def failure(self) -> str | None:
        return self.error or (f"The script {self.ended}." if self.ended else None)


class Script(BaseModel, frozen=True):
    tokens: tuple[str, ...] | None = None
    """`None` if it does not parse."""
    syntax_error: str = "it cannot be parsed"
    missing_imports: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    unsafe: tuple[str, ...] = ()
    builds: tuple[Build, ...] = ()
    """In the order of the sets. They stop after a failure that the rest would repeat."""

    @field_validator("builds", mode="before")
    @classmethod
    def _readable(cls, builds: list[Any]) -> list[Build]:
        return [_build(facts) for facts in builds]


def _build(facts: Any) -> Build:
    try:
        return Build.model_validate(json.loads(json.dumps(facts, ensure_ascii=False).encode(errors="replace")))
    except ValidationError:
        return Build(ended="tampered with the export")


def run_script(freecadcmd: Freecadcmd, source: str, sets: Sequence[JsonObject], cpu_s: int) -> Script:
    text = source.encode(errors="replace").decode()
    job = json.dumps({"source": text, "sets": sets, "cpu_s": cpu_s}).encode()
    ended = run(*freecadcmd.job("building", {"/in/job.json": job}, [_RESULT]))
    if ended.code != 0 or not ended.outputs[_RESULT]:
        raise SetupError(f"FreeCAD failed with status {ended.code}: {ended.stderr[-1000:].decode(errors='replace')}")
    return Script.model_validate(json.loads(ended.outputs[_RESULT]))
