from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

import benchtrail
from benchtrail.cli import arguments as a
from benchtrail.cli.run_cells import score_cell
from benchtrail.cli.tables import Format, Table
from benchtrail.cli.terminal import one_line, print_json

if TYPE_CHECKING:
    from benchtrail.audit.verification import Verification


def verify(
    bundle: a.BundleFile,
    key: a.Key = None,
    suite: Annotated[
        str | None, typer.Option("--suite", metavar="SUITE", help="Where the bundle lacks references.")
    ] = None,
    form: a.Form = Format.TABLE,
    as_json: a.Json = False,
) -> None:
    """Check a bundle's signature, totals and verdicts, with no store."""
    report(benchtrail.verify(bundle, key=key, suite=suite), a.chosen(form, as_json))


def report(result: Verification, form: Format, done: str = "") -> None:
    if form is Format.JSON:
        print_json(result)
    else:
        run = result.run
        claim = (
            f"{one_line(run.model, 100)} on {one_line(run.suite, 100)}: {score_cell('', run.overall).text}"
            if run and result.ok
            else ""
        )
        unjudged = any(check.name == "verdicts" and check.result != "passed" for check in result.checks)
        passed = "Verified, except that the verdicts were not judged again." if unjudged else "Verified."
        Table(
            title=claim + (", incomplete" if run and result.ok and not run.complete else ""),
            rows=[
                {"check": c.name, "result": c.result.replace("failed", "FAILED"), "detail": c.detail}
                for c in result.checks
            ],
            notes=[result.never_proved, f"{passed} {done}".strip() if result.ok else "Verification FAILED."],
        ).print(form)
    raise typer.Exit(0 if result.ok else 1)
