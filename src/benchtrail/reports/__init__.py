"""Boards, comparisons and trails, as plain values."""
