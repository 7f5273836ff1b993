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
    """Those that a run could give away, retired or not: it may have been made under another name, or on some cases."""
    return [
        edition
        for edition in store.hosting.editions().values()
        if edition.private
        and (
            run.suite == edition.name
            or run.protocol == edition.protocol
            or (run.source, run.options.seed, run.options.data)
            == (edition.source, edition.options.seed, edition.options.data)
        )
    ]


def disclosure_of(store: Store, run: Run) -> Disclosure:
    live = [edition for edition in private_editions(store, run) if not edition.retired]
    if not live:
        return Disclosure.FULL
    return Disclosure.NO_REFERENCES if all(edition.open_replies for edition in live) else Disclosure.SEALED
