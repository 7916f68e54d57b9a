"""PageRank and sampled betweenness. Both follow the arcs that they are given, and count hops."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphnav.core.batches import spans
from graphnav.core.compiling import kernel
from graphnav.core.graph import Adjacency, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.core.randomness import stream
from graphnav.errors import InputError

Floats = NDArray[np.float64]

DAMPING = 0.85
MIN_SOURCES = 64
_ARC_BUDGET, _ARCS_PER_JOB = 200_000_000, 5_000_000


def pagerank(arcs: Adjacency) -> Floats:
    """By power iteration. A node with no arc out passes its rank to all nodes equally."""
    nodes, shares = arcs.nodes, DAMPING / arcs.degrees[arcs.tails]
    step = csr_array((shares, arcs.neighbours, arcs.offsets), shape=(nodes, nodes)).T
    rank, previous = np.full(nodes, 1 / nodes), np.zeros(nodes)
    while np.abs(rank - previous).sum() > 1e-9:
        previous, rank = rank, step @ rank
        rank += (1 - rank.sum()) / nodes
    return rank


def sample_sources(arcs: Adjacency, count: int | None = None, seed: int = 0) -> Indices:
    """Distinct random nodes. By default, as many as about a second of searching allows."""
    count = count or max(MIN_SOURCES, _ARC_BUDGET // (arcs.nodes + len(arcs.neighbours)))
    return np.random.default_rng(stream(seed, "betweenness")).permutation(arcs.nodes)[:count].astype(np.int32)


def betweenness(arcs: Adjacency, sources: Indices) -> Floats:
    """The share of the shortest paths between other nodes that pass each node. Exact if all nodes are sources.

    This is the algorithm of Brandes (2001), with sources sampled as by Brandes and Pich (2007).
    """
    nodes = arcs.nodes
    jobs = [
        sources[span] for span in spans(len(sources), 1 + _ARCS_PER_JOB // (nodes + len(arcs.neighbours)))
    ]
    totals = np.zeros(nodes)
    with progress("Measuring betweenness", len(jobs), "batches") as advance:
        for part in in_parallel(lambda job: _dependencies(arcs, job), jobs):
            totals += part
            advance(1)
    if not np.isfinite(totals).all():
        raise InputError(
            "This network has too many shortest paths to count, so betweenness cannot be measured."
        )
    return totals * nodes / len(sources) / max(1, (nodes - 1) * (nodes - 2))


@kernel
def _dependencies(arcs: Adjacency, sources: Indices) -> Floats:
    offsets, neighbours = arcs
    nodes = len(offsets) - 1
    totals, paths, per_path = np.zeros(nodes), np.zeros(nodes), np.zeros(nodes)
    depth, order = np.full(nodes, -1, np.int32), np.empty(nodes, np.int32)
    for source in sources:
        order[0], depth[source], paths[source], done, found = source, 0, 1, 0, 1
        while done < found:
            node = order[done]
            done += 1
            for other in neighbours[offsets[node] : offsets[node + 1]]:
                if depth[other] < 0:
                    order[found], depth[other], paths[other] = other, depth[node] + 1, 0
                    found += 1
                if depth[other] == depth[node] + 1:
                    paths[other] += paths[node]
        for node in order[found - 1 : 0 : -1]:
            below = 0.0
            for other in neighbours[offsets[node] : offsets[node + 1]]:
                if depth[other] == depth[node] + 1:
                    below += per_path[other]
            totals[node] += paths[node] * below
            per_path[node] = 1 / paths[node] + below
        for node in order[:found]:
            depth[node] = -1
    return totals
