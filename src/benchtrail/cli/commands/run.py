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
    concurrency: a.Concurrency = 8,
    retries: a.Retries = 5,
    rpm: a.Rpm = None,
    max_cost: a.MaxCost = None,
    fresh: a.Fresh = False,
    stream: a.Stream = False,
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
