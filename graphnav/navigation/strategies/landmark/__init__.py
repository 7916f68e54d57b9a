"""Landmark routing: shortest-path trees from the most flagged nodes, with shortcuts between their branches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphnav.navigation.strategies.base import SMALL_BATCH, Finder, Strategy, Trace
from graphnav.navigation.strategies.landmark import cypher
from graphnav.navigation.strategies.landmark.packing import pack_trees

if TYPE_CHECKING:
    from graphnav.core.graph import Indices
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.navigation.inputs import Inputs
    from graphnav.navigation.request import Metric
    from graphnav.store.snapshot import Snapshot

MOST_TREES, FEWEST_TREES, MOST_ENTRIES = 128, 8, 2**25


class Landmark(Strategy):
    name = "landmark"
    needs_learning = True

    def fixed_direction(self, learned_directed: bool) -> bool:
        return False

    def roots(self, learned: LearnedGraph) -> Indices:
        """The most flagged nodes, and fewer of them on a huge network."""
        from graphnav.learning.hotspots import ranking

        return ranking(learned.flags)[
            : max(FEWEST_TREES, min(MOST_TREES, MOST_ENTRIES // len(learned.flags)))
        ]

    def finder(self, inputs: Inputs) -> Finder:
        from graphnav.navigation.strategies.landmark.kernels import build_trees, landmark_paths

        trees = build_trees(inputs.learned(), self.roots(inputs.learned()))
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

    def most_cypher_pairs(self, snapshot: Snapshot, metric: Metric) -> float | None:
        return SMALL_BATCH

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        return cypher.landmark_paths(snapshot.read, ends, snapshot.nodes)

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        return cypher.trace(snapshot, nodes)
