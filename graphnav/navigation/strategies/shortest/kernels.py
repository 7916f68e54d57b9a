"""Exact search on arrays."""

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Adjacency, Indices
from graphnav.core.loops import follow
from graphnav.core.paths import PathArray, as_array


def shortest_paths(adjacency: Adjacency, ends: Indices) -> PathArray:
    """A shortest path for each pair of distinct, connected nodes, by balanced bidirectional search."""
    sizes, marks = np.empty(len(ends), np.int32), np.zeros(adjacency.nodes, np.int32)
    parents, queues = np.empty_like(marks), np.empty((2, adjacency.nodes), np.int32)
    return PathArray(sizes, _shortest_paths(adjacency, ends, marks, parents, queues, sizes))


@helper
def _joining_edge(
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
def _shortest_paths(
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
        near, far = _joining_edge(adjacency, 2 * pair + 2, marks, parents, queues, sides)
        path = follow(parents, near, ends[pair, 0])[::-1] + follow(parents, far, ends[pair, 1])
        sizes[pair] = len(path)
        nodes.extend(path)
    return as_array(nodes)
