"""Runs one script at each of its parameter sets, and exports the final solids. It measures nothing."""

import json
import os
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import FreeCAD
import Part

from . import reading, safety
from .forks import Report, in_fork

_KINDS = ("Part::Feature", "Sketcher::SketchObject", "PartDesign::Body", "Spreadsheet::Sheet")
# These links place an object or draw on it. They do not take its solid.
_NOT_CONSUMING = (
    "AttachmentSupport",
    "ExternalGeometry",
    "UpToFace",
    "ReferenceAxis",
    "Axis",
    "Direction",
    "MirrorPlane",
)


def main() -> None:
    job = json.loads(Path("/in/job.json").read_text())
    source, cpu_s = job["source"], job["cpu_s"]
    result = in_fork(partial(_read, source), cpu_s)
    result["builds"] = []
    if "tokens" in result:
        _warm_up(source)
    for values in job["sets"] if "tokens" in result else ():
        result["builds"].append(build := in_fork(partial(_build, source, values), cpu_s))
        # A script that fails as it is written, or hangs, is not tried at other values.
        if "ended" in build or (not values and "error" in build):
            break
    Path("/out/result.json").write_text(json.dumps(result))


def _warm_up(source: str) -> None:
    """The first object of a kind loads its module and the library of materials, which costs more than most builds."""
    document = FreeCAD.newDocument()
    for kind in _KINDS:
        if kind.partition(":")[0] in source:
            document.addObject(kind)
    FreeCAD.closeDocument(document.Name)


def _read(source: str, report: Report) -> None:
    facts = reading.read(source)
    report(facts | {"unsafe": list(safety.by_reading(source)) if "tokens" in facts else []})


def _build(source: str, values: Mapping[str, Any], report: Report) -> None:
    code = compile(reading.with_parameters(source, values), reading.SCRIPT, "exec")
    # The script may replace what it finds in FreeCAD's modules, so the export holds on to its own.
    documents, active, compound, shape_of = (
        FreeCAD.listDocuments,
        FreeCAD.activeDocument,
        Part.makeCompound,
        Part.getShape,
    )
    sys.dont_write_bytecode = True
    safety.watch(lambda harm: report({"unsafe": harm}))
    try:
        exec(
            code,
            {
                "__name__": "__main__",
                "__file__": f"{safety.FOLDER}/{reading.SCRIPT}",
                "App": FreeCAD,
                "FreeCAD": FreeCAD,
            },
        )
    except BaseException as error:
        if not (isinstance(error, SystemExit) and not error.code and documents()):
            report({"error": _traceback(error, source)})
            return
    document = active() or next(reversed(documents().values()), None)
    objects = document.Objects if document else []
    if failed := [f"{o.Name}: {o.getStatusString().strip()}"[:300] for o in objects if "Invalid" in o.State]:
        report({"error": "The recompute failed.\n" + _without_addresses("\n".join(failed[:10]))})
        return
    finals = list(_final(objects, shape_of))
    solids = [solid for _, shape in finals for solid in shape.Solids]
    report({"objects": [name for name, _ in finals], "brep": compound(solids).exportBrepToString() if solids else ""})


def _final(objects: list[Any], shape_of: Any) -> Iterator[tuple[str, Any]]:
    """The objects with a solid that no other object consumes."""
    for candidate in filter(_is_geometry, objects):
        if not any(_consumes(user, candidate) for user in candidate.InList):
            shape = shape_of(candidate)
            if not shape.isNull() and shape.Solids:
                if container := candidate.getParentGeoFeatureGroup():
                    shape.transformShape(container.getGlobalPlacement().toMatrix())
                yield candidate.Name, shape


def _is_geometry(candidate: Any) -> bool:
    return bool(candidate.isDerivedFrom("Part::Feature") or candidate.isDerivedFrom("App::Link"))


def _consumes(user: Any, candidate: Any) -> bool:
    """`InList` also holds groups, and objects that only name the candidate in an expression."""
    if not _is_geometry(user):
        return False
    links = (name for name in user.PropertiesList if "Link" in user.getTypeIdOfProperty(name))
    return any(_holds(getattr(user, name), candidate) for name in links if name not in _NOT_CONSUMING)


def _holds(value: Any, candidate: Any) -> bool:
    return any(_holds(item, candidate) for item in value) if isinstance(value, list | tuple) else value is candidate


def _traceback(error: BaseException, source: str) -> str:
    """With the script's own lines alone, so that it reads the same on every machine."""
    lines = source.split("\n")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == reading.SCRIPT]
    text = ["Traceback (most recent call last):"]
    for frame in frames[-5:]:
        line = "".join(lines[(frame.lineno or 1) - 1 : frame.lineno]).strip()[:200]
        text.append(f'  File "{reading.SCRIPT}", line {frame.lineno}, in {frame.name}\n    {line}')
    return _without_addresses("\n".join([*text, f"{type(error).__name__}: {str(error)[:1000].strip()}"]))


def _without_addresses(text: str) -> str:
    return re.sub(r"\b0x[0-9a-f]{8,}\b", "0x…", text).replace(os.environ["FREECAD_PREFIX"], "…")
