"""Pinned programs and data files, fetched on first use into the user's cache."""
