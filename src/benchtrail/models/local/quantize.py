"""A folder of safetensors as a cached, quantized GGUF."""

import subprocess
from pathlib import Path

from benchtrail.errors import InputError, SetupError
from benchtrail.models.local import checkpoint
from benchtrail.models.local.facts import file_sha256
from benchtrail.records import digest
from benchtrail.toolchains.cache import announce, cache_dir, cached_file
from benchtrail.toolchains.pins import LLAMA_CPP

CONVERTER_VERSION = 1
"""Raise this when a conversion's bytes change, so that cached ones are made again."""

# The smaller kinds need an importance matrix, measured on text.
_QUANTIZATIONS = (
    *("F32", "F16", "BF16", "Q8_0", "Q6_K", "Q5_K_M", "Q5_K_S", "Q5_1", "Q5_0", "Q4_K_M", "Q4_K_S"),
    *("Q4_1", "Q4_0", "IQ4_NL", "IQ4_XS", "Q3_K_L", "Q3_K_M", "Q3_K_S", "Q2_K"),
)


def check_quantization(quantization: str) -> None:
    if quantization.upper() not in _QUANTIZATIONS:
        raise InputError(f"safetensors cannot be made into {quantization}. Use: {', '.join(_QUANTIZATIONS)}")


def quantized(folder: Path, quantization: str) -> Path:
    check_quantization(quantization)
    quantization = quantization.upper()
    shards = checkpoint.shard_names(folder)
    if missing := [name for name in shards if not (folder / name).is_file()]:
        raise checkpoint.Unconvertible(f"{missing[0]} is missing")
    names = [name for name in (*checkpoint.SETTINGS, *shards) if (folder / name).is_file()]
    sources = {name: file_sha256(folder / name) for name in names}
    key = digest([sources, CONVERTER_VERSION, LLAMA_CPP.version])[:16]
    target = cache_dir() / "models" / f"{key}-{quantization}.gguf"
    return cached_file(target, lambda partial: _make(folder, partial, quantization))


def _make(folder: Path, target: Path, quantization: str) -> None:
    from benchtrail.models.local.convert import convert

    announce(f"Converting the weights to GGUF, {quantization} (first use only)")
    unquantized = target.with_suffix(".unquantized")
    try:
        convert(folder, unquantized)
        program = LLAMA_CPP.install() / "bin" / "llama-quantize"
        done = subprocess.run([program, unquantized, target, quantization], capture_output=True)
    finally:
        unquantized.unlink(missing_ok=True)
    if done.returncode != 0:
        tail = "\n".join(done.stderr.decode(errors="replace").splitlines()[-5:])
        raise SetupError(f"llama-quantize ended with status {done.returncode}:\n{tail}")
