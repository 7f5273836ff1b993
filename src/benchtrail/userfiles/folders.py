"""The contents of a user's folder."""

from pathlib import Path

from benchtrail.errors import InputError

_LITTER = ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")


def entries(folder: Path) -> list[Path]:
    """In order of name, without what editors and file managers leave behind."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"Cannot read the folder {folder}: {error.strerror}. Check the path.") from None
    return [p for p in paths if not (p.name.startswith(".") or p.name.endswith("~") or p.name.lower() in _LITTER)]
