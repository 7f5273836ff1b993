"""The trusted side of the oracle: warm FreeCAD processes that measure and draw shapes, and run no script."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any

from benchtrail.benchmarks.freecad.freecadcmd import Freecadcmd
from benchtrail.errors import SetupError
from benchtrail.sandbox.process import Running, start

_MARK = b"benchtrail:"
_CPU_S = 60


class Gauge:
    def __init__(self, freecadcmd: Freecadcmd) -> None:
        self._freecadcmd = freecadcmd
        self._idle: list[Running] = []
        self._started = ExitStack()
        # A sandbox ends with the thread that started it, and the engine's threads come and go.
        self._keeper = ThreadPoolExecutor(1, "gauge")

    def ask(self, job: str, *breps: str) -> Any:
        """A job of `inside.measuring`. `None` if the shape crashed it, or took too long."""
        try:
            server = self._idle.pop()
        except IndexError:
            server = self._keeper.submit(self._start).result()
        requests, answers = server.process.stdin, server.process.stdout
        assert requests and answers, "both are pipes"
        with suppress(BrokenPipeError):
            requests.write(json.dumps({"job": job, "breps": breps, "cpu_s": _CPU_S}).encode() + b"\n")
            requests.flush()
        for line in answers:
            if line.startswith(_MARK):
                self._idle.append(server)
                return json.loads(line.removeprefix(_MARK)).get("value")
        raise SetupError(f"The FreeCAD that measures has ended: {server.stderr()[-1000:].decode(errors='replace')}")

    def close(self) -> None:
        while self._idle:
            # It ends by itself when its input does.
            self._idle.pop().process.communicate()
        with suppress(BrokenPipeError):
            self._started.close()

    def _start(self) -> Running:
        return self._started.enter_context(start(*self._freecadcmd.job("measuring"), subprocess.PIPE, subprocess.PIPE))
