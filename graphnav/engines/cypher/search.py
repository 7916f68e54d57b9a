"""Paths from inside the database, by any strategy that it has."""

from graphnav.engines.cypher.climbing import greedy_paths
from graphnav.engines.cypher.trees import landmark_paths
from graphnav.store.connection import Run
from graphnav.store.snapshot import Snapshot


def cypher_paths(snapshot: Snapshot, run: Run, strategy: str, ends: list[list[int]]) -> list[list[int]]:
    """Paths from the Cypher engine. A lone pair climbs the rewards; a batch reads the stored climbs."""
    if strategy == "greedy":
        return greedy_paths(run, ends, stored=len(ends) > 1)
    if strategy == "landmark":
        return landmark_paths(run, ends, snapshot.nodes)
    return shortest_paths(run, ends)


def shortest_paths(run: Run, ends: list[list[int]]) -> list[list[int]]:
    """A shortest path for each pair of distinct nodes, empty where there is none."""
    paths: list[list[int]] = run("navigation/shortest", ends=ends)[0]["paths"]
    return paths
