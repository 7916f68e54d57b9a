"""A graph with what was learned on it, as arrays."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphnav.core.arcs import Arcs
from graphnav.core.graph import Adjacency, Counts, Graph, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.core.search import paths_from
from graphnav.learning.hotspots import hotspots_of
from graphnav.learning.lookup import Lookup
from graphnav.learning.walk_graph import WalkGraph

LARGEST_LOOKUP = 20_000_000
"""Numbers in the lookup. Only networks with very long distances, such as grids, come near it."""


@dataclass(frozen=True, eq=False)
class LearnedGraph:
    """Each node's flag, each arc's reward, the hotspots by rank, and their lookup."""

    graph: Graph
    walks: WalkGraph
    flags: Counts
    rewards: NDArray[np.float64]
    """In the order of `arcs`."""
    hotspots: Indices
    lookup: Lookup
    recorded: dict[str, Any] = field(default_factory=dict)
    """If it was read from the database: what the strategies recorded in the entry."""

    @classmethod
    def of(
        cls,
        graph: Graph,
        flags: Counts,
        rewards: NDArray[np.float64],
        hotspots: int | None = None,
        *,
        directed: bool = False,
    ) -> "LearnedGraph":
        """Choose the hotspots by `flags`. There are fewer if their lookup would not fit."""
        walks, chosen = WalkGraph.of(graph, directed=directed), hotspots_of(flags, hotspots)
        lookup = build_lookup(walks, chosen)
        return cls(graph, walks, flags, rewards, chosen[: len(lookup.rows)], lookup)

    @property
    def arcs(self) -> Arcs:
        return self.walks.arcs

    @property
    def directed(self) -> bool:
        return self.walks.directed

    def components_of(self, nodes: Indices, *, directed: bool) -> list[int]:
        """The components that hold some nodes: the strong ones if `directed`, which the learning must then be."""
        return sorted(set((self.walks.components if directed else self.graph.components)[nodes].tolist()))

    def by_degree(self) -> "LearnedGraph":
        """As many hotspots with nothing learned: degrees replace both the flags and the rewards."""
        degrees = self.arcs.outward.degrees.astype(np.int64) + self.arcs.inward.degrees
        rewards = degrees[self.arcs.neighbours].astype(np.float64)
        return self.of(self.graph, degrees, rewards, len(self.hotspots), directed=self.directed)


def build_lookup(walks: WalkGraph, hotspots: Indices) -> Lookup:
    """A shortest path between each two hotspots of a component. Rows stop where the next would not fit."""
    rows, size = [], 0
    with (
        progress("Joining hotspots", len(hotspots), "hotspots") as advance,
        closing(in_parallel(partial(lookup_row, walks, hotspots), range(len(hotspots)))) as made,
    ):
        for packed in made:
            if (size := size + len(packed)) > LARGEST_LOOKUP:
                break
            rows.append(packed)
            advance(1)
    return join_rows(rows, directed=walks.directed)


def lookup_row(walks: WalkGraph, hotspots: Indices, rank: int) -> Indices:
    """The paths between one hotspot and those ranked above it."""
    sides = [walks.arcs.outward, walks.arcs.inward] if walks.directed else [walks.arcs.outward]

    def half_row(adjacency: Adjacency) -> Indices:
        connected = walks.components[hotspots[:rank]] == walks.components[hotspots[rank]]
        paths = paths_from(adjacency, hotspots[rank], hotspots[:rank][connected])
        inner = np.zeros(rank, np.int32)
        inner[connected] = paths.sizes - 2
        stops = np.cumsum(paths.sizes)
        offsets = rank + 1 + np.concatenate([[0], np.cumsum(inner)])
        return np.concatenate(
            [offsets, np.delete(paths.nodes, np.concatenate([stops - paths.sizes, stops - 1]))],
            dtype=np.int32,
        )

    return np.concatenate([half_row(side) for side in sides])


def join_rows(rows: list[Indices], *, directed: bool) -> Lookup:
    """Put the hotspots' rows end to end."""
    return Lookup(np.concatenate(rows), np.cumsum([0, *map(len, rows[:-1])]), directed)
