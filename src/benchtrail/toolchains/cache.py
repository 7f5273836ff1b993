"""The user's cache, and the one safe way to put a file in it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchtrail.errors import SetupError


def cache_dir() -> Path:
    """Where programs, weights and data files are kept. It need not exist yet."""
    if chosen := os.environ.get("BENCHTRAIL_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("benchtrail")


def announce(message: str) -> None:
    """Say what a long wait is for."""
    print(message, file=sys.stderr, flush=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Be the only process that writes `path`. The lock ends with its holder, even a killed one."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            yield
    except OSError as error:
        raise SetupError(
            f"Cannot write {path}: {error}. Free some space, or set BENCHTRAIL_CACHE to a writable folder."
        ) from error


def cached_file(path: Path, write: Callable[[Path], object]) -> Path:
    """Return `path`, having `write` make it if it is absent. It appears whole or not at all."""
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a folder that cannot be searched)
        return path
    with writing(path):
        if not path.exists():
            partial = path.with_name(f"{path.name}.partial")
            try:
                write(partial)
                with partial.open("rb") as file:
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
    return path
