"""The built-in parts and fittings of `freecad-expert`.

Each is a folder with intent.md, reference.py and part.yaml: a part in `parts/`, and a fitting in `parts/fittings/`.
part.yaml gives each parameter's range as [least, most, step], the hidden sets of values, a pool of faults and a pool of
harmless oddities. Those are edits, to reference.py or to the shared `shop.py`. A fault `shows` as silent (the part is
wrong as the script stands) or latent (wrong at a hidden set alone). `parts/nest` has no part.yaml, since
the seed draws its pockets.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml
from pydantic import BaseModel

from benchtrail.benchmarks.freecad.expert.assembly import whole_script


class Edit(BaseModel, frozen=True, extra="forbid"):
    find: str
    """Whole lines, which occur once."""
    replace: str
    shop: bool = False


class Fault(BaseModel, frozen=True, extra="forbid"):
    kind: str
    shows: Literal["silent", "latent"]
    edits: tuple[Edit, ...]
    """Those of the kind `masking` are each wrong, and cancel at the script's own values."""


class Pools(BaseModel, frozen=True, extra="forbid"):
    style: str
    parameters: dict[str, tuple[int | float, int | float, int | float]]
    hidden: tuple[dict[str, int | float], ...]
    faults: tuple[Fault, ...]
    oddities: tuple[Edit, ...]


@dataclass(frozen=True, kw_only=True)
class Design:
    name: str
    intent: str
    source: str
    pools: Pools


def parts() -> dict[str, Design]:
    return _designs("parts")


def fittings() -> dict[str, Design]:
    """Small loose items that can go with any part. Each has a place of its own, and names that no part uses."""
    return _designs("parts/fittings")


def script_of(edited: Sequence[tuple[Design, Sequence[Edit]]]) -> str:
    """One script for a part and its fittings, each with its edits made."""
    sources = [_with(design.source, (edit for edit in edits if not edit.shop)) for design, edits in edited]
    return whole_script(sources, _with(_shop(), (edit for _, edits in edited for edit in edits if edit.shop)))


def _with(text: str, edits: Iterable[Edit]) -> str:
    for edit in edits:
        before, after = text.split(f"\n{edit.find}")
        text = f"{before}\n{edit.replace}{after}"
    return text


@cache
def _shop() -> str:
    return files(__package__).joinpath("parts/shop.py").read_text("utf-8")


@cache
def _designs(place: str) -> dict[str, Design]:
    return {
        folder.name: Design(
            name=folder.name,
            intent=folder.joinpath("intent.md").read_text("utf-8"),
            source=folder.joinpath("reference.py").read_text("utf-8"),
            pools=Pools.model_validate(yaml.load(folder.joinpath("part.yaml").read_bytes(), yaml.CSafeLoader)),
        )
        for folder in sorted(files(__package__).joinpath(place).iterdir(), key=str)
        if folder.joinpath("part.yaml").is_file()
    }
