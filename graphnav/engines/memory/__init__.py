"""Primitives that run on arrays, compiled by Numba."""
