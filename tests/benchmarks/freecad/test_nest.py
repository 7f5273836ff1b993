"""The nest of `freecad-expert`, with the real freecadcmd."""

import ast
import math
import re
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import benchtrail
from benchtrail.benchmarks.freecad.expert.designs import script_of
from benchtrail.benchmarks.freecad.expert.nest import MOST_POCKETS, drawn_pockets, faces_of_nest, nest
from benchtrail.benchmarks.freecad.expert.report import ReportingOracle
from benchtrail.benchmarks.freecad.geometry import geometry_from
from benchtrail.benchmarks.mutation import fenced


@pytest.fixture(scope="module")
def suite():
    suite = benchtrail.load_suite("freecad-expert", benchtrail.SuiteOptions(settings={"pockets": "4"}))
    yield suite
    suite.judge.close()


@pytest.fixture(scope="module")
def tray(suite):
    return next(case for case in suite.cases if case.id == "roller-tray-a")


@pytest.fixture(scope="module")
def faces():
    oracle = ReportingOracle(10)

    def of(pockets):
        [build] = oracle.run(script_of([(nest(pockets), [])]), [{"NEST": 1}]).builds
        return faces_of_nest(geometry_from(oracle.gauge.ask("measure", build.brep)))

    yield of
    oracle.gauge.close()


def kept_corners(pocket, faces):
    """Those at which the floor and two walls meet, each leaning as the script's docstring says."""
    width, length, floor, turn, tilt, roll, drafts = ast.literal_eval(pocket.removeprefix("sunk"))
    attitude = Rotation.from_euler("ZYZ", [turn, tilt, roll], degrees=True)
    lean = np.radians(drafts)
    for i, j in product((0, 1), repeat=2):
        corner = floor + attitude.apply([width * (i - 0.5), length * (j - 0.5), 0])
        normals = [
            [0, 0, 1],
            [(1 - 2 * i) * math.cos(lean[i]), 0, math.sin(lean[i])],
            [0, (1 - 2 * j) * math.cos(lean[2 + j]), math.sin(lean[2 + j])],
        ]
        here = [face for face in faces if np.allclose(np.clip(corner, face.low, face.high), corner)]
        if all(any(np.allclose(face.axis, normal) for face in here) for normal in attitude.apply(normals)):
            yield corner


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 40))])
def test_each_pocket_keeps_one_or_two_corners_of_its_floor(faces, seed):
    pockets = drawn_pockets(Random(seed), MOST_POCKETS)
    built = faces(pockets)
    assert len(pockets) == MOST_POCKETS
    assert {len(list(kept_corners(pocket, built))) for pocket in pockets} <= {1, 2}


def test_the_prompt_lists_the_nests_faces_and_none_of_its_pockets(suite, tray, faces):
    [message] = suite.prompt.messages(tray)
    report, master = message.content.split("faces of the master nest.")
    listed = [float(area) for area in re.findall(r"(?m)^- plane, .* area (\S+)$", master)]
    assert listed == sorted((round(face.area, 2) for face in faces(tray.reference["pockets"])), reverse=True)
    assert "into which 4 pockets" in report
    assert not any(pocket in message.content for pocket in tray.reference["pockets"])


def test_a_pocket_that_is_one_degree_off_is_not_repaired(suite, tray):
    script, pocket = tray.reference["script"], tray.reference["pockets"][0]
    width, length, floor, turn, *rest = ast.literal_eval(pocket.removeprefix("sunk"))

    def reason(degrees):
        answer = script.replace(pocket, f"sunk{(width, length, floor, turn + degrees, *rest)}")
        return suite.judge.judge(tray, fenced(answer)).evidence["reason"]

    assert reason(1) == "right as written, but wrong at 1 of 4 hidden parameter sets"
    assert reason(-360) == "repaired"
