"""One case of a run: its prompt, and each repeat's attempts, reply and evidence."""

from collections.abc import Sequence

from benchtrail.reports.trail import SampleReport, Trail
from benchtrail.web.site import paths
from benchtrail.web.site.evidence import evidence_of
from benchtrail.web.site.rendering import Page, html, plain
from benchtrail.web.site.verbatim import Clipper


def case_pages(trail: Trail, judge: str, case: str, number: int, samples: Sequence[SampleReport]) -> dict[str, Page]:
    """The page, and a file for each text that is too long for it."""
    path, clip = paths.case(trail.run.id, number), Clipper(trail.run.id, number)
    page = html(
        "case.html",
        path,
        run=trail.run,
        disclosure=trail.disclosure,
        case=case,
        number=number,
        samples=[(sample, evidence_of(sample, judge)) for sample in samples],
        clip=clip,
    )
    return {path: page} | {name: plain(text) for name, text in clip.long_texts.items()}
