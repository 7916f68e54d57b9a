"""The navigation paper's method: climb the rewards from both ends to hotspots, and join those by the lookup."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from graphnav.navigation.strategies.base import Finder, Strategy, Trace
from graphnav.navigation.strategies.greedy import cypher

if TYPE_CHECKING:
    from graphnav.core.graph import Graph
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.store.connection import RunQuery
    from graphnav.store.snapshot import Snapshot

LONGEST_STORED_CLIMB = 64
SAMPLED_CLIMBS = 16


class Greedy(Strategy):
    name = "greedy"
    needs_learning = True
    runs_in_cypher = True

    def finder(self, graph: Graph, learned: Callable[[], LearnedGraph]) -> Finder:
        from graphnav.navigation.strategies.greedy.kernels import ClimbArrays, greedy_paths

        arrays, lookup = ClimbArrays.of(learned()), learned().lookup
        return lambda ends, _: greedy_paths(arrays, lookup, ends)

    def derive(self, learned: LearnedGraph) -> Derived:
        """Each node's climb, if it is short, and the mean length of a sample."""
        import numpy as np

        from graphnav.learning.storage import Derived
        from graphnav.navigation.strategies.greedy.kernels import ClimbArrays, climbs

        arrays, nodes = ClimbArrays.of(learned), np.arange(len(learned.flags), dtype=np.int32)
        sample = np.linspace(0, len(nodes) - 1, SAMPLED_CLIMBS, dtype=np.int32)
        return Derived(
            {"mean_climb": int(climbs(arrays, sample, 2 * len(nodes)).sizes.mean())},
            lambda span: {"nav_route": climbs(arrays, nodes[span], LONGEST_STORED_CLIMB).split()},
            node_bytes=80,
        )

    def most_cypher_pairs(self, snapshot: Snapshot) -> float:
        most, climb = super().most_cypher_pairs(snapshot), snapshot.entry.nav.get("mean_climb", 0)
        if climb <= LONGEST_STORED_CLIMB:
            return most
        # A move in Cypher takes as long as reading 30 edges, and 10,000 as long as starting the memory engine.
        return min(most, (10_000 + snapshot.edges // 30) / int(2 * climb))

    def cypher_paths(self, snapshot: Snapshot, run: RunQuery, ends: list[list[int]]) -> list[list[int]]:
        return cypher.greedy_paths(run, ends)

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        return cypher.trace(snapshot, nodes)
