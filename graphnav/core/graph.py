"""A network in memory: what readers and generators make, and what the store takes and gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Indices = NDArray[np.int32]
Counts = NDArray[np.int64]

MAX_NODES = 50_000_000
MAX_EDGES = 500_000_000


def count_degrees(nodes: int, sources: NDArray[np.integer[Any]], targets: NDArray[np.integer[Any]]) -> Counts:
    """How many of the edges end at each node."""
    return np.bincount(sources, minlength=nodes) + np.bincount(targets, minlength=nodes)


class Adjacency(NamedTuple):
    """Compressed rows. Node v's arcs are `offsets[v]:offsets[v + 1]`, sorted by the neighbour they reach."""

    offsets: Indices
    neighbours: Indices

    @classmethod
    def of(cls, nodes: int, sources: Indices, targets: Indices) -> "Adjacency":
        """Give each undirected edge its two arcs."""
        tails, heads = np.concatenate([sources, targets]), np.concatenate([targets, sources])
        offsets = np.concatenate([[0], np.cumsum(count_degrees(nodes, sources, targets))])
        keys = np.sort(tails.astype(np.int64) << 32 | heads)
        return cls(offsets.astype(np.int32), keys.astype(np.int32))

    @property
    def nodes(self) -> int:
        return len(self.offsets) - 1

    @property
    def degrees(self) -> Indices:
        return np.diff(self.offsets)

    @property
    def tails(self) -> Indices:
        """The node that each arc leaves."""
        return np.repeat(np.arange(self.nodes, dtype=np.int32), self.degrees)


class NamedPairs(NamedTuple):
    """Pairs of nodes as a user gave them, before they are looked up."""

    names: list[str]
    ends: NDArray[np.integer[Any]]
    """A row for each pair: the positions of its source and its target among the names."""
    where: Callable[[int], str]
    """Says where a pair stood, for an error message."""


@dataclass(frozen=True, eq=False)
class Graph:
    """An undirected simple graph. Node `i` is called `names[i]`; edge `e` is `sources[e]` → `targets[e]`.

    The two frames hold properties under their stored names, a row to a node or an edge, and may have no
    columns. A missing value is a property that is not set. Two edge properties describe the input: `rows`,
    set where more than one row was merged, and `mutual`, set where a directed input ran both ways.
    """

    names: list[str]
    sources: Indices
    targets: Indices
    node_properties: pd.DataFrame = field(default_factory=pd.DataFrame)
    edge_properties: pd.DataFrame = field(default_factory=pd.DataFrame)
    directed: bool = False
    """Whether the input had directions, so that an edge that is not `mutual` ran only along its arrow."""
    notes: tuple[str, ...] = ()
    """Sentences for the user on how the input was read."""

    @classmethod
    def numbered(cls, nodes: int, sources: Indices, targets: Indices) -> "Graph":
        """A graph whose nodes are called "0", "1" and so on."""
        return cls(list(map(str, range(nodes))), sources.astype(np.int32), targets.astype(np.int32))

    @cached_property
    def positions(self) -> dict[str, int]:
        """Each name's index."""
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def name_array(self) -> np.ndarray:
        """The names, ready to be picked by an array of indices."""
        return np.array(self.names, object)

    @cached_property
    def degrees(self) -> Counts:
        """Each node's number of edges, without the sort that `adjacency` takes."""
        return count_degrees(len(self.names), self.sources, self.targets)

    @cached_property
    def adjacency(self) -> Adjacency:
        return Adjacency.of(len(self.names), self.sources, self.targets)

    @cached_property
    def components(self) -> Indices:
        """Each node's component, numbered in the order of their first nodes."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        marks = np.ones(len(self.sources), np.int8)
        matrix = coo_array((marks, (self.sources, self.targets)), shape=(len(self.names),) * 2)
        return connected_components(matrix, directed=False)[1].astype(np.int32)
