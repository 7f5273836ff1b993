"""benchtrail turns model outputs into numbers that can be compared, and that anyone can check."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from benchtrail.errors import BenchtrailError, InputError, SetupError, StoreError

if TYPE_CHECKING:
    from benchtrail.api import (
        BoardOptions,
        Progress,
        RunOptions,
        SuiteOptions,
        board,
        check,
        compare,
        judge,
        load_suite,
        rescore,
        retract,
        run,
        runs,
        show,
    )
    from benchtrail.publishing import export, export_eee, import_bundle, site, submit, verify

__all__ = [
    "BenchtrailError",
    "BoardOptions",
    "InputError",
    "Progress",
    "RunOptions",
    "SetupError",
    "StoreError",
    "SuiteOptions",
    "board",
    "check",
    "compare",
    "export",
    "export_eee",
    "import_bundle",
    "judge",
    "load_suite",
    "rescore",
    "retract",
    "run",
    "runs",
    "show",
    "site",
    "submit",
    "verify",
]


def __getattr__(name: str) -> Any:
    # The API is imported on first use, so that `benchtrail --help` does not wait for it.
    if name in __all__:
        return getattr(import_module("benchtrail.api"), name, None) or getattr(
            import_module("benchtrail.publishing"), name
        )
    raise AttributeError(f"module 'benchtrail' has no attribute {name!r}")
