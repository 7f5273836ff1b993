"""How much of a run may be published. Every page, route and public bundle decides it here."""

from enum import StrEnum

from benchtrail.store.entries import Edition, Run
from benchtrail.store.store import Store


class Disclosure(StrEnum):
    FULL = "full"
    NO_REFERENCES = "no_references"
    """No reference, hidden input, seed, tag or evidence that would reveal one."""
    SEALED = "sealed"
    """No reply either, because a correct one is as good as the reference. Only its digest."""


def private_editions(store: Store, run: Run) -> list[Edition]:
    """Those that a run could give away, oldest first. It may have been made under another name, or on some cases."""
    editions = sorted(store.hosting.editions().values(), key=lambda edition: edition.created_at)
    return [edition for edition in editions if edition.private and _overlap(store, run, edition)]


def _overlap(store: Store, run: Run, edition: Edition) -> bool:
    ours, theirs = ((side.source, side.options.seed, side.options.data) for side in (run, edition))
    return run.suite == edition.name or ours == theirs or store.share_a_case(run.protocol, edition.protocol)


def disclosure_of(store: Store, run: Run) -> Disclosure:
    live = [edition for edition in private_editions(store, run) if not edition.retired]
    if not live:
        return Disclosure.FULL
    return Disclosure.NO_REFERENCES if all(edition.open_replies for edition in live) else Disclosure.SEALED
