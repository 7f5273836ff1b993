"""Programs that answer in a model's place. They get the stripped binary, and nothing else of the case."""

import os
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from benchtrail.benchmarks.reverse.prompt import BINARY
from benchtrail.errors import SetupError
from benchtrail.records import Baseline, Request


def _unrelated(request: Request) -> str:
    return files(__package__).joinpath("unrelated.c").read_text("utf-8")


def _angr(request: Request) -> str:
    """In a process of its own, with a fixed hash seed, because its output depends on the order of sets."""
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, BINARY)
        binary.write_bytes(request.attachments[BINARY])
        command = [sys.executable, "-P", "-m", f"{__package__}.decompile", str(binary)]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": "0"})
    if done.returncode != 0:
        raise SetupError(f"angr failed: {done.stderr[-500:]}")
    return done.stdout


BASELINES = {
    "unrelated": Baseline(answer=_unrelated),
    "angr": Baseline(answer=_angr, version="1, angr 9.2.213", extra="angr"),
}
