"""What a strategy may use in memory. Each part is read or worked out only if it is asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from graphnav.core.graph import Graph
from graphnav.learning.walk_graph import WalkGraph, read_arrows
from graphnav.navigation.cost_graph import CostGraph, read_cost_graph
from graphnav.navigation.request import Metric
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnav.learning.learned import LearnedGraph


@dataclass(frozen=True, eq=False)
class Inputs:
    graph: Graph
    metric: Metric
    walk_graph: Callable[[], WalkGraph]
    cost_graph: Callable[[], CostGraph]
    learned: "Callable[[], LearnedGraph]"

    @classmethod
    def of(cls, snapshot: Snapshot, metric: Metric) -> "Inputs":
        def learned() -> "LearnedGraph":
            from graphnav.learning.storage import read_learned

            return snapshot.keep(read_learned)

        walks, costs = (
            partial(snapshot.keep, _read_walk_graph, metric.directed),
            partial(snapshot.keep, read_cost_graph, metric),
        )
        return cls(snapshot.topology, metric, walks, costs, learned)

    @classmethod
    def of_learned(cls, learned: "LearnedGraph") -> "Inputs":
        """By hops, in the learning's direction, for a graph that need not be stored."""
        graph, directed = learned.graph, learned.directed
        costs = cache(lambda: CostGraph.of(graph, np.ones(len(graph.sources)), directed=directed))
        return cls(graph, Metric(directed), lambda: learned.walks, costs, lambda: learned)


def _read_walk_graph(snapshot: Snapshot, directed: bool) -> WalkGraph:
    return WalkGraph.of(snapshot.keep(read_arrows, directed), directed=directed)
