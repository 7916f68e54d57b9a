"""Pulling power and growth in memory, compiled by Numba."""
