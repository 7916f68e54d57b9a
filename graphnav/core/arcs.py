"""The moves that a graph allows, with or without its directions."""

from typing import NamedTuple

import numpy as np

from graphnav.core.graph import Adjacency, Counts, Graph, Indices, distinct_pairs, row_offsets


class Arcs(NamedTuple):
    """Compressed sparse rows, each sorted, without self-loops or repeats.

    Row `v` lists the arcs out of node v, and row `v + reverse` the arcs into it. Without directions the two are
    the same, and `reverse` is 0.
    """

    offsets: Indices
    neighbours: Indices
    reverse: int

    @classmethod
    def of(cls, nodes: int, tails: Indices, heads: Indices, *, directed: bool) -> "Arcs":
        reverse, proper = nodes if directed else 0, tails != heads
        tails, heads = tails[proper], heads[proper]
        rows, neighbours = distinct_pairs(
            np.concatenate([tails, heads + reverse]), np.concatenate([heads, tails])
        )
        return cls(row_offsets(nodes + reverse, rows), neighbours, reverse)

    @property
    def nodes(self) -> int:
        return len(self.offsets) - 1 - self.reverse

    @property
    def rows(self) -> Indices:
        """The row of each arc."""
        return np.repeat(np.arange(len(self.offsets) - 1, dtype=np.int32), np.diff(self.offsets))

    @property
    def outward(self) -> Adjacency:
        return Adjacency(self.offsets[: self.nodes + 1], self.neighbours[: self.offsets[self.nodes]])

    @property
    def inward(self) -> Adjacency:
        """Its offsets count from the first of all arcs."""
        return Adjacency(self.offsets[self.reverse :], self.neighbours)

    def find(self, rows: Indices, neighbours: Indices) -> Counts:
        """The position of each neighbour's arc in its row, or -1."""
        keys = np.append(self.rows.astype(np.int64) << 32 | self.neighbours, 2**62)
        wanted = rows.astype(np.int64) << 32 | neighbours
        positions = keys.searchsorted(wanted)
        return np.where(keys[positions] == wanted, positions, -1)


def mutual_links(graph: Graph) -> np.ndarray:
    """Which links of an undirected network were listed in both directions."""
    if graph.directed or "mutual" not in graph.edge_properties:
        return np.zeros(len(graph.sources), bool)
    return graph.edge_properties["mutual"].isin([True]).to_numpy(bool)


def arrows(graph: Graph) -> tuple[Counts, Indices, Indices]:
    """Each way to follow an arrow, as its link, tail and head. A mutual link has two."""
    mutual = np.flatnonzero(mutual_links(graph))
    return (
        np.concatenate([np.arange(len(graph.sources)), mutual]),
        np.concatenate([graph.sources, graph.targets[mutual]]),
        np.concatenate([graph.targets, graph.sources[mutual]]),
    )
