"""A network in memory: what readers and generators make, and what the store takes and gives back."""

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


def distinct_pairs(
    tails: NDArray[np.integer[Any]], heads: NDArray[np.integer[Any]]
) -> tuple[Indices, Indices]:
    """The pairs in sorted order, each once."""
    keys = np.sort(tails.astype(np.int64) << 32 | heads)
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return (keys >> 32).astype(np.int32), keys.astype(np.int32)


def row_offsets(rows: int, tails: Indices) -> Indices:
    """Where each row of a compressed sparse row matrix begins, and where the last ends."""
    return np.concatenate([[0], np.cumsum(np.bincount(tails, minlength=rows))]).astype(np.int32)


class Adjacency(NamedTuple):
    """Compressed sparse rows. Node v's arcs are `offsets[v]:offsets[v + 1]`, sorted by neighbour."""

    offsets: Indices
    neighbours: Indices

    @classmethod
    def of(cls, nodes: int, sources: Indices, targets: Indices) -> "Adjacency":
        """Give each edge of a simple undirected graph its two arcs."""
        tails, heads = distinct_pairs(np.concatenate([sources, targets]), np.concatenate([targets, sources]))
        return cls(row_offsets(nodes, tails), heads)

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


@dataclass(frozen=True, eq=False)
class Graph:
    """A multigraph. Node `i` is called `names[i]`; link `e` is `sources[e]` → `targets[e]`.

    Links may be parallel, or self-loops. An edge is a pair of distinct nodes that some link joins, and `edges`,
    `degrees`, `adjacency` and `components` describe the simple undirected graph of those.

    The two frames hold properties under their stored names, a row to a node or a link, and may have no columns.
    A missing value is a property that is not set. Two link properties describe the input: `rows`, set where equal
    rows were merged, and `mutual`, set where a link of an undirected network was listed in both directions.
    """

    names: list[str]
    sources: Indices
    targets: Indices
    node_properties: pd.DataFrame = field(default_factory=pd.DataFrame)
    edge_properties: pd.DataFrame = field(default_factory=pd.DataFrame)
    directed: bool = False
    """Whether paths follow the arrows by default."""
    notes: tuple[str, ...] = ()
    """Sentences for the user on how the input was read."""
    weight: str | None = None
    """The default cost: a link property, "geo", or None for hops."""
    multigraph: bool = False
    """Whether the input was a NetworkX multigraph."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """Attributes of the whole graph, such as OSMnx's `crs`. JSON can hold them."""
    simplified: bool = False
    """Whether it was stored in format 1, which merged all rows between two nodes and dropped self-loops."""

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
    def edge_ends(self) -> tuple[Indices, Indices]:
        """Each edge's lower and higher end."""
        low, high = np.minimum(self.sources, self.targets), np.maximum(self.sources, self.targets)
        return distinct_pairs(low[low < high], high[low < high])

    @property
    def edges(self) -> int:
        return len(self.edge_ends[0])

    @cached_property
    def degrees(self) -> Counts:
        """Each node's number of neighbours."""
        return count_degrees(len(self.names), *self.edge_ends)

    @cached_property
    def adjacency(self) -> Adjacency:
        return Adjacency.of(len(self.names), *self.edge_ends)

    @cached_property
    def components(self) -> Indices:
        """Each node's component, numbered in the order of their first nodes."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        marks = np.ones(len(self.sources), np.int8)
        matrix = coo_array((marks, (self.sources, self.targets)), shape=(len(self.names),) * 2)
        return connected_components(matrix, directed=False)[1].astype(np.int32)
