from pathlib import Path
from typing import Annotated

from typer import Option

import benchtrail
from benchtrail.cli.terminal import say


def site(output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")]) -> None:
    """Write the boards and trails as static pages."""
    say(f"Open {benchtrail.site(output).resolve().as_uri()}")
