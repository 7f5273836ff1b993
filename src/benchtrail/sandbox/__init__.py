"""Confined processes. Whatever runs code that a model wrote goes through here."""
