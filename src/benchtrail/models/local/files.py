"""Choosing a model's GGUF files by their names."""

import re
from collections.abc import Iterable

from benchtrail.errors import InputError

DEFAULT_QUANTIZATION = "Q8_0"

_PART = re.compile(r"-\d{5}-of-(\d{5})\.gguf$")
_QUANTIZATION = re.compile(
    r"(?<![A-Z0-9])(?:UD-)?(?:[IT]?Q\d(?:_[A-Z0-9]{1,3})*|BF16|FP?16|FP?32|MXFP4(?:_MOE)?)(?![A-Z0-9])"
)


def parts_of(name: str) -> list[str]:
    """All the files of a GGUF that may be split, in order, from the name of any one."""
    if not (match := _PART.search(name)):
        return [name]
    stem, count = name[: match.start()], match[1]
    return [f"{stem}-{number:05}-of-{count}.gguf" for number in range(1, int(count) + 1)]


def gguf_models(names: Iterable[str]) -> list[str]:
    """The first file of each language model. Image projectors and importance matrices are GGUF too."""
    ggufs = (name for name in names if name.lower().endswith(".gguf"))
    others = re.compile(r"mmproj|(?:^|[/.])imatrix[^/.]*\.gguf$", re.IGNORECASE)
    return sorted({parts_of(name)[0] for name in ggufs if not others.search(name)})


def choose_gguf(models: list[str], wanted: str) -> list[str]:
    """The files for a quantization, or for a file's own name."""
    matching = [name for name in models if wanted.upper() in (name.upper(), _label(name).upper())]
    if not matching:
        offered = ", ".join(sorted({_label(name) for name in models}))
        raise InputError(f"there is no {wanted} GGUF. End the model's name with a colon and one of: {offered}")
    if len(matching) > 1:
        raise InputError(
            f"several files are {wanted}. End the model's name with a colon and one of: {', '.join(matching)}"
        )
    return parts_of(matching[0])


def _label(name: str) -> str:
    return str([name, *_QUANTIZATION.findall(name.upper())][-1])
