"""The figures by which two networks are compared."""

from dataclasses import dataclass, field

import numpy as np

from graphnav.core.compiling import kernel
from graphnav.core.graph import Adjacency, Counts, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.core.randomness import stream
from graphnav.core.search import distances_from

SOURCES = 200


@dataclass(frozen=True, eq=False)
class Structure:
    degrees: Indices = field(repr=False)
    clustering: float
    assortativity: float
    mean_distance: float


def measure_structure(adjacency: Adjacency, *, seed: int = 0) -> Structure:
    """Take every measure of a network that has at least one edge."""
    return Structure(
        adjacency.degrees, clustering(adjacency), assortativity(adjacency), mean_distance(adjacency, seed)
    )


def degree_gap(first: Counts | Indices, second: Counts | Indices) -> float:
    """How unlike two networks' degrees are, from 0 to 1: the mean of two Kolmogorov–Smirnov distances.

    One is over nodes. It hardly sees a few hubs, so the other is over the ends of edges.
    """
    size = max(first.max(), second.max()) + 1
    nodes = np.array([np.bincount(degrees, minlength=size) for degrees in (first, second)])
    below = np.cumsum([nodes, nodes * np.arange(size)], axis=2)
    shares = below / below[:, :, -1:]
    return float(np.abs(shares[:, 0] - shares[:, 1]).max(axis=1).mean())


def clustering(adjacency: Adjacency) -> float:
    """The share of a node's pairs of neighbours that are linked, averaged over nodes. A leaf counts as 0."""
    degrees, tails, heads = adjacency.degrees.astype(np.int64), adjacency.tails, adjacency.neighbours
    # With each edge pointing at its end of higher degree, no hub's neighbours are ever scanned in full.
    rank = degrees * adjacency.nodes + np.arange(adjacency.nodes)
    upward = rank[tails] < rank[heads]
    offsets = np.searchsorted(tails[upward], np.arange(adjacency.nodes + 1))
    triangles = np.zeros(adjacency.nodes, np.int64)
    _count_triangles(offsets, heads[upward], np.full(adjacency.nodes, -1, np.int32), triangles)
    return float(np.mean(2 * triangles / np.maximum(degrees * (degrees - 1), 1)))


def assortativity(adjacency: Adjacency) -> float:
    """The correlation between the degrees at an edge's two ends (Newman, 2002). NaN if all are equal."""
    degrees = adjacency.degrees
    centred = degrees - np.average(degrees, weights=degrees)
    spread = degrees @ centred**2
    return float(centred[adjacency.tails] @ centred[adjacency.neighbours] / spread) if spread else np.nan


def mean_distance(adjacency: Adjacency, seed: int) -> float:
    """The mean distance from up to SOURCES random nodes to every other node that they can reach."""
    linked = np.flatnonzero(adjacency.degrees)
    sources = np.random.default_rng(stream(seed, "sources")).permutation(linked)[:SOURCES]
    total = pairs = 0
    with progress("Measuring distances", len(sources), "nodes") as advance:
        for distances in in_parallel(lambda source: distances_from(adjacency, source), sources):
            reached = distances[distances > 0]
            total, pairs = total + int(reached.sum()), pairs + len(reached)
            advance(1)
    return total / pairs


@kernel
def _count_triangles(offsets: Counts, heads: Indices, seen_from: Indices, triangles: Counts) -> None:
    for low in range(len(triangles)):
        for middle in heads[offsets[low] : offsets[low + 1]]:
            seen_from[middle] = low
        for middle in heads[offsets[low] : offsets[low + 1]]:
            for high in heads[offsets[middle] : offsets[middle + 1]]:
                if seen_from[high] == low:
                    triangles[low] += 1
                    triangles[middle] += 1
                    triangles[high] += 1
