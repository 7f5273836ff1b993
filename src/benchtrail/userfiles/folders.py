"""The files and folders that a suite names."""

import os
from pathlib import Path

from benchtrail.errors import InputError

_SHARED = "BENCHTRAIL_DATA_PATH"
_LITTER = ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")


def entries(suite_file: Path, folder: Path) -> list[Path]:
    """In order of name, without what editors and file managers leave behind."""
    try:
        paths = sorted(named_by(suite_file, folder).iterdir())
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}. Check the path.") from None
    kept = (p for p in paths if not (p.name.startswith(".") or p.name.endswith("~") or p.name.lower() in _LITTER))
    return [named_by(suite_file, path) for path in kept]


def named_by(suite_file: Path, path: Path) -> Path:
    """A path that a suite names. The suite may be someone else's, so it reaches nothing outside its own folder."""
    allowed = [suite_file.parent, *map(Path, filter(None, os.environ.get(_SHARED, "").split(os.pathsep)))]
    if "\0" in str(path) or not any(Path(os.path.realpath(path)).is_relative_to(os.path.realpath(f)) for f in allowed):
        raise InputError(
            f"{suite_file} names {path}, which is outside its folder. Move that in, or, if you trust this suite, "
            f"set {_SHARED} to a folder that it may read."
        )
    return path
