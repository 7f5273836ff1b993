"""Reading a folder of safetensors and its settings."""

import json
from pathlib import Path
from typing import Any

from benchtrail.errors import InputError

INDEX = "model.safetensors.index.json"
SINGLE = "model.safetensors"
REQUIRED = ("config.json", "tokenizer.json", "tokenizer_config.json")
SETTINGS = (*REQUIRED, "generation_config.json", "special_tokens_map.json", "chat_template.jinja", INDEX)


class Unconvertible(InputError):
    """A conversion would not behave as the original does."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"cannot convert its safetensors: {reason}. Name a hub repository that holds this model as "
            "GGUF, or a .gguf file."
        )


def read_settings(folder: Path, name: str) -> dict[str, Any]:
    """One of the JSON files beside the weights; empty if it is optional and absent."""
    path = folder / name
    if not path.is_file():
        if name in REQUIRED:
            raise Unconvertible(f"{name} is missing")
        return {}
    try:
        settings = json.loads(path.read_bytes())
    except ValueError as error:
        raise Unconvertible(f"{name} is not JSON ({error})") from error
    if not isinstance(settings, dict):
        raise Unconvertible(f"{name} is not a JSON object")
    return settings


def shard_names(folder: Path) -> list[str]:
    return sorted(set(read_settings(folder, INDEX).get("weight_map", {}).values())) or [SINGLE]
