"""`local/HUB_REPO[:QUANT]`: open weights, served on this machine by a pinned llama.cpp."""

from benchtrail.models.local.model import LocalModel

__all__ = ["LocalModel"]
