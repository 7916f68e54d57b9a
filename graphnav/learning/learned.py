"""A graph with what was learned on it, as arrays."""

from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from graphnav.core.graph import Adjacency, Counts, Graph, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.core.search import paths_from
from graphnav.learning.hotspots import hotspots_of
from graphnav.learning.lookup import Lookup

LARGEST_LOOKUP = 20_000_000
"""Numbers in the lookup. Only networks with very long distances, such as grids, come near it."""


@dataclass(frozen=True, eq=False)
class LearnedGraph:
    """Each node's flag, each arc's reward, the hotspots by rank, and their lookup."""

    graph: Graph
    flags: Counts
    rewards: NDArray[np.float64]
    hotspots: Indices
    lookup: Lookup

    @classmethod
    def of(
        cls, graph: Graph, flags: Counts, rewards: NDArray[np.float64], hotspots: int | None = None
    ) -> "LearnedGraph":
        """Choose the hotspots by `flags`. There are fewer if their lookup would not fit."""
        chosen = hotspots_of(flags, hotspots)
        lookup = build_lookup(graph.adjacency, graph.components, chosen)
        return cls(graph, flags, rewards, chosen[: len(lookup.rows)], lookup)

    def components_of(self, nodes: Indices) -> list[int]:
        return sorted(set(self.graph.components[nodes].tolist()))

    def by_degree(self) -> "LearnedGraph":
        """As many hotspots with nothing learned: degrees replace both the flags and the rewards."""
        degrees = self.graph.degrees
        return self.of(
            self.graph,
            degrees,
            degrees[self.graph.adjacency.neighbours].astype(np.float64),
            len(self.hotspots),
        )


def build_lookup(adjacency: Adjacency, components: Indices, hotspots: Indices) -> Lookup:
    """A shortest path between each two connected hotspots. Rows stop where the next would not fit."""

    def row(rank: int) -> Indices:
        connected = components[hotspots[:rank]] == components[hotspots[rank]]
        sizes, nodes, _ = paths_from(adjacency, hotspots[rank], hotspots[:rank][connected])
        inner = np.zeros(rank, np.int32)
        inner[connected] = sizes - 2
        stops = np.cumsum(sizes)
        offsets = rank + 1 + np.concatenate([[0], np.cumsum(inner)])
        return np.concatenate(
            [offsets, np.delete(nodes, np.concatenate([stops - sizes, stops - 1]))], dtype=np.int32
        )

    rows, size = [], 0
    with (
        progress("Joining hotspots", len(hotspots), "hotspots") as advance,
        closing(in_parallel(row, range(len(hotspots)))) as made,
    ):
        for packed in made:
            if (size := size + len(packed)) > LARGEST_LOOKUP:
                break
            rows.append(packed)
            advance(1)
    return join_rows(rows)


def join_rows(rows: list[Indices]) -> Lookup:
    """Put the hotspots' rows end to end."""
    return Lookup(np.concatenate(rows), np.cumsum([0, *map(len, rows[:-1])]))
