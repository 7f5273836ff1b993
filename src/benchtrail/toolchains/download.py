"""Data files, downloaded once and checked against a pinned digest."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from benchtrail.errors import SetupError
from benchtrail.toolchains.cache import announce, cache_dir, cached_file, writing

TIMEOUT_S = 60


def fetch(url: str, sha256: str, name: str) -> Path:
    """Return a cached file called `name`, with the contents of `url`."""
    sha256 = sha256.lower()
    path = cache_dir() / "downloads" / sha256[:16] / name

    def download(partial: Path) -> None:
        announce(f"Downloading {name} (first use only)")
        with partial.open("wb") as file:
            file.writelines(_chunks(url))
        if (found := sha256_of(partial)) != sha256:
            raise SetupError(
                f"{url} has the SHA-256 {found}, not the pinned {sha256}. The download was cut short or "
                "the file has changed: try again, or use a copy that you trust."
            )

    # The path is handed to users, and an edited copy would move scores without a sign.
    if sha256_of(cached_file(path, download)) != sha256:
        with writing(path):
            path.unlink(missing_ok=True)
    return cached_file(path, download)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _chunks(url: str) -> Iterator[bytes]:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=TIMEOUT_S) as response:
            while chunk := response.read(1 << 20):
                yield chunk
    except (OSError, HTTPException) as error:
        raise SetupError(
            f"Cannot download {url}: {error}. Check the network and HTTPS_PROXY, then try again."
        ) from error
