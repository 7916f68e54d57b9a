"""Primitives that run inside the database."""
