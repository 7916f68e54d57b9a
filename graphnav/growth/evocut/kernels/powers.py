"""The pulling power of every node.

Only the core of the graph is searched. The trees that hang from it need no search: a tree node's cut at one
radius follows from its parent's at the radius before.
"""

from collections.abc import Iterator
from itertools import islice
from threading import local

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.compiling import kernel
from graphnav.core.graph import Adjacency, Counts, Indices
from graphnav.core.machine import require_memory
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.growth.evocut.kernels.multi_source_search import WORD_BITS, MultiSearch, count_cuts
from graphnav.growth.evocut.kernels.node_lists import SIZE, NodeLists

_ARCS_PER_JOB = 20_000_000


def pulling_powers(adjacency: Adjacency, radius: int) -> Counts:
    """For each node, the number of edges that leave the ball of `radius` around it."""
    radius = min(radius, adjacency.nodes)
    order, parents = np.empty((2, adjacency.nodes), np.int32)
    listed, height = _find_trees(*adjacency, radius, order, parents)
    if not listed:
        return np.zeros(adjacency.nodes, np.int64)
    order = order[:listed]

    # Numbered in search order, neighbouring centres share most of their balls.
    in_core = parents[order] < 0
    core, trees = order[in_core], order[~in_core]
    renumbered = np.full(adjacency.nodes, adjacency.nodes, np.int32)
    renumbered[core], renumbered[trees] = np.arange(len(core)), np.arange(len(core), len(order))
    tails, heads = renumbered[adjacency.tails], renumbered[adjacency.neighbours]
    kept = np.maximum(tails, heads) < len(core)
    above = renumbered[parents[trees]]

    hanging = _hanging(len(core), above, min(radius + 1, height))
    core_cuts = _core_cuts(NodeLists.of(len(core), tails[kept], heads[kept]), hanging, radius)
    powers = np.zeros(adjacency.nodes, np.int64)
    powers[core], powers[trees] = core_cuts[0], _tree_cuts(core_cuts, above, radius)
    return powers


@kernel
def _find_trees(
    offsets: Indices, neighbours: Indices, radius: int, order: Indices, parents: Indices
) -> tuple[int, int]:
    """List nodes in breadth-first order, and give a parent to each one that lies on a hanging tree.

    Leaves out components so narrow that every ball covers them. Returns the length of the list, and the
    height of the tallest tree.
    """
    depth, degree = np.full(len(order), -1, np.int32), np.full(len(order), 0, np.int32)
    height = np.full(len(order), 0, np.int32)
    listed = tallest = 0
    for root in range(len(order)):
        if depth[root] >= 0:
            continue
        order[listed], depth[root], parents[root] = root, 0, -1
        done, end = listed, listed + 1
        while done < end:
            node = order[done]
            degree[node] = offsets[node + 1] - offsets[node]
            for arc in range(offsets[node], offsets[node + 1]):
                other = neighbours[arc]
                if depth[other] < 0:
                    order[end], depth[other], parents[other] = other, depth[node] + 1, node
                    end += 1
            done += 1
        if radius < min(2 * depth[order[end - 1]], end - listed - 1):
            for at in range(end - 1, listed, -1):
                node, parent = order[at], parents[order[at]]
                if degree[node] == 1:
                    degree[parent] -= 1
                    height[parent] = max(height[parent], height[node] + 1)
                    tallest = max(tallest, height[parent])
                else:
                    parents[node] = -1
            listed = end
    return listed, tallest


def _descendants(core: int, above: Indices) -> Iterator[Counts]:
    """Each node's number of descendants at depth 0, 1, 2 and so on. Tree nodes are numbered after the core."""
    counts = np.ones(core + len(above), np.int64)
    while True:
        yield counts
        counts = np.bincount(above, counts[core:], len(counts)).astype(np.int64)


def _hanging(core: int, above: Indices, depths: int) -> Counts:
    """For each core node, the edges of its trees by depth."""
    # This table, and two copies of the core's cuts at as many radii.
    require_memory("Power at that radius", 3 * 8 * core * depths, "Choose a smaller radius.")
    hanging = np.empty((core, depths), np.int64)
    with progress("Measuring trees", depths, "rings") as advance:
        for depth, counts in enumerate(islice(_descendants(core, above), 1, depths + 1)):
            hanging[:, depth] = counts[:core]
            advance(1)
    return hanging


def _core_cuts(neighbours: NodeLists, hanging: Counts, radius: int) -> Counts:
    """The core's cuts at `radius`, and in later rows at each smaller radius that its trees depend on."""
    nodes, radii = len(hanging), min(hanging.shape[1], radius) + 1
    degrees = neighbours.headers[:, SIZE]
    rings = min(radius + 1, WORD_BITS)
    most_arcs = min(
        rings * int(degrees.sum()), WORD_BITS * (radius + 1) * int(degrees.max(initial=0)) ** rings
    )
    spaces = local()

    def search(job: slice) -> Counts:
        if not hasattr(spaces, "search"):
            spaces.search = MultiSearch.allocate(nodes)
        centres = np.arange(job.start, job.stop, dtype=np.int32)
        batches = list(spans(len(centres), WORD_BITS))
        cuts = np.zeros((len(batches), radii, WORD_BITS), np.int64)
        for batch, batch_cuts in zip(batches, cuts, strict=True):
            count_cuts(neighbours, centres[batch], radius, hanging, spaces.search, batch_cuts)
        return np.hstack(list(cuts))[:, : len(centres)]

    parts = []
    with progress("Measuring power", nodes, "nodes") as advance:
        for part in in_parallel(
            search, spans(nodes, WORD_BITS * (1 + _ARCS_PER_JOB // (most_arcs + 10_000)))
        ):
            parts.append(part)
            advance(part.shape[1])
    return np.hstack(parts)


def _tree_cuts(core_cuts: Counts, above: Indices, radius: int) -> Counts:
    """A tree node's cut is the edges below it, plus its parent's cut less the part that runs through it."""
    core = core_cuts.shape[1]
    descendants = _descendants(core, above)
    shallower, level = np.zeros(core + len(above), np.int64), next(descendants)
    cuts = np.ones_like(level)  # At "radius -1" a parent's cut is the one edge up to it.
    with progress("Measuring power on trees", radius + 1, "rings") as advance:
        for back in range(radius, -1, -1):
            deeper = next(descendants)
            cuts[core:] = deeper[core:] + cuts[above] - shallower[core:]
            if back < len(core_cuts):  # Earlier radii reach no tree node's final cut.
                cuts[:core] = core_cuts[back]
            shallower, level = level, deeper
            advance(1)
    return cuts[core:]
