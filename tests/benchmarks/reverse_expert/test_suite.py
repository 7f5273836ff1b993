"""`reverse-expert`, with the real gcc in the real sandbox. `benchtrail check reverse-expert` tries every case."""

import gzip
import hashlib
import json
import re
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import benchtrail
from benchtrail import SuiteOptions
from benchtrail.benchmarks.reverse.originals import source_of
from benchtrail.benchmarks.reverse_expert.composer import compose, families
from benchtrail.benchmarks.reverse_expert.originals import ShippedOriginals
from benchtrail.toolchains.pins import GCC
from support.loopback import tool_call
from support.sanitizers import sanitizing_gcc

FIRST = "reverse-expert --limit 1 --set sizes=370 --set opt=O2"
TRAPPING = ("-fsanitize=undefined,bounds-strict", "-fsanitize-trap")


def first_cases(limit):
    """One small case, or more of the usual ones."""
    settings = {"sizes": "370", "opt": "O2"} if limit == 1 else {}
    suite = benchtrail.load_suite("reverse-expert", SuiteOptions(limit=limit, settings=settings))
    suite.judge.prepare(suite.cases)
    return suite


def test_there_are_enough_cases_and_programs_of_the_stated_sizes():
    cases = benchtrail.load_suite("reverse-expert").cases
    assert len(cases) >= 60 and len({source_of(case) for case in cases}) == len({c.cluster for c in cases}) >= 30
    assert all(source_of(case).count("\n") == pytest.approx(int(case.tags["size"]), rel=0.06) for case in cases)
    levels = Counter((case.tags["size"], case.tags["opt"]) for case in cases)
    assert len(levels) == 12 and min(levels.values()) >= 4
    assert len({case.tags["size"] for case in cases[:4]}) == 4


def test_a_large_program_repeats_no_family_and_another_seed_shares_little_of_its_logic():
    def formulas(source):
        """The statements that hold two numbers or more, without their names."""
        lines = re.findall(r"(?m)^ +((?!for).*\b\d.*\W\d.*;)$", source.replace("    for ", "\n"))
        return [re.sub(r"\b[a-z][\w.]*", "x", line) for line in lines]

    def logic(program):
        """A checksum's steps have few forms, so theirs lies in the order."""
        checksums, _, stages = map(formulas, program.source.rpartition("return result;"))
        return set(stages), set(pairwise(checksums))

    one, other = compose("one", 3000), compose("other", 3000)
    assert len(set(one.families)) == len(one.families) >= 8
    assert {family for seed in "abcdefgh" for family in compose(seed, 2000).families} == set(families())
    for ours, theirs in zip(logic(one), logic(other), strict=True):
        assert len(ours & theirs) < len(ours) / 10


@pytest.mark.parametrize(("setting", "named"), [("sizes=50", "200"), ("sizes=90000", "3000"), ("opt=O9", "O3")])
def test_a_setting_out_of_range_is_refused(cli, setting, named):
    refused = cli(f"prompts reverse-expert --set {setting}")
    assert refused.code == 2 and named in refused.err


@pytest.mark.parametrize(
    ("limit", "frozen"), [(1, "7fce8015d43d0558"), pytest.param(64, "224067226b0be2f7", marks=pytest.mark.exhaustive)]
)
def test_the_prompts_and_hidden_inputs_are_frozen(limit, frozen):
    """A change here must come with a new build version, or models would get different questions under one protocol."""
    suite, originals, whole = first_cases(limit), ShippedOriginals(0.25), hashlib.sha256()
    for case in suite.cases:
        prompt = suite.prompt.messages(case)[0].content
        assert f"-{case.tags['opt']} -std=gnu17 -fschedule-insns -fPIE" in prompt and "call __stack_chk_fail" in prompt
        assert not re.search(r"(?m)^(main|sub_\w+):", prompt)
        whole.update(repr([prompt, originals.inputs(case)]).encode())
    assert whole.hexdigest()[:16] == frozen


@pytest.mark.parametrize("limit", [1, pytest.param(64, marks=pytest.mark.exhaustive)])
def test_the_hidden_inputs_take_the_branches_that_gcov_counts_and_meet_no_undefined_behaviour(write, limit):
    """Unconfined: these are our own programs, and the sanitizers need a free hand. `pytest -s` prints the shares."""
    originals, shares = ShippedOriginals(0.25), []
    for case in {case.cluster: case for case in first_cases(limit).cases}.values():
        gcc = sanitizing_gcc() if limit > 1 else [GCC.install() / "bin" / "x86_64-conda-linux-gnu-gcc", *TRAPPING]
        write("a.c", source_of(case))
        subprocess.run([*gcc, "a.c", "-o", "sanitized"], check=True)
        subprocess.run([gcc[0], "--coverage", "a.c", "-o", "counted"], check=True)
        for data in originals.inputs(case):
            for program in ("./sanitized", "./counted"):
                done = subprocess.run(
                    [program], input=data, capture_output=True, env={"ASAN_OPTIONS": "detect_leaks=0"}
                )
                assert (done.stderr, 0 <= done.returncode <= 9) == (b"", True), case.id
        subprocess.run([str(gcc[0])[:-1] + "ov", "-bj", "counted-a.gcda"], check=True, capture_output=True)
        Path("counted-a.gcda").unlink()
        [file] = json.loads(gzip.decompress(Path("counted-a.gcov.json.gz").read_bytes()))["files"]
        taken = [branch["count"] > 0 for line in file["lines"] for branch in line["branches"]]
        shares.append((sum(taken), len(taken)))
    print(min(taken / of for taken, of in shares), *map(sum, zip(*shares, strict=True)))
    assert min(taken / of for taken, of in shares) >= 0.95


def test_a_sample_passes_the_check(cli):
    findings = cli(f"check {FIRST} --set mutants=3 --json").json["findings"]
    assert [(finding["ok"], finding["tried"]) for finding in findings[:5]] == [(True, n) for n in (1, 1, 1, 3, 1)]


def test_an_answer_may_wrap_around_and_its_run_has_the_tables_and_verifies(cli, write):
    [case] = first_cases(1).cases
    wrapping = "int main(void)\n{\nvolatile int top = 2147483647; int n = top; if (n + 1 > n) return 9;"
    write("a.jsonl", json.dumps({"case": case.id, "reply": source_of(case).replace("int main(void)\n{", wrapping)}))
    run = cli(f"judge {FIRST} a.jsonl --name reference --json").run
    assert run["axes"]["equivalent"]["score"] == 100
    assert re.search(r"lines +over 370 +under 370 +over 370", cli("show last").out)
    assert cli("export last -o run.zip").code == cli("verify run.zip").code == 0


def test_a_scripted_model_finds_main_with_the_tools(cli, provider):
    source = source_of(first_cases(1).cases[0])
    stage = re.search(r'\{"(\w+)"', source)[1]

    def investigate(call):
        results = [message["content"] for message in call.body["messages"] if message["role"] == "tool"]

        def found(turn, pattern):
            return re.search(pattern, results[turn])[1]

        steps = [
            lambda: tool_call("list_sections", {}),
            lambda: tool_call("disassemble", {"address": found(0, r"entry point: (\w+)"), "instructions": 13}),
            lambda: tool_call("disassemble", {"address": found(1, r"rdi, \[\.(\w+)"), "instructions": 30}),
            lambda: tool_call("read_data", {"address": found(0, r"\.rodata: (\w+)"), "length": 200}),
            lambda: tool_call("disassemble", {"address": found(0, r"\.rodata: (\w+)"), "instructions": 1}),
            lambda: tool_call("run_binary", {"inputs": ["nobody\n"]}),
            lambda: tool_call("try_source", {"source": source.replace(" %s", "%s"), "inputs": ["", "nobody\n"]}),
            lambda: f"```c\n{source}```",
        ]
        return steps[len(results)]()

    provider.respond = investigate
    assert cli(f"run {FIRST} -m openai/mock --set tools=true --json").run["overall"]["score"] == 100
    [sample] = cli("show last --json").json["samples"]
    _, start, main, data, outside, ran, tried = (a["tool_calls"][0]["result"] for a in sample["attempts"][:-1])
    assert "__libc_start_main" in start and "fs:[0x28]" in main and stage in data and " nobody\n" in ran
    assert outside.startswith("Error") and tried.startswith("input 1: the same\ninput 2: DIFFERENT")
    assert ".text" not in provider.calls[0].prompt
