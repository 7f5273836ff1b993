"""Fetching weights from the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import model_info, snapshot_download
from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from benchtrail.errors import InputError, SetupError
from benchtrail.models.local import checkpoint
from benchtrail.models.local.convert import read_model
from benchtrail.models.local.files import choose_gguf, gguf_models
from benchtrail.models.local.quantize import check_quantization, quantized
from benchtrail.toolchains.cache import announce


def fetch_gguf(repo: str, quantization: str) -> list[Path]:
    """The repository's own GGUF files, or one made from its safetensors."""
    with _explained(repo):
        listing = model_info(repo, timeout=30)
    names = [file.rfilename for file in listing.siblings or ()]

    def download(wanted: list[str]) -> Path:
        with _explained(repo):
            return Path(snapshot_download(repo, revision=listing.sha, allow_patterns=wanted))

    if models := gguf_models(names):
        parts = choose_gguf(models, quantization)
        announce(f"Downloading {parts[0]} from {repo} (first use only)")
        folder = download(parts)
        return [folder / part for part in parts]
    if checkpoint.SINGLE not in names and checkpoint.INDEX not in names:
        raise InputError("the repository holds neither GGUF nor safetensors. Name one that does.")
    check_quantization(quantization)
    announce(f"Downloading {repo} (first use only)")
    folder = download(list(checkpoint.SETTINGS))
    # A refusal should come before gigabytes of weights do.
    read_model(folder)
    return [quantized(download(checkpoint.shard_names(folder)), quantization)]


@contextmanager
def _explained(repo: str) -> Iterator[None]:
    try:
        yield
    except GatedRepoError as error:
        raise InputError(f"{repo} is gated. Accept its terms on the hub, then set HF_TOKEN.") from error
    except (RepositoryNotFoundError, HFValidationError) as error:
        raise InputError(
            f"{repo} is neither a path nor a repository on the Hugging Face hub. Check the name, or set "
            "HF_TOKEN if it is private."
        ) from error
    except (OSError, httpx.HTTPError) as error:
        raise SetupError(
            f"cannot download {repo} from the Hugging Face hub: {' '.join(str(error).split())}\n"
            "Check the network and the free space, or give the path of a .gguf file."
        ) from error
