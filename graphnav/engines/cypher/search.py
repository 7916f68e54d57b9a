"""Exact search inside the database."""

from graphnav.store.connection import Run


def shortest_paths(run: Run, ends: list[list[int]]) -> list[list[int]]:
    """A shortest path for each pair of distinct nodes, empty where there is none."""
    paths: list[list[int]] = run("navigation/shortest", ends=ends)[0]["paths"]
    return paths
