"""`freecad-expert`: its cases, its prompt and its tool, with the real freecadcmd."""

import ast
import math
import re
from random import Random
from symtable import symtable

import pytest

import benchtrail
from benchtrail.benchmarks.freecad.expert.designs import fittings, parts, script_of
from benchtrail.benchmarks.freecad.expert.nest import drawn_pockets, nest
from benchtrail.benchmarks.freecad.expert.variant import variant, with_one_fault
from benchtrail.benchmarks.mutation import fenced
from benchtrail.records import Case
from support.loopback import tool_call

NEST = nest(drawn_pockets(Random(0), 3))
DESIGNS = parts() | fittings() | {"nest": NEST}
LOOSE = [*fittings().values(), NEST]


@pytest.fixture(scope="module")
def suite():
    suite = benchtrail.load_suite("freecad-expert", benchtrail.SuiteOptions(settings={"tools": "true"}))
    yield suite
    suite.judge.close()


@pytest.fixture(scope="module")
def plain():
    """Without the nest, to be quick to build."""
    return variant(0, pockets=[0])


@pytest.fixture(scope="module")
def tray(plain):
    return next(case for case in plain if case.id == "roller-tray-a")


def test_the_hidden_sets_lie_in_the_ranges_that_the_prompt_gives():
    for design in DESIGNS.values():
        for values in design.pools.hidden:
            assert values.keys() == design.pools.parameters.keys()
            for name, (least, most, step) in design.pools.parameters.items():
                assert least <= values[name] <= most and (values[name] - least) % step == 0, (design.name, name)


def test_the_intent_explains_every_size():
    for design in DESIGNS.values():
        sizes = set(re.findall(r"(?m)^([A-Z_]+) = -?[\d.]+$", design.source))
        assert sizes == set(re.findall(r"\b[A-Z][A-Z_]+\b", design.intent)) - {"XZ"}, design.name


def test_no_function_that_nothing_calls_points_at_a_fault(suite, plain):
    """But for the nest's `sunk`, whose lost calls the prompt speaks of."""
    for case in (*suite.cases, *plain):
        nodes = list(ast.walk(ast.parse(case.input)))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}
        assert {node.name for node in nodes if isinstance(node, ast.FunctionDef)} - {"sunk"} <= used, case.id


def test_the_suite_has_the_promised_size(suite, plain):
    assert (len(suite.cases) >= 60, len({case.cluster for case in suite.cases}) >= 30) == (True, True)
    for case in (*suite.cases, *plain, *variant(2, pockets=[1])):
        assert 150 <= case.input.count("\n") <= 400, case.id


def test_a_fitting_takes_no_size_from_another_design():
    def sizes(design):
        return set(re.findall(r"(?m)^([A-Z_]+) = ", design.source))

    for fitting in LOOSE:
        assert not any(sizes(fitting) & sizes(other) for other in DESIGNS.values() if other is not fitting)


def test_no_design_hides_a_shared_function_that_a_fitting_calls():
    """Any fitting can follow any design, at some seed."""
    scripts = [script_of([(one, fault.edits)]) for one in LOOSE for fault in one.pools.faults]
    called = set(re.findall(r"(?m)^def (\w+)", "".join(script.partition("\ndoc = ")[0] for script in scripts)))
    for design in DESIGNS.values():
        every_fault = [edit for fault in design.pools.faults for edit in fault.edits]
        own = script_of([(design, every_fault)]).partition("\ndoc = ")[2]
        bound = {symbol.get_name() for symbol in symtable(own, "own", "exec").get_symbols() if symbol.is_assigned()}
        assert not bound & called, design.name


def test_the_seed_chooses_the_fitting(plain):
    def names(case):
        return [one["name"] for one in case.reference["drawn"]]

    others = variant(1, pockets=[0])
    assert sum(names(ours) != names(theirs) for ours, theirs in zip(plain, others, strict=True)) > len(plain) / 2


def test_the_cases_take_the_numbers_of_pockets_in_turn_and_change_in_nothing_else(plain):
    cases = benchtrail.load_suite("freecad-expert", benchtrail.SuiteOptions(settings={"pockets": "2,0,3"})).cases
    assert [case.tags["pockets"] for case in cases[:4]] == ["2", "0", "3", "2"]
    assert [case.reference["script"].count("        sunk(") for case in cases[:4]] == [2, 0, 3, 2]
    assert [case.reference["drawn"] for case in cases] == [case.reference["drawn"] for case in plain]
    assert cases[1] == plain[1]
    assert cases[0].reference["pockets"] != cases[3].reference["pockets"]
    with pytest.raises(benchtrail.InputError, match="pockets"):
        benchtrail.load_suite("freecad-expert", benchtrail.SuiteOptions(settings={"pockets": "31"}))


def test_the_report_sets_what_is_measured_against_what_is_required(suite, tray):
    [message] = suite.prompt.messages(tray)
    measured, required = re.search(r"\| Centre of mass \| (.+) \| (.+) \|", message.content).groups()
    assert measured != required
    assert "| FIRST | 6 | 40 | 2 |" in message.content
    assert "You have 20 turns" in message.content


def test_a_repair_of_only_what_the_report_shows_is_not_repaired(suite, tray):
    script = next(script for fault, script in with_one_fault(tray) if fault.shows == "latent")
    verdict = suite.judge.judge(tray, fenced(script))
    assert (verdict.scores["repaired"], verdict.evidence["reason"][:20]) == (0, "right as written, bu")


def test_a_piece_of_a_sphere_is_right_wherever_its_poles_are(suite):
    def dome(poles):
        ball = f"Part.makeSphere(8, App.Vector(), App.Vector{poles})"
        return (
            f"import Part\nPart.show({ball}.common(Part.makeCylinder(9, 9, App.Vector(1, 2, 2), App.Vector(1, 2, 2))))"
        )

    reference, tipped = dome((0, 0, 1)), dome((3, -1, 1))
    case = Case(id="dome", input=reference, reference={"script": reference, "variants": []})
    assert suite.judge.judge(case, fenced(tipped)).scores["repaired"] == 100


def test_the_tool_measures_a_script_at_the_models_own_values(suite, tray):
    def measure(**arguments):
        return suite.tools.run(tray, "measure", arguments)

    pin = "import Part\nD = 2\nPart.show(Part.makeCylinder(D / 2, 10))"
    said = measure(script=pin, values=[{"D": 6}, {"D": -1}], faces=True)
    assert f"Volume: {math.pi * 9 * 10:.2f}" in said
    assert "- cylinder of radius 3, from (-3, -3, 0) to (3, 3, 10)" in said
    assert 'At {"D": -1}:\nTraceback' in said
    assert measure(values=[{"D": 6}]) == "Error: the script has no top-level assignment of D."
    assert measure(script="def", values=[{}]).startswith("Error: no valid script: line 1")


@pytest.mark.exhaustive
def test_a_model_uses_the_tool_and_its_bundle_is_judged_again(cli, provider):
    def study(call):
        asked = any(message["role"] == "tool" for message in call.body["messages"])
        return fenced(first.reference["script"]) if asked else tool_call("measure", {"values": [{}]})

    [first, *_] = variant(0)
    provider.respond = study
    assert cli("run freecad-expert -m openai/mock --set tools=true --limit 1 --json").run["overall"]["score"] == 100
    measured = re.search(r"\| Volume \| (\S+)", provider.calls[0].prompt)[1]
    assert f"Volume: {measured}\n" in provider.calls[1].body["messages"][-1]["content"]
    cli("export last -o run.zip")
    assert cli("verify run.zip --json").json["checks"][-1]["result"] == "passed"


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", parts() | fittings())
def test_each_fault_shows_as_declared_and_the_oddities_are_harmless(suite, name):
    design = DESIGNS[name]
    reference = script_of([(design, [])])
    case = Case(id=name, input=reference, reference={"script": reference, "variants": list(design.pools.hidden)})

    def reason(edits):
        return suite.judge.judge(case, fenced(script_of([(design, edits)]))).evidence["reason"]

    assert reason(design.pools.oddities) == "repaired"
    for fault in design.pools.faults:
        expected = "right as written" if fault.shows == "latent" else "it runs, and the part is wrong"
        assert reason(fault.edits).startswith(expected), fault
        if fault.kind == "masking":
            assert not any(reason([edit]).startswith(("repaired", "right as written")) for edit in fault.edits), fault
