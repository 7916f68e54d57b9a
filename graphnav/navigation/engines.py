"""The two engines, as batches of paths use them."""

from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.batches import spans
from graphnav.core.graph import Indices
from graphnav.core.paths import PathArray
from graphnav.navigation.dispatch import Plan, runs_in_memory
from graphnav.navigation.index import Indexed
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.request import HOPS, Metric
from graphnav.navigation.strategies.base import Finder, Strategy
from graphnav.store.snapshot import Snapshot


class MemoryEngine:
    """Kernels on every core. It keeps each strategy's preparation."""

    batch = 200_000

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.graph = inputs, inputs.graph
        self._finders: dict[Strategy, Finder] = {}

    @classmethod
    def of(cls, snapshot: Snapshot, metric: Metric) -> "MemoryEngine":
        return cls(Inputs.of(snapshot, metric))

    def locate(self, names: list[str]) -> Indices:
        """The indices of some nodes, and -1 for an unknown name."""
        return np.fromiter(map(self.graph.positions.get, names, repeat(-1)), np.int32, len(names))

    def components(self, nodes: Indices, *, strong: bool) -> Indices:
        return (self.inputs.walk_graph() if strong else self.graph).components[nodes]

    def names(self, nodes: Indices) -> np.ndarray:
        return self.graph.name_array[nodes]

    def name_column(self, nodes: Indices) -> Any:
        """`names`, as a column of text."""
        return self._name_column.take(nodes)

    def find(self, strategy: Strategy, ends: Indices, seed: int = 0) -> PathArray:
        """Paths between distinct nodes, in components where the strategy works."""
        from graphnav.core.parallel import in_timed_slices

        if strategy not in self._finders:
            self._finders[strategy] = strategy.finder(self.inputs)
        finder = self._finders[strategy]
        paths = PathArray.joined(in_timed_slices(lambda span: finder(ends[span], seed), slice(0, len(ends))))
        if paths.costs is None and self.inputs.metric.weight != HOPS:
            return paths._replace(costs=self.inputs.cost_graph().path_costs(paths))
        return paths

    def is_against(self, tails: Indices, heads: Indices) -> np.ndarray:
        """For some hops, whether the link taken runs the other way."""
        return self.inputs.cost_graph().is_against(tails, heads)

    @cached_property
    def _name_column(self) -> Any:
        return pd.Series(self.graph.names, dtype="str").array


class CypherEngine:
    """The same methods as queries, which read only the nodes that they need."""

    batch = 20_000

    def __init__(self, snapshot: Snapshot, metric: Metric) -> None:
        self.snapshot, self.metric = snapshot, metric
        self._names: dict[int, str] = {}
        self._components = np.zeros((2, snapshot.nodes), np.int32)

    def locate(self, names: list[str]) -> Indices:
        distinct = list(dict.fromkeys(names))
        found: dict[str, int] = {}
        for span in spans(len(distinct), 2 * self.batch):
            [(known, indices, *components)] = self.snapshot.read("network/nodes", names=distinct[span])
            found.update(zip(known, indices, strict=True))
            self._names.update(zip(indices, known, strict=True))
            self._components[:, indices] = components
        return np.fromiter(map(found.get, names, repeat(-1)), np.int32, len(names))

    def components(self, nodes: Indices, *, strong: bool) -> Indices:
        return np.take(self._components[int(strong)], nodes)

    def names(self, nodes: Indices) -> np.ndarray:
        distinct, places = np.unique(nodes, return_inverse=True)
        if missing := [node for node in distinct.tolist() if node not in self._names]:
            self._names.update(zip(missing, self.snapshot.names_of(missing), strict=True))
        return np.array([self._names[node] for node in distinct.tolist()], object)[places]

    def name_column(self, nodes: Indices) -> Any:
        return pd.Series(self.names(nodes), dtype="str").array

    def find(self, strategy: Strategy, ends: Indices, seed: int = 0) -> PathArray:
        if isinstance(strategy, Indexed):
            paths, costs = strategy.cypher_routes(ends.tolist())
            return PathArray.of(paths)._replace(costs=np.array(costs, float))
        return PathArray.of(strategy.cypher_paths(self.snapshot, self.metric, ends.tolist()))

    def is_against(self, tails: Indices, heads: Indices) -> np.ndarray:
        from graphnav.navigation.hops import links_taken

        links = links_taken(self.snapshot, self.metric, np.column_stack([tails, heads]).tolist())
        return np.array([bool(link and link.against) for link in links], bool)


Engine = MemoryEngine | CypherEngine


def engine_for(snapshot: Snapshot, plan: Plan, pairs: int) -> Engine:
    if runs_in_memory(snapshot, plan, pairs):
        return snapshot.keep(MemoryEngine.of, plan.metric)
    return CypherEngine(snapshot, plan.metric)


def route(engine: Engine, plan: Plan, ends: Indices) -> tuple[PathArray, np.ndarray]:
    """Paths between any nodes, with none where an end is -1. Also mark those that fell back to the exact one."""
    known = (ends >= 0).all(axis=1)
    same = known & (ends[:, 0] == ends[:, 1])
    components = engine.components(ends, strong=False)
    connected = known & ~same & (components[:, 0] == components[:, 1])
    parts = [(same, PathArray(np.ones(same.sum(), np.int32), ends[same, 0]))]

    own = np.zeros_like(connected)
    if plan.strategy is not plan.exact:
        sources, targets = engine.components(ends, strong=plan.metric.directed).T
        present = np.flatnonzero(np.bincount(sources[connected])).tolist()
        working = [each for each in present if plan.strategy_between(each, each) is plan.strategy]
        own = connected & (sources == targets) & np.isin(sources, working)
    if own.any():
        paths = engine.find(plan.strategy, ends[own], plan.seed)
        if paths.costs is not None:  # It ignored the costs, and may have taken a link that has none.
            paths = paths.where(usable := ~np.isnan(paths.costs))
            own[own] = usable
        parts.append((own, paths))
    if (rest := connected & ~own).any():
        parts.append((rest, engine.find(plan.exact, ends[rest])))
    return PathArray.merged(len(ends), parts), rest & (plan.strategy is not plan.exact)
