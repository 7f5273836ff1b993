"""Each case's binary as it would ship, and its hidden inputs: made when first needed, and cached."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from benchtrail.benchmarks.reverse import compiler
from benchtrail.benchmarks.reverse.compiler import Arch, Compiled
from benchtrail.benchmarks.reverse.originals import Original, Originals, binary_of, source_of
from benchtrail.benchmarks.reverse_expert.composer import Starter
from benchtrail.benchmarks.reverse_expert.growing import Grown, grow
from benchtrail.benchmarks.reverse_expert.listing import ShippedListing, all_code
from benchtrail.records import Case, JsonObject, digest
from benchtrail.toolchains.cache import announce, cache_dir, cached_file

VERSION = 2
"""Of all that can change a binary or its hidden inputs, the search for them included."""
SHIPPING_FLAGS = ("-std=gnu17", "-fschedule-insns", "-fPIE", "-pie", "-fstack-protector-strong", "-Wl,-z,relro,-z,now")
"""Scheduling interleaves independent work. gcc does it unasked for most processors, though not for x86."""
ANSWER_FLAGS = ("-O0", "-fwrapv")
"""Optimizing a large answer would take seconds, and would punish a wrap-around that the binary itself has."""
_REPRODUCIBLE = ("-w", "-fno-ident", "-fno-use-linker-plugin", "-Wl,--build-id=none,-z,noexecstack,-z,separate-code")


def reference_of(source: str, starters: Sequence[Starter], level: str) -> JsonObject:
    texts = [[_as_text(starter.inputs), _as_text(starter.words)] for starter in starters]
    return {"source": source, "starters": texts, "level": level}


def shipped(source: str, level: str) -> Compiled:
    return compiler.compile_c(source, (f"-{level}",), base=(*SHIPPING_FLAGS, *_REPRODUCIBLE))


class ShippedOriginals(Originals):
    def __init__(self, cpu_s: float) -> None:
        super().__init__(Arch.X86_64, cpu_s)

    def prepare(self, cases: Sequence[Case]) -> None:
        if ungrown := {path for path in map(self._inputs_path, cases) if not path.exists()}:
            announce(f"Growing hidden inputs for {len(ungrown)} of the programs (first use only)")
        # By level, so that two threads do not wait for the inputs of one program.
        super().prepare(sorted(cases, key=lambda case: case.reference["level"]))

    def grown(self, case: Case) -> Grown:
        def write(partial: Path) -> None:
            starters = [Starter(*map(_as_bytes, starter)) for starter in case.reference["starters"]]
            grown = grow(source_of(case), starters)
            partial.write_text(json.dumps(asdict(grown) | {"inputs": _as_text(grown.inputs)}))

        return _read_grown(cached_file(self._inputs_path(case), write))

    def inputs(self, case: Case) -> list[bytes]:
        return list(self.grown(case).inputs)

    def listing(self, case: Case) -> ShippedListing:
        return _listing(self.of(case).binary)

    def compile(self, source: str, level: str, *flags: str) -> Compiled:
        return compiler.compile_c(source, (*ANSWER_FLAGS, *flags))

    def _path(self, case: Case) -> Path:
        key = digest([VERSION, super()._path(case).name, SHIPPING_FLAGS])
        return cache_dir() / "reverse-expert" / f"{key[:32]}.json"

    def _inputs_path(self, case: Case) -> Path:
        key = digest([VERSION, source_of(case), case.reference["starters"], self.toolchains])
        return cache_dir() / "reverse-expert" / f"{key[:32]}.grown.json"

    def _build(self, case: Case) -> Original:
        binary = compiler.strip(binary_of(case, shipped(source_of(case), case.reference["level"])), self.arch)
        return Original(binary, binary, (all_code(binary),), self._behaviours(case, binary))


@lru_cache(maxsize=8)
def _listing(binary: bytes) -> ShippedListing:
    return ShippedListing(binary)


@lru_cache(maxsize=64)
def _read_grown(path: Path) -> Grown:
    stored = json.loads(path.read_text())
    return Grown(_as_bytes(stored["inputs"]), tuple(stored["caught"]), tuple(stored["overrunning"]))


def _as_text(items: Sequence[bytes]) -> list[str]:
    return [item.decode("latin-1") for item in items]


def _as_bytes(items: Sequence[str]) -> tuple[bytes, ...]:
    return tuple(item.encode("latin-1") for item in items)
