"""Exact search on arrays."""

import numpy as np

from graphnav.engines.memory.kernels import helper, kernel
from graphnav.engines.shapes import Routes
from graphnav.graph import Adjacency, Indices
from graphnav.rules.walks import follow


def distances_from(adjacency: Adjacency, source: int | Indices) -> Indices:
    """Every node's distance from `source`, or from the nearest of several, and -1 where there is no path."""
    return _search(adjacency, source, np.zeros(adjacency.nodes, np.bool_), adjacency.nodes)[0]


def routes_from(adjacency: Adjacency, source: int, targets: Indices) -> Routes:
    """A shortest path from `source` to each of some other nodes of its component."""
    wanted = np.zeros(adjacency.nodes, np.bool_)
    wanted[targets] = True
    depths, parents = _search(adjacency, source, wanted, len(targets))
    return Routes(depths[targets] + 1, _routes_from(parents, int(source), targets))


def shortest_routes(adjacency: Adjacency, ends: Indices) -> Routes:
    """A shortest path for each pair of distinct, connected nodes, by balanced bidirectional search."""
    sizes, marks = np.empty(len(ends), np.int32), np.zeros(adjacency.nodes, np.int32)
    parents, queues = np.empty_like(marks), np.empty((2, adjacency.nodes), np.int32)
    return Routes(sizes, _shortest_routes(adjacency, ends, marks, parents, queues, sizes))


@helper
def as_array(nodes: list[int]) -> Indices:
    """`np.array`, at a tenth of its time to compile."""
    array = np.empty(len(nodes), np.int32)
    for position in range(len(nodes)):
        array[position] = nodes[position]
    return array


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
def _routes_from(parents: Indices, source: int, targets: Indices) -> Indices:
    nodes: list[int] = []
    for target in targets:
        nodes.extend(follow(parents, target, source)[::-1])
    return as_array(nodes)


@helper
def _find_bridge(
    adjacency: Adjacency, mark: int, marks: Indices, parents: Indices, queues: Indices, sides: Indices
) -> tuple[int, int]:
    """Grow the side with fewer arcs to scan, a level at a time, until an edge joins the two. Give that edge."""
    offsets, neighbours = adjacency
    heads, tails, arcs_ahead = sides[0], sides[1], sides[2]
    while True:
        side = 1 if arcs_ahead[1] < arcs_ahead[0] else 0
        tail, ahead = tails[side], 0
        for position in range(heads[side], tails[side]):
            node = queues[side, position]
            for arc in range(offsets[node], offsets[node + 1]):
                neighbour = neighbours[arc]
                if marks[neighbour] < mark:
                    marks[neighbour], parents[neighbour] = mark + side, node
                    queues[side, tail] = neighbour
                    tail += 1
                    ahead += offsets[neighbour + 1] - offsets[neighbour]
                elif marks[neighbour] != mark + side:
                    return (neighbour, node) if side else (node, neighbour)
        heads[side], tails[side], arcs_ahead[side] = tails[side], tail, ahead


@kernel
def _shortest_routes(
    adjacency: Adjacency, ends: Indices, marks: Indices, parents: Indices, queues: Indices, sizes: Indices
) -> Indices:
    nodes: list[int] = []
    sides = np.empty((3, 2), np.int32)
    for pair in range(len(ends)):
        for side in range(2):
            end = queues[side, 0] = ends[pair, side]
            marks[end] = 2 * pair + 2 + side
            sides[0, side], sides[1, side] = 0, 1
            sides[2, side] = adjacency.offsets[end + 1] - adjacency.offsets[end]
        near, far = _find_bridge(adjacency, 2 * pair + 2, marks, parents, queues, sides)
        path = follow(parents, near, ends[pair, 0])[::-1] + follow(parents, far, ends[pair, 1])
        sizes[pair] = len(path)
        nodes.extend(path)
    return as_array(nodes)
