"""Closeness, and the paper's centre-strategic paths: those that rise toward the centre and then only fall."""

import numpy as np

from graphnav.core.graph import Adjacency, Counts, Graph
from graphnav.core.parallel import in_parallel
from graphnav.core.paths import PathArray
from graphnav.core.progress import progress
from graphnav.core.randomness import draw, stream
from graphnav.core.search import distances_from

ARC_BUDGET = 600_000_000


def pivot_count(adjacency: Adjacency) -> int:
    """How many nodes of each component distances are measured from. All of them make closeness exact."""
    return max(32, ARC_BUDGET // (len(adjacency.neighbours) + adjacency.nodes))


def farness(graph: Graph) -> Counts:
    """Each node's summed distance to the pivots of its component: lower is more central."""
    adjacency, components = graph.adjacency, graph.components
    shuffled = np.lexsort((draw(stream(0, "pivots"), np.arange(adjacency.nodes)), components)).astype(
        np.int32
    )
    sizes = np.bincount(components)
    firsts = np.cumsum(sizes) - sizes

    def from_pivots(number: int) -> np.ndarray:
        return distances_from(adjacency, shuffled[firsts[sizes > number] + number]).clip(min=0)

    total, rounds = np.zeros(adjacency.nodes, np.int64), min(pivot_count(adjacency), int(sizes.max()))
    with progress("Measuring closeness", rounds, "searches") as advance:
        for distances in in_parallel(from_pivots, range(rounds)):
            total += distances
            advance(1)
    return total


def centre_strategic(paths: PathArray, farness: Counts) -> np.ndarray:
    """For each path, whether closeness along it has one peak at most, ends included and equals merged."""
    owners = paths.owners
    slopes = np.sign(-np.diff(farness[paths.nodes]))
    real = (owners[1:] == owners[:-1]) & (slopes != 0)
    owners, slopes = owners[1:][real], slopes[real]
    valleys = (owners[1:] == owners[:-1]) & (slopes[:-1] < 0) & (slopes[1:] > 0)
    return ~np.isin(np.arange(len(paths.sizes)), owners[1:][valleys])
