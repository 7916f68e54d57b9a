"""The two engines, as batches of paths use them."""

from collections.abc import Callable, Container
from functools import partial
from typing import TYPE_CHECKING, Protocol

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.graph import Graph, Indices
from graphnav.core.paths import PathArray
from graphnav.navigation.dispatch import strategy_in
from graphnav.navigation.strategies.base import Finder, Strategy
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnav.learning.learned import LearnedGraph


class Engine(Protocol):
    batch: int
    """How many pairs it takes at a time."""

    def locate(self, names: list[str]) -> tuple[Indices, Indices]:
        """The indices and components of some nodes. An unknown name raises KeyError."""

    def names(self, nodes: Indices) -> np.ndarray: ...

    def find(self, strategy: Strategy, ends: Indices, seed: int) -> PathArray:
        """Paths between distinct, connected nodes, in components where the strategy works."""


def route(
    engine: Engine,
    strategy: Strategy,
    covered: Container[int] | None,
    ends: Indices,
    components: Indices,
    seed: int,
) -> tuple[PathArray, np.ndarray]:
    """Paths between any nodes, whose `components` are laid out like `ends`. Also mark those that fell back."""
    same = ends[:, 0] == ends[:, 1]
    connected = ~same & (components[:, 0] == components[:, 1])
    by_strategy: dict[Strategy, list[int]] = {}
    for component in np.flatnonzero(np.bincount(components[connected, 0])).tolist():
        by_strategy.setdefault(strategy_in(component, strategy, covered), []).append(component)
    rows = {used: connected & np.isin(components[:, 0], among) for used, among in by_strategy.items()}
    parts = [(mask, engine.find(used, ends[mask], seed)) for used, mask in rows.items()]
    trivial = PathArray(np.ones(same.sum(), np.int32), ends[same, 0])
    return PathArray.merged(len(ends), [(same, trivial), *parts]), connected & ~rows.get(strategy, same)


class MemoryEngine:
    """Kernels on every core. It keeps each strategy's preparation."""

    batch = 200_000

    def __init__(self, graph: Graph, learned: "Callable[[], LearnedGraph]") -> None:
        self.graph, self.learned = graph, learned
        self._finders: dict[Strategy, Finder] = {}

    @classmethod
    def of(cls, snapshot: Snapshot) -> "MemoryEngine":
        from graphnav.learning.storage import read_learned

        return cls(snapshot.topology, partial(snapshot.keep, read_learned))

    @classmethod
    def of_learned(cls, learned: "LearnedGraph") -> "MemoryEngine":
        return cls(learned.graph, lambda: learned)

    def locate(self, names: list[str]) -> tuple[Indices, Indices]:
        positions = np.fromiter(map(self.graph.positions.__getitem__, names), np.int32, len(names))
        return positions, self.graph.components[positions]

    def names(self, nodes: Indices) -> np.ndarray:
        return self.graph.name_array[nodes]

    def find(self, strategy: Strategy, ends: Indices, seed: int = 0) -> PathArray:
        from graphnav.core.parallel import in_timed_slices

        if strategy not in self._finders:
            self._finders[strategy] = strategy.finder(self.graph, self.learned)
        finder = self._finders[strategy]
        return PathArray.joined(in_timed_slices(lambda span: finder(ends[span], seed), slice(0, len(ends))))

    def find_anywhere(self, strategy: Strategy, ends: Indices, seed: int = 0) -> PathArray:
        """`route`, for a graph that need not be stored."""
        covered = (
            set(self.learned().components_of(strategy.roots(self.learned())))
            if strategy.needs_learning
            else None
        )
        return route(self, strategy, covered, ends, self.graph.components[ends], seed)[0]


class CypherEngine:
    """Queries that read only the nodes that they need."""

    batch = 20_000

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._names: dict[int, str] = {}

    def locate(self, names: list[str]) -> tuple[Indices, Indices]:
        distinct = list(dict.fromkeys(names))
        found: dict[str, tuple[int, int]] = {}
        for span in spans(len(distinct), 2 * self.batch):
            [(known, indices, components)] = self.snapshot.read("network/nodes", names=distinct[span])
            found |= dict(zip(known, zip(indices, components, strict=True), strict=True))
            self._names |= dict(zip(indices, known, strict=True))
        positions, components = np.array([found[name] for name in names], np.int32).reshape(-1, 2).T
        return positions, components

    def names(self, nodes: Indices) -> np.ndarray:
        distinct, places = np.unique(nodes, return_inverse=True)
        if missing := [node for node in distinct.tolist() if node not in self._names]:
            self._names |= dict(zip(missing, self.snapshot.names_of(missing), strict=True))
        return np.array([self._names[node] for node in distinct.tolist()], object)[places]

    def find(self, strategy: Strategy, ends: Indices, seed: int) -> PathArray:
        return PathArray.of(strategy.cypher_paths(self.snapshot, self.snapshot.read, ends.tolist()))
