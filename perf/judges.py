"""The CPU that each execution judge takes for an answer, beside the plain way to do the same work.

Usage: python perf/judges.py [reverse] [reverse-expert] [freecad] [freecad-expert]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import benchtrail
from benchtrail.benchmarks.freecad.builder import Script
from benchtrail.benchmarks.freecad.expert.nest import nest
from benchtrail.benchmarks.freecad.freecadcmd import Freecadcmd
from benchtrail.benchmarks.freecad.gauge import Gauge
from benchtrail.benchmarks.freecad.judge import FreecadJudge
from benchtrail.benchmarks.freecad.oracle import Oracle
from benchtrail.benchmarks.freecad.probes import FreecadProbes
from benchtrail.benchmarks.reverse import compiler
from benchtrail.benchmarks.reverse.originals import inputs_of, source_of
from benchtrail.records import Case
from benchtrail.toolchains.pins import GCC


def cpu(work: Callable[[], Any]) -> tuple[float, Any]:
    """Of this process and all that it has waited for."""
    before = sum(os.times()[:4])
    result = work()
    return sum(os.times()[:4]) - before, result


def reverse() -> None:
    suite = benchtrail.load_suite("reverse")
    cases = suite.cases[::3]
    suite.judge.prepare(cases)
    suite.judge.judge(cases[0], source_of(cases[0]) + "/* loads what the judge imports */")
    gcc = GCC.install() / "bin" / "x86_64-conda-linux-gnu-gcc"

    def unconfined() -> None:
        with tempfile.TemporaryDirectory() as folder:
            source, binary = Path(folder, "a.c"), Path(folder, "a")
            for case in cases:
                source.write_text(source_of(case))
                flags = [*compiler.FLAGS, f"-{case.reference['level']}"]
                subprocess.run([gcc, *flags, source, "-o", binary, "-lm"], check=True)
                for data in inputs_of(case):
                    subprocess.run([binary], input=data, stdout=subprocess.PIPE)

    plain, _ = cpu(unconfined)
    ours, verdicts = cpu(lambda: [suite.judge.judge(case, f"{source_of(case)}/* an answer */") for case in cases])
    assert all(verdict.scores["equivalent"] == 100 for verdict in verdicts)
    each = 1000 / len(cases)
    print(
        f"reverse, {len(cases)} answers: judge {ours * each:.0f} ms, "
        f"unconfined {plain * each:.0f} ms, ratio {ours / plain:.2f}"
    )


def reverse_expert() -> None:
    suite = benchtrail.load_suite("reverse-expert", benchtrail.SuiteOptions(limit=4))
    suite.judge.prepare(suite.cases)
    suite.judge.judge(suite.cases[0], source_of(suite.cases[0]) + "/* loads what the judge imports */")
    for case in suite.cases:
        right = source_of(case)
        endless = right.replace("char name[16];", "char name[16]; for (;;);")
        (took, passed), (stopped, failed) = (cpu(partial(suite.judge.judge, case, text)) for text in (right, endless))
        assert (passed.scores["equivalent"], failed.scores["behaviour"]) == (100, 0)
        print(f"reverse-expert, {case.tags['size']} lines: a right answer {took:.2f} s, an endless one {stopped:.2f} s")


class ColdGauge(Gauge):
    def ask(self, job: str, *breps: str) -> Any:
        try:
            return super().ask(job, *breps)
        finally:
            self.close()


class ColdOracle(Oracle):
    """A new freecadcmd for each build and for each measurement."""

    def __init__(self) -> None:
        super().__init__(cpu_s=10)
        self.gauge = ColdGauge(Freecadcmd())

    def run(self, source: str, sets: Any) -> Script:
        scripts = [Oracle.run(self, source, [values]) for values in sets]
        return scripts[0].model_copy(update={"builds": tuple(script.builds[0] for script in scripts)})


def freecad() -> None:
    suite = benchtrail.load_suite("freecad-fix")
    # Scripts that run and are wrong, so that every build is measured and none is known to be the reference's.
    cases = [case for case in suite.cases if case.tags["shows"] == "silent"]
    suite.judge.prepare(cases)
    suite.judge.close()

    def judged_by(oracle: Oracle) -> list[Any]:
        judge = FreecadJudge(oracle, FreecadProbes(oracle, 0))
        verdicts = [judge.judge(case, case.input) for case in cases]
        judge.close()
        return verdicts

    cold, expected = cpu(lambda: judged_by(ColdOracle()))
    ours, verdicts = cpu(lambda: judged_by(Oracle(cpu_s=10)))
    print(
        f"freecad-fix, {len(cases)} answers: judge {ours / len(cases):.2f} s, cold {cold / len(cases):.2f} s, "
        f"{cold / ours:.2f} times less; verdicts {'identical' if verdicts == expected else 'DIFFERENT'}"
    )


def freecad_expert() -> None:
    suite = benchtrail.load_suite("freecad-expert")
    suite.judge.prepare(suite.cases)
    suite.judge.close()

    def judged(case: Case) -> None:
        """The broken script with the right nest, so that every build is measured and none is spared its work.

        The gauge's time counts only once it has ended.
        """
        [lost] = nest(case.reference["pockets"]).pools.faults[0].edits
        suite.judge.judge(case, case.input.replace(lost.replace, lost.find))
        suite.judge.close()

    seconds = [cpu(partial(judged, case))[0] for case in suite.cases]
    print(f"freecad-expert, {len(seconds)} answers: mean {fmean(seconds):.2f} s, slowest {max(seconds):.2f} s")
    print("over 5 s:", [case.id for case, took in zip(suite.cases, seconds, strict=True) if took > 5])


if __name__ == "__main__":
    judges = {
        "reverse": reverse,
        "reverse-expert": reverse_expert,
        "freecad": freecad,
        "freecad-expert": freecad_expert,
    }
    for name in sys.argv[1:] or judges:
        judges[name]()
