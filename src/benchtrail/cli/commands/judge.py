from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import benchtrail
from benchtrail.cli import arguments as a
from benchtrail.cli.results import report
from benchtrail.cli.tables import Format


def judge(
    suite: a.SuiteName,
    answers: Annotated[Path, Argument(metavar="ANSWERS", help='A line for each reply: {"case": "ID", "reply": "…"}.')],
    name: Annotated[str, Option("--name", metavar="NAME", help="Who or what answered.")],
    judge: a.JudgeName = None,
    data: a.Data = None,
    seed: a.Seed = None,
    settings: a.Settings = None,
    limit: a.Limit = None,
    repeats: a.Repeats = None,
    temperature: a.Temperature = None,
    max_tokens: a.MaxTokens = None,
    form: a.Form = Format.TABLE,
    as_json: a.Json = False,
) -> None:
    """Judge answers that were made elsewhere."""
    from benchtrail.cli.progress import TerminalProgress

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
    report(lambda: [benchtrail.judge(loaded, answers, name, progress=TerminalProgress())], a.chosen(form, as_json))
