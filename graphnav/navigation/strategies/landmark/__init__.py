"""Landmark routing: shortest-path trees from the most flagged nodes, with shortcuts between their branches."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from graphnav.navigation.strategies.base import Finder, Strategy, Trace
from graphnav.navigation.strategies.landmark import cypher
from graphnav.navigation.strategies.landmark.packing import pack_trees

if TYPE_CHECKING:
    from graphnav.core.graph import Graph, Indices
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.store.connection import RunQuery
    from graphnav.store.snapshot import Snapshot

MOST_TREES, FEWEST_TREES, MOST_ENTRIES = 128, 8, 2**25


class Landmark(Strategy):
    name = "landmark"
    needs_learning = True
    runs_in_cypher = True

    def roots(self, learned: LearnedGraph) -> Indices:
        """The most flagged nodes, and fewer of them on a huge network."""
        from graphnav.learning.hotspots import ranking

        return ranking(learned.flags)[
            : max(FEWEST_TREES, min(MOST_TREES, MOST_ENTRIES // len(learned.flags)))
        ]

    def finder(self, graph: Graph, learned: Callable[[], LearnedGraph]) -> Finder:
        from graphnav.navigation.strategies.landmark.kernels import build_trees, landmark_paths

        trees = build_trees(learned(), self.roots(learned()))
        return lambda ends, _: landmark_paths(trees, ends)

    def derive(self, learned: LearnedGraph) -> Derived:
        """The roots, and each node's place in their trees."""
        from graphnav.learning.storage import Derived
        from graphnav.navigation.strategies.landmark.kernels import build_trees

        roots = self.roots(learned)
        trees = build_trees(learned, roots)
        node_bytes = 4 * (trees.stops - trees.starts) + trees.depths.strides[0] + trees.choices.strides[0]
        return Derived(
            {"landmarks": roots.tolist()}, lambda span: {"nav_trees": pack_trees(trees, span)}, node_bytes
        )

    def cypher_paths(self, snapshot: Snapshot, run: RunQuery, ends: list[list[int]]) -> list[list[int]]:
        return cypher.landmark_paths(run, ends, snapshot.nodes)

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        return cypher.trace(snapshot, nodes)
