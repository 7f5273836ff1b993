"""Asking and judging, with reuse, retries, pacing and a budget."""
