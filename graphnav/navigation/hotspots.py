"""Choosing hotspots and landmarks from the flags, and the lookup of paths between hotspots."""

from contextlib import closing

import numpy as np

from graphnav.engines.memory.kernels import in_parallel
from graphnav.engines.memory.search import routes_from
from graphnav.engines.shapes import Lookup
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.progress import progress

MOST_HOTSPOTS = 1_000
LARGEST_LOOKUP = 20_000_000
"""Numbers in the lookup. Only networks with very long distances, such as grids, come near it."""
MOST_TREES, FEWEST_TREES, LARGEST_FOREST = 128, 8, 2**25


def ranking(flags: Counts) -> Indices:
    """The nodes, most flagged first, ties by index."""
    return np.argsort(-flags, kind="stable").astype(np.int32)


def knee(flags: Counts) -> int:
    """The paper's α: the place on the sorted flag curve that lies farthest below its chord.

    It is at least 1 and at most MOST_HOTSPOTS, and leaves out nodes where no walkers ever met.
    """
    curve = np.sort(flags)[::-1]
    chord = np.linspace(curve[0], curve[-1], len(curve))
    return max(1, min(int(np.argmax(chord - curve)) + 1, MOST_HOTSPOTS, int(np.count_nonzero(curve))))


def hotspots_of(flags: Counts, count: int | None = None) -> Indices:
    """The `count` most flagged nodes; by default, those up to the knee."""
    return ranking(flags)[: count or knee(flags)]


def landmarks_of(flags: Counts) -> Indices:
    """The roots of the landmark trees: the most flagged nodes, and fewer of them on a huge network."""
    return ranking(flags)[: max(FEWEST_TREES, min(MOST_TREES, LARGEST_FOREST // len(flags)))]


def overlap(some: Indices, others: Indices) -> float:
    """The share of the smaller set of hotspots that is also among as many top ones of the other."""
    size = min(len(some), len(others))
    return len(np.intersect1d(some[:size], others[:size])) / size


def build_lookup(adjacency: Adjacency, components: Indices, hotspots: Indices) -> Lookup:
    """A shortest path between each two connected hotspots. Rows stop where the next would not fit."""

    def row(rank: int) -> Indices:
        connected = components[hotspots[:rank]] == components[hotspots[rank]]
        sizes, nodes = routes_from(adjacency, hotspots[rank], hotspots[:rank][connected])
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
