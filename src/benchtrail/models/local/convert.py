"""Llama safetensors to an unquantized GGUF, one tensor in memory at a time."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from gguf import GGMLQuantizationType, GGUFWriter, dequantize
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from benchtrail.models.local.architecture import Llama
from benchtrail.models.local.checkpoint import Unconvertible, shard_names
from benchtrail.models.local.vocabulary import Vocabulary, read_vocabulary

_ITEM_BYTES = {"BF16": 2, "F16": 2, "F32": 4}


def read_model(folder: Path) -> tuple[Llama, Vocabulary]:
    """Read everything but the weights, and refuse what cannot be converted."""
    try:
        llama = Llama.read(folder)
        return llama, read_vocabulary(folder, llama.vocab_size)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Unconvertible(f"its JSON files are not as transformers writes them ({error!r})") from error


def convert(folder: Path, target: Path) -> None:
    llama, vocabulary = read_model(folder)
    tensors = _tensors(folder, llama)
    divisors = llama.rope_divisors()
    writer = GGUFWriter(target, "llama")
    llama.add_to(writer)
    vocabulary.add_to(writer)
    for name, tensor in tensors.items():
        # llama.cpp multiplies by the norms in 32 bits only.
        dtype = "F32" if len(tensor.shape) == 1 else tensor.dtype
        size = math.prod(tensor.shape) * _ITEM_BYTES[dtype]
        writer.add_tensor_info(name, tensor.shape, np.dtype(np.float32), size, GGMLQuantizationType[dtype])
    if divisors is not None:
        writer.add_tensor_info("rope_freqs.weight", divisors.shape, divisors.dtype, divisors.nbytes)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for name, tensor in tensors.items():
            writer.write_tensor_data(_data(name, tensor, llama.head_size))
        if divisors is not None:
            writer.write_tensor_data(divisors)
    finally:
        writer.close()


def _tensors(folder: Path, llama: Llama) -> dict[str, LocalTensor]:
    found: dict[str, LocalTensor] = {}
    for shard in shard_names(folder):
        found |= _shard(folder / shard)
    tensors = {}
    for source, (name, shape) in llama.tensors().items():
        if (tensor := found.pop(source, None)) is None:
            raise Unconvertible(f"the tensor {source} is missing")
        if tensor.shape != shape:
            raise Unconvertible(f"{source} has the shape {tensor.shape}, and config.json implies {shape}")
        if tensor.dtype not in _ITEM_BYTES:
            raise Unconvertible(f"{source} is {tensor.dtype}, not one of {', '.join(_ITEM_BYTES)}")
        tensors[name] = tensor
    head = found.pop("lm_head.weight", None)
    if head and not np.array_equal(head.mmap_bytes(), tensors["token_embd.weight"].mmap_bytes()):
        raise Unconvertible("config.json ties lm_head.weight to the embeddings, and the two differ")
    # Older checkpoints store the rotary frequencies, which follow from the config.
    if unknown := [source for source in found if not source.endswith(".rotary_emb.inv_freq")]:
        raise Unconvertible(f"the tensor {unknown[0]} is no part of the Llama that config.json describes")
    return tensors


def _shard(path: Path) -> dict[str, LocalTensor]:
    try:
        tensors = SafetensorsLocal(path).tensors
    except (KeyError, TypeError, ValueError) as error:
        raise Unconvertible(f"{path.name} is damaged ({error})") from error
    size = path.stat().st_size
    if any(tensor.data_range.offset + tensor.data_range.size > size for tensor in tensors.values()):
        raise Unconvertible(f"{path.name} is cut short")
    return tensors


def _data(name: str, tensor: LocalTensor, head_size: int) -> NDArray[Any]:
    data = np.asarray(tensor.mmap_bytes())
    if len(tensor.shape) == 1:
        return dequantize(data, GGMLQuantizationType[tensor.dtype])
    if name.endswith(("attn_q.weight", "attn_k.weight")):
        # transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours.
        halves = data.reshape(tensor.shape[0] // head_size, 2, head_size // 2, -1)
        return np.ascontiguousarray(halves.swapaxes(1, 2))
    return data
