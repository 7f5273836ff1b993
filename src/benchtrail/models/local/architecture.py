"""The shape of a Llama model, from its config.json."""

from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from gguf import GGUFWriter, RopeScalingType
from numpy.typing import NDArray
from pydantic import BaseModel, PositiveFloat, PositiveInt, ValidationError

from benchtrail.models.local.checkpoint import Unconvertible, read_settings


class _Rope(BaseModel, extra="forbid"):
    rope_type: Literal["default", "linear", "llama3"] = "default"
    rope_theta: PositiveFloat
    partial_rotary_factor: Literal[1] = 1
    factor: PositiveFloat = 1
    low_freq_factor: PositiveFloat = 1
    high_freq_factor: PositiveFloat = 4
    original_max_position_embeddings: PositiveInt = 8192


class Llama(BaseModel):
    """Defaults are those of transformers. A `Literal` is a setting whose other values are not converted."""

    architectures: tuple[Literal["LlamaForCausalLM"]]
    hidden_act: Literal["silu"] = "silu"
    attention_bias: Literal[False] = False
    mlp_bias: Literal[False] = False
    rope_interleaved: Literal[False] = False
    partial_rotary_factor: Literal[1] = 1
    quantization_config: None = None
    auto_map: None = None
    vocab_size: PositiveInt
    hidden_size: PositiveInt
    intermediate_size: PositiveInt
    num_hidden_layers: PositiveInt
    num_attention_heads: PositiveInt
    num_key_value_heads: PositiveInt | None = None
    head_dim: PositiveInt | None = None
    max_position_embeddings: PositiveInt = 2048
    rms_norm_eps: PositiveFloat = 1e-6
    tie_word_embeddings: bool = False
    rope: _Rope

    @classmethod
    def read(cls, folder: Path) -> Self:
        config = read_settings(folder, "config.json")
        rope: dict[str, Any] = {"rope_theta": config.get("rope_theta", 10_000)}
        rope |= config.get("rope_scaling") or config.get("rope_parameters") or {}
        if "type" in rope:
            rope.setdefault("rope_type", rope.pop("type"))
        try:
            return cls.model_validate(config | {"rope": rope})
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(part for part in first["loc"] if isinstance(part, str))
            found = "missing" if first["type"] == "missing" else f"{first['input']!r} ({first['msg']})"
            raise Unconvertible(f"in config.json, {key} is {found}") from error

    @property
    def head_size(self) -> int:
        return self.head_dim or self.hidden_size // self.num_attention_heads

    @property
    def shared_heads(self) -> int:
        return self.num_key_value_heads or self.num_attention_heads

    def tensors(self) -> dict[str, tuple[str, tuple[int, ...]]]:
        """For each tensor of the checkpoint, its name in GGUF and its shape."""
        width, inner = self.hidden_size, self.intermediate_size
        queries, keys = self.num_attention_heads * self.head_size, self.shared_heads * self.head_size
        layer: dict[str, tuple[str, tuple[int, ...]]] = {
            "input_layernorm": ("attn_norm", (width,)),
            "self_attn.q_proj": ("attn_q", (queries, width)),
            "self_attn.k_proj": ("attn_k", (keys, width)),
            "self_attn.v_proj": ("attn_v", (keys, width)),
            "self_attn.o_proj": ("attn_output", (width, queries)),
            "post_attention_layernorm": ("ffn_norm", (width,)),
            "mlp.gate_proj": ("ffn_gate", (inner, width)),
            "mlp.up_proj": ("ffn_up", (inner, width)),
            "mlp.down_proj": ("ffn_down", (width, inner)),
        }
        table = {
            f"model.layers.{number}.{source}": (f"blk.{number}.{name}", shape)
            for number in range(self.num_hidden_layers)
            for source, (name, shape) in layer.items()
        }
        table["model.embed_tokens"] = ("token_embd", (self.vocab_size, width))
        table["model.norm"] = ("output_norm", (width,))
        if not self.tie_word_embeddings:
            table["lm_head"] = ("output", (self.vocab_size, width))
        return {f"{source}.weight": (f"{name}.weight", shape) for source, (name, shape) in table.items()}

    def rope_divisors(self) -> NDArray[np.float32] | None:
        """Llama 3 slows its long waves by `factor`, keeps its short ones, and blends those between."""
        rope = self.rope
        if rope.rope_type != "llama3":
            return None
        wavelengths = 2 * np.pi * rope.rope_theta ** (np.arange(0, self.head_size, 2) / self.head_size)
        turns = rope.original_max_position_embeddings / wavelengths
        kept = np.clip((turns - rope.low_freq_factor) / (rope.high_freq_factor - rope.low_freq_factor), 0, 1)
        return np.asarray(1 / (kept + (1 - kept) / rope.factor), dtype=np.float32)

    def add_to(self, writer: GGUFWriter) -> None:
        writer.add_vocab_size(self.vocab_size)
        writer.add_context_length(self.max_position_embeddings)
        writer.add_embedding_length(self.hidden_size)
        writer.add_feed_forward_length(self.intermediate_size)
        writer.add_block_count(self.num_hidden_layers)
        writer.add_head_count(self.num_attention_heads)
        writer.add_head_count_kv(self.shared_heads)
        writer.add_key_length(self.head_size)
        writer.add_value_length(self.head_size)
        writer.add_layer_norm_rms_eps(self.rms_norm_eps)
        writer.add_rope_dimension_count(self.head_size)
        writer.add_rope_freq_base(self.rope.rope_theta)
        if self.rope.rope_type == "linear":
            writer.add_rope_scaling_type(RopeScalingType.LINEAR)
            writer.add_rope_scaling_factor(self.rope.factor)
