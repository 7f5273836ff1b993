"""Alembic migrations, one for each format version."""
