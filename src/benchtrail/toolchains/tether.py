"""Child processes that end when benchtrail does, even by `kill -9`, and not before."""

import asyncio
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any


@asynccontextmanager
async def tethered(command: Sequence[str | Path], **options: Any) -> AsyncIterator[asyncio.subprocess.Process]:
    """Run `command`, and kill it and its children on leaving. `options` are those of `Popen`."""
    # The guard leads a process group of its own, which a Ctrl-C in the terminal does not reach. It
    # kills that group when its standard input closes, which the kernel sees to if this process dies.
    guard = subprocess.Popen(["/bin/sh", "-c", "read _; kill -9 0"], stdin=subprocess.PIPE, process_group=0)
    with guard:
        process = await asyncio.create_subprocess_exec(*command, process_group=guard.pid, **options)
        try:
            yield process
        finally:
            guard.communicate()
            await process.communicate()
