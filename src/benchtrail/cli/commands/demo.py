from typing import Annotated

import typer

import benchtrail
from benchtrail.cli.commands.board import table
from benchtrail.cli.tables import Format
from benchtrail.cli.terminal import say, warn

_MODELS = ("local/HuggingFaceTB/SmolLM2-135M-Instruct", "local/HuggingFaceTB/SmolLM2-360M-Instruct")
# Small models can ramble, and on a CPU every token is felt.
_MAX_TOKENS = 96


def demo(
    limit: Annotated[int, typer.Option(metavar="N", help="How many questions to ask.")] = 40,
) -> None:
    """Run two small open models on this machine, with no key."""
    from benchtrail.cli.progress import TerminalProgress

    warn("Running two small models on grounded-qa. The first time, this downloads about 1.2 GB.")
    suite = benchtrail.load_suite("grounded-qa", benchtrail.SuiteOptions(limit=limit, max_tokens=_MAX_TOKENS))
    small, large = results = benchtrail.run(suite, _MODELS, progress=TerminalProgress())
    table(benchtrail.board(suite)).print(Format.TABLE)
    say(f"""
Try next:
  benchtrail compare {large.id} {small.id}
  benchtrail show {large.id} --failed
  benchtrail show {large.id} {suite.cases[0].id}
  benchtrail board grounded-qa --tag question=lookup
  benchtrail run grounded-qa --limit {limit} --max-tokens {_MAX_TOKENS} -m openai/gpt-4o-mini""")
    for run in results:
        if not run.complete:
            warn(f"{run.model} is incomplete: {run.stopped or run.commonest_error}")
            raise typer.Exit(1)
