"""Using all the cores that this process may."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """In order. An error or a Ctrl-C drops the work that has not begun."""
    workers = ThreadPoolExecutor(cores())
    try:
        yield from workers.map(work, items)
    finally:
        workers.shutdown(cancel_futures=True)
