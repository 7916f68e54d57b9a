"""Exact paths: `shortestPath` in Cypher, and balanced bidirectional search in memory."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from graphnav.navigation.strategies.base import Finder, Strategy

if TYPE_CHECKING:
    from graphnav.core.graph import Graph
    from graphnav.learning.learned import LearnedGraph
    from graphnav.store.connection import RunQuery
    from graphnav.store.snapshot import Snapshot


class Shortest(Strategy):
    name = "shortest"
    runs_in_cypher = True

    def finder(self, graph: Graph, learned: Callable[[], LearnedGraph]) -> Finder:
        from graphnav.navigation.strategies.shortest.kernels import shortest_paths

        adjacency = graph.adjacency
        return lambda ends, _: shortest_paths(adjacency, ends)

    def cypher_paths(self, snapshot: Snapshot, run: RunQuery, ends: list[list[int]]) -> list[list[int]]:
        paths: list[list[int]] = run("navigation/shortest", ends=ends)[0]["paths"]
        return paths
