"""Landmark routing: shortest-path trees from the most flagged nodes, with shortcuts between their branches."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from graphnav.learning.checksum import routes_are_current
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
        """The most flagged nodes, and fewer of them on a huge network. Once recorded, they stay if flags are edited."""
        import numpy as np

        from graphnav.learning.hotspots import ranking

        if "landmarks" in learned.recorded:
            return np.array(learned.recorded["landmarks"], np.int32)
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
        return SMALL_BATCH if routes_are_current(snapshot) else None

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        return cypher.landmark_paths(partial(cypher.stored_trees, snapshot), ends, snapshot.nodes)

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        if routes_are_current(snapshot):
            return cypher.trace(snapshot, partial(cypher.stored_trees, snapshot), nodes)
        from graphnav.learning.storage import read_learned
        from graphnav.navigation.strategies.landmark.kernels import build_trees

        learned = snapshot.keep(read_learned)
        trees = build_trees(learned, self.roots(learned))
        return cypher.trace(
            snapshot, lambda wanted: [pack_trees(trees, slice(node, node + 1))[0] for node in wanted], nodes
        )
