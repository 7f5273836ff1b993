"""Runs a binary on inputs, in a sandbox that holds no compiler, no source and no expected output."""

import os
import signal
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from benchtrail.benchmarks.reverse.compiler import compile_c
from benchtrail.errors import SetupError
from benchtrail.sandbox.process import MIB, Limits, Sandbox, run
from benchtrail.toolchains.pins import GCC, glibc

MAX_OUTPUT_BYTES = MIB // 4
MEMORY_BYTES = 256 * MIB
MOST_TIMEOUTS = 3

TIMED_OUT = "ran out of CPU time"
RAN_MACHINE_CODE = "tried to execute data as machine code"
_NOT_RUN = f"was not run, after {MOST_TIMEOUTS} time-outs"
_SIGNALS = {
    "SIGPROF": TIMED_OUT,
    "SIGSYS": RAN_MACHINE_CODE,
    "SIGXFSZ": f"wrote more than {MAX_OUTPUT_BYTES // 1024} KiB",
}
_HEADER = struct.Struct("<III")


@dataclass(frozen=True, slots=True)
class Behaviour:
    output: bytes
    exit_code: int | None
    fault: str | None = None
    cpu_s: float = field(default=0.0, compare=False)

    @property
    def ending(self) -> str:
        return self.fault or f"exit code {self.exit_code}"


def execute(binary: bytes, inputs: Sequence[bytes], cpu_s: float, trial: int = 0) -> list[Behaviour]:
    sandbox = Sandbox(
        limits=Limits(cpu_s=int(cpu_s) + 10, processes=4, disk=MIB, output=(len(inputs) + 128) * MAX_OUTPUT_BYTES * 2),
        folders={"/lib64": glibc(GCC.install())},
        files={
            "/in/program": binary,
            "/in/runner": _own("runner.c"),
            "/in/guard.so": _own("guard.c", "-fPIC", "-shared", "-nostdlib", "-Wl,-z,initfirst"),
        },
    )
    limits = (round(cpu_s * 1000), MAX_OUTPUT_BYTES, MEMORY_BYTES, MOST_TIMEOUTS, trial)
    framed = b"".join(struct.pack("<I", len(data)) + data for data in inputs)
    ended = run(sandbox, ["/in/runner", *map(str, limits)], framed)
    if ended.code != 0:
        raise SetupError(f"The runner failed with status {ended.code}: {ended.stderr[:500].decode(errors='replace')}")
    behaviours = list(_behaviours(ended.stdout))
    return behaviours + [Behaviour(b"", None, _NOT_RUN)] * (len(inputs) - len(behaviours))


@cache
def self_test() -> None:
    """A sandbox that ran nothing, or guarded nothing, would give every answer a believable 0."""
    binary = _own("self_test.c")
    if (seen := execute(binary, [b"x"], 1)) != [Behaviour(b"x confined", 7)]:
        raise SetupError(
            f"A test program does not run as it should in the sandbox: {seen[0]}. It needs seccomp filters."
        )


def _behaviours(stream: bytes) -> Iterator[Behaviour]:
    at = 0
    while at < len(stream):
        status, microseconds, length = _HEADER.unpack_from(stream, at)
        at += _HEADER.size + length
        code, output = os.waitstatus_to_exitcode(status), stream[at - length : at]
        if code >= 0:
            yield Behaviour(output, code, None, microseconds / 1e6)
            continue
        name = signal.Signals(-code).name
        if name == "SIGKILL" and microseconds < 5e6:
            raise SetupError("A program was killed from outside the sandbox. Is the machine out of memory?")
        fault = TIMED_OUT if name == "SIGKILL" else _SIGNALS.get(name, f"crashed ({name})")
        # How much it had written when time ran out depends on the machine.
        yield Behaviour(b"" if fault == TIMED_OUT else output, None, fault, microseconds / 1e6)


@cache
def _own(name: str, *flags: str) -> bytes:
    compiled = compile_c(files(__package__).joinpath(name).read_text("utf-8"), ("-O2", "-s", *flags))
    if compiled.binary is None:
        raise SetupError(
            f"The pinned gcc cannot build {name}: {compiled.messages} Delete {GCC.prefix} to install it again."
        )
    return compiled.binary
