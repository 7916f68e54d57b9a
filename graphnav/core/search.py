"""Breadth-first search on arrays."""

import numpy as np

from graphnav.core.compiling import kernel
from graphnav.core.graph import Adjacency, Indices
from graphnav.core.loops import follow
from graphnav.core.paths import PathArray, as_array


def distances_from(adjacency: Adjacency, source: int | Indices) -> Indices:
    """Every node's distance from `source`, or from the nearest of several, and -1 where there is no path."""
    return _search(adjacency, source, np.zeros(adjacency.nodes, np.bool_), adjacency.nodes)[0]


def paths_from(adjacency: Adjacency, source: int, targets: Indices) -> PathArray:
    """A shortest path from `source` to each of some other nodes of its component."""
    wanted = np.zeros(adjacency.nodes, np.bool_)
    wanted[targets] = True
    depths, parents = _search(adjacency, source, wanted, len(targets))
    return PathArray(depths[targets] + 1, _paths_from(parents, int(source), targets))


def _search(
    adjacency: Adjacency, sources: int | Indices, wanted: np.ndarray, count: int
) -> tuple[Indices, Indices]:
    """Search breadth first until `count` of the `wanted` nodes are found. Give the depths and the parents."""
    depths = np.full(adjacency.nodes, -1, np.int32)
    parents, queue = np.empty_like(depths), np.empty_like(depths)
    queue[: np.size(sources)], depths[sources] = sources, 0
    _search_from(adjacency, np.size(sources), wanted, int(count), depths, parents, queue)
    return depths, parents


@kernel
def _search_from(
    adjacency: Adjacency,
    tail: int,
    wanted: np.ndarray,
    count: int,
    depths: Indices,
    parents: Indices,
    queue: Indices,
) -> None:
    offsets, neighbours = adjacency
    head = 0
    while head < tail and count > 0:
        node = queue[head]
        head += 1
        for arc in range(offsets[node], offsets[node + 1]):
            neighbour = neighbours[arc]
            if depths[neighbour] < 0:
                depths[neighbour], parents[neighbour] = depths[node] + 1, node
                queue[tail] = neighbour
                tail += 1
                count -= wanted[neighbour]


@kernel
def _paths_from(parents: Indices, source: int, targets: Indices) -> Indices:
    nodes: list[int] = []
    for target in targets:
        nodes.extend(follow(parents, target, source)[::-1])
    return as_array(nodes)
