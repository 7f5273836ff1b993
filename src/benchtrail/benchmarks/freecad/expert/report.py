"""Measurements in words: the prompt's inspection report, and what the tool says of a build."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchtrail.benchmarks.freecad.builder import Script
from benchtrail.benchmarks.freecad.expert.nest import faces_of_nest
from benchtrail.benchmarks.freecad.features import find_features
from benchtrail.benchmarks.freecad.geometry import Geometry, Patch, connected, geometry_from, merged
from benchtrail.benchmarks.freecad.inspection import described, inspect, number, point_text
from benchtrail.benchmarks.freecad.oracle import Oracle, Target
from benchtrail.errors import SetupError
from benchtrail.records import Case

VERSION = 2
"""Of the report's wording."""
_IN_THE_TABLE = ("solids:", "least ", "greatest ", "volume:", "area:", "centre of mass:", "faces:")
_MOST_FINDINGS = 12
_MOST_LISTED = 400
_MASTER = "These are all the faces of the master nest. Each has the box that just holds it, from the nest's origin:"


class ReportingOracle(Oracle):
    """Its symptom is a report on the broken script's own values. The hidden sets stay out of it."""

    cache_folder = f"freecad-expert-{VERSION}"

    def _compared(self, geometry: Geometry) -> Geometry:
        """FreeCAD's box round a piece of a sphere depends on where its poles are, so the whole sphere's stands in."""
        return replace(geometry, patches=[_in_whole_box(p) if p.kind == "sphere" else p for p in geometry.patches])

    def _examine(self, case: Case, targets: Sequence[Target]) -> tuple[Script, str]:
        broken = self._run_own(case, case.input, [{}])
        [build] = broken.builds
        measured = self.gauge.ask("measure", build.brep) if build.brep else None
        if not measured or "flaw" in measured:
            raise SetupError(f"This FreeCAD builds no part to inspect for {case.place}. {build.failure or ''}")
        report = inspection_report(targets[0].geometry, geometry_from(measured))
        if case.reference.get("pockets"):
            report += "\n".join(["\n", _MASTER, *(f"- {face}" for face in _faces(faces_of_nest(targets[-1].geometry)))])
        return broken, report


def _in_whole_box(sphere: Patch) -> Patch:
    low, high = ([value + side * sphere.size for value in sphere.origin] for side in (-1, 1))
    return replace(sphere, low=low, high=high)


def inspection_report(required: Geometry, measured: Geometry) -> str:
    lines = ["| | Measured | Required |", "|---|---|---|"]
    for (name, got), (_, wanted) in zip(_overall(measured), _overall(required), strict=True):
        lines.append(f"| {name} | {got} | {wanted} |")
    features = [miss for miss in inspect(required, measured).misses if not miss.startswith(_IN_THE_TABLE)]
    sections = {
        "Features out of tolerance": [miss.replace(", expected ", ", required ") for miss in features],
        "Faces that are required, and were not found": _faces(required.unmatched(measured)),
        "Faces that were found in their place": _faces(measured.unmatched(required)),
    }
    for title, findings in sections.items():
        if findings:
            lines += ["", f"{title}:", *_listed(findings, _MOST_FINDINGS)]
    return "\n".join(lines)


def measurements(geometry: Geometry, *, faces: bool) -> str:
    links = [(at, other) for at, joints in enumerate(geometry.joints) for other in joints]
    shells = [
        merged([geometry.patches[at] for at in group]) for group in connected(range(len(geometry.patches)), links)
    ]
    lines = [f"{name}: {value}" for name, value in _overall(geometry)]
    lines += ["Closed surfaces:", *_listed([_extent(shell) for shell in shells], _MOST_LISTED)]
    if faces:
        lines += ["Faces:", *_listed(_faces(geometry.patches), _MOST_LISTED)]
    elif features := find_features(geometry):
        lines += ["Features:", *_listed([f"{one.kind}: {described(one)}" for one in features], _MOST_LISTED)]
    return "\n".join(lines)


def _overall(geometry: Geometry) -> Iterator[tuple[str, str]]:
    yield "Solids", str(geometry.solids)
    yield "Extent", _extent(geometry.whole)
    yield "Volume", number(geometry.volume)
    yield "Area", number(geometry.whole.area)
    yield "Centre of mass", point_text(geometry.centre)


def _faces(patches: Sequence[Patch]) -> list[str]:
    """In order of size, which does not depend on the construction."""
    ordered = sorted(patches, key=lambda patch: (-round(patch.area, 2), [round(value, 2) for value in patch.centre]))
    return [f"{_surface(patch)}, {_extent(patch)}, area {number(patch.area)}" for patch in ordered]


def _surface(patch: Patch) -> str:
    if patch.kind in ("plane", "other"):
        return "plane" if patch.kind == "plane" else "free-form face"
    size = {"cone": "half-angle", "torus": "minor radius"}.get(patch.kind, "radius")
    return f"{'hollow ' * patch.hollow}{patch.kind} of {size} {number(patch.size)}"


def _extent(patch: Patch) -> str:
    return f"from {point_text(patch.low)} to {point_text(patch.high)}"


def _listed(items: Sequence[str], most: int) -> list[str]:
    return [f"- {item}" for item in items[:most]] + [f"- and {len(items) - most} more"] * (len(items) > most)
