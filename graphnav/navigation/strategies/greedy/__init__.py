"""The navigation paper's method: climb the rewards from both ends to hotspots, and join those by the lookup."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from graphnav.navigation.strategies.base import SMALL_BATCH, Finder, Strategy, Trace
from graphnav.navigation.strategies.greedy import cypher

if TYPE_CHECKING:
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.navigation.inputs import Inputs
    from graphnav.navigation.request import Metric
    from graphnav.store.snapshot import Snapshot

LONGEST_STORED_CLIMB = 64
SAMPLED_CLIMBS = 16


class Greedy(Strategy):
    name = "greedy"
    needs_learning = True

    def fixed_direction(self, learned_directed: bool) -> bool:
        return learned_directed

    def finder(self, inputs: Inputs) -> Finder:
        from graphnav.navigation.strategies.greedy.kernels import ClimbArrays, greedy_paths

        arrays, lookup = ClimbArrays.of(inputs.learned()), inputs.learned().lookup
        return lambda ends, _: greedy_paths(arrays, lookup, ends)

    def derive(self, learned: LearnedGraph) -> Derived:
        """Each node's climbs, if they are short, and the mean length of a sample."""
        import numpy as np

        from graphnav.learning.storage import Derived
        from graphnav.navigation.strategies.greedy.kernels import ClimbArrays, climbs

        arrays, nodes = ClimbArrays.of(learned), np.arange(len(learned.flags), dtype=np.int32)
        sample = np.linspace(0, len(nodes) - 1, SAMPLED_CLIMBS, dtype=np.int32)

        def columns(span: slice) -> dict[str, list[Any]]:
            out = climbs(arrays, nodes[span], LONGEST_STORED_CLIMB, outward=True).split()
            if not learned.directed:
                return {"nav_route": out, "nav_descent": [None] * len(out)}
            return {
                "nav_route": out,
                "nav_descent": climbs(arrays, nodes[span], LONGEST_STORED_CLIMB, outward=False).split(),
            }

        mean_climb = int(climbs(arrays, sample, 2 * len(nodes), outward=True).sizes.mean())
        return Derived({"mean_climb": mean_climb}, columns, node_bytes=80)

    def most_cypher_pairs(self, snapshot: Snapshot, metric: Metric) -> float | None:
        climb: int = snapshot.entry.nav.get("mean_climb", 0)
        if climb <= LONGEST_STORED_CLIMB:
            return SMALL_BATCH
        # A move in Cypher takes as long as reading 30 links, and 10,000 as long as starting the memory engine.
        return min(SMALL_BATCH, (10_000 + snapshot.links // 30) / (2 * climb))

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        return cypher.greedy_paths(snapshot, ends)

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        return cypher.trace(snapshot, nodes)
