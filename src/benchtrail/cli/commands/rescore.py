from typing import Annotated

from typer import Option

import benchtrail
from benchtrail.cli import arguments as a
from benchtrail.cli.results import report
from benchtrail.cli.tables import Format


def rescore(
    run: a.RunId,
    suite: Annotated[str | None, Option("--suite", metavar="SUITE", help="The suite, if its file has moved.")] = None,
    form: a.Form = Format.TABLE,
    as_json: a.Json = False,
) -> None:
    """Judge a run's replies again, as a new run, with no call."""
    from benchtrail.cli.progress import TerminalProgress

    report(lambda: [benchtrail.rescore(run, suite=suite, progress=TerminalProgress())], a.chosen(form, as_json))
