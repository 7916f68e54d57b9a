"""Exact paths: `shortestPath` in Cypher, and bidirectional search in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphnav.navigation.request import HOPS
from graphnav.navigation.strategies.base import SMALL_BATCH, Finder, Strategy

if TYPE_CHECKING:
    from graphnav.navigation.inputs import Inputs
    from graphnav.navigation.request import Metric
    from graphnav.store.snapshot import Snapshot


class Shortest(Strategy):
    name = "shortest"
    is_exact = True

    def finder(self, inputs: Inputs) -> Finder:
        from graphnav.navigation.strategies.shortest.breadth_first import shortest_paths
        from graphnav.navigation.strategies.shortest.dijkstra import cheapest_paths

        graph = inputs.cost_graph()
        if inputs.metric.weight == HOPS:
            return lambda ends, _: shortest_paths(graph.arcs, graph.blocked, ends)
        return lambda ends, _: cheapest_paths(graph.arcs, graph.costs, graph.blocked, ends)

    def most_cypher_pairs(self, snapshot: Snapshot, metric: Metric) -> float | None:
        """`shortestPath` knows no costs or filters, nor that a mutual link runs both ways."""
        needs_mutual = metric.directed and not snapshot.entry.directed
        return None if metric.weight != HOPS or metric.is_filtered or needs_mutual else SMALL_BATCH

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        query = "navigation/shortest_directed" if metric.directed else "navigation/shortest"
        paths: list[list[int]] = snapshot.read(query, ends=ends)[0]["paths"]
        return paths
