"""A user's own parts: NAME/{brief.md, reference.py, broken.py, variants.yaml}."""

from pathlib import Path

from benchtrail.errors import InputError
from benchtrail.records import Case, JsonObject
from benchtrail.userfiles.folders import entries
from benchtrail.userfiles.settings import read_settings
from benchtrail.userfiles.text import read_text

MAX_VARIANTS = 16
MAX_FILE_BYTES = 100_000
_REQUIRED = ("brief.md", "reference.py", "broken.py")


def read_parts(suite_file: Path, folder: Path) -> tuple[Case, ...]:
    parts = [path for path in entries(suite_file, folder) if path.is_dir()]
    if not parts:
        raise InputError(f"{folder} holds no part. Add a folder with {', '.join(_REQUIRED)} and variants.yaml.")
    return tuple(_part(suite_file, part) for part in parts)


def _part(suite_file: Path, folder: Path) -> Case:
    present = {path.name.lower().replace(".yml", ".yaml"): path for path in entries(suite_file, folder)}
    if missing := [name for name in (*_REQUIRED, "variants.yaml") if name not in present]:
        raise InputError(f"{folder} has no {missing[0]}. Add it.")
    brief, reference, broken = texts = [read_text(present[name], MAX_FILE_BYTES) for name in _REQUIRED]
    if blank := [name for name, text in zip(_REQUIRED, texts, strict=True) if not text.strip()]:
        raise InputError(f"{present[blank[0]]} is empty. Fill it in.")
    variants = _variants(present["variants.yaml"])
    return Case(
        id=folder.name,
        input=broken,
        context=brief,
        reference={"script": reference, "variants": variants},
        origin=str(folder),
    )


def _variants(path: Path) -> list[JsonObject]:
    settings = read_settings(path)
    if not isinstance(settings.value, list) or len(settings.value) > MAX_VARIANTS:
        raise InputError(
            f"{settings.place()}: give a list of up to {MAX_VARIANTS} items, such as [{{WIDTH: 80}}, {{HOLES: 6}}]."
        )
    for number, values in enumerate(settings.value):
        if not isinstance(values, dict) or not values:
            raise InputError(f"{settings.place(number)}: each item sets parameters, such as {{WIDTH: 80}}.")
        for name, value in values.items():
            if not (str(name).isidentifier() and isinstance(value, int | float | str)):
                raise InputError(
                    f"{settings.place(number, name)}: write NAME: VALUE, with a text or a number such as 6.5."
                )
    return settings.value
