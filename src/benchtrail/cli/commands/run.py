from typing import Annotated

from typer import Option

import benchtrail
from benchtrail.cli import arguments as a
from benchtrail.cli.results import report
from benchtrail.cli.tables import Format


def run(
    suite: a.SuiteName,
    models: Annotated[
        list[str],
        Option("--model", "-m", metavar="MODEL", help="PROVIDER/NAME, or a name from benchtrail.yaml. Repeatable."),
    ],
    judge: a.JudgeName = None,
    data: a.Data = None,
    seed: a.Seed = None,
    settings: a.Settings = None,
    limit: a.Limit = None,
    repeats: a.Repeats = None,
    temperature: a.Temperature = None,
    max_tokens: a.MaxTokens = None,
    concurrency: Annotated[int, Option(metavar="N", help="The most calls at once.")] = 8,
    retries: Annotated[int, Option(metavar="N", help="Further attempts after a passing failure.")] = 5,
    rpm: Annotated[float | None, Option(metavar="N", help="The most requests a minute.")] = None,
    max_cost: Annotated[float | None, Option(metavar="USD", help="A spending cap for all these runs together.")] = None,
    fresh: Annotated[bool, Option("--fresh", help="Start a new run, and reuse no reply.")] = False,
    stream: Annotated[bool, Option("--stream", help="Stream replies, as very long ones need.")] = False,
    form: a.Form = Format.TABLE,
    as_json: a.Json = False,
) -> None:
    """Ask models and judge their answers. Repeat it to resume."""
    from benchtrail.cli.progress import TerminalProgress

    options = benchtrail.RunOptions(
        concurrency=concurrency, retries=retries, rpm=rpm, max_cost_usd=max_cost, fresh=fresh, stream=stream
    )
    changes = benchtrail.SuiteOptions(
        judge=judge,
        data=data,
        seed=seed,
        settings=a.pairs("--set", settings),
        limit=limit,
        repeats=repeats,
        temperature=temperature,
        max_tokens=max_tokens,
    )
    loaded = benchtrail.load_suite(suite, changes)
    report(
        lambda: benchtrail.run(loaded, models, options=options, progress=TerminalProgress()), a.chosen(form, as_json)
    )
