"""Keeps credentials out of what a server sends back."""

import re
from collections.abc import Iterable


def without_secrets(received: bytes, secrets: Iterable[str], status: int | None) -> bytes:
    for secret in secrets:
        # Placeholders such as "EMPTY" or "anything" are ordinary words, which an answer must keep.
        wordlike = len(secret) < 8 or (len(secret) < 16 and not re.search(r"\d", secret))
        if not wordlike or (len(secret) >= 8 and status != 200):
            for spelling in {secret, secret.replace("/", "\\/")}:
                received = received.replace(spelling.encode(), b"[key]")
        elif status in (401, 403):
            received = re.sub(rb'(?<![\w"])' + re.escape(secret.encode()) + rb"(?!\w)", b"[key]", received)
    return received
