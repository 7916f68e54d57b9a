"""Paths of the fewest hops, by balanced bidirectional breadth-first search."""

import numpy as np

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Indices
from graphnav.core.loops import follow
from graphnav.core.paths import PathArray, as_array

BLOCKED = 2**31 - 1
"""A mark above that of any pair, so that no search enters the node."""


def shortest_paths(arcs: Arcs, blocked: np.ndarray, ends: Indices) -> PathArray:
    """A path for each pair of distinct nodes that passes through no `blocked` node, if there is one."""
    sizes, marks = np.zeros(len(ends), np.int32), np.where(blocked, np.int32(BLOCKED), np.int32(0))
    parents, queues = np.empty_like(marks), np.empty((2, arcs.nodes), np.int32)
    return PathArray(sizes, _shortest_paths(arcs, ends, marks, parents, queues, sizes))


@helper
def _joining_arc(
    arcs: Arcs, mark: int, marks: Indices, parents: Indices, queues: Indices, sides: Indices
) -> tuple[int, int]:
    """Grow the side with fewer arcs to scan, a level at a time, until an arc joins the two. Give it, or -1."""
    offsets, neighbours, reverse = arcs
    heads, tails, arcs_ahead = sides[0], sides[1], sides[2]
    while arcs_ahead[0] and arcs_ahead[1]:
        side = 1 if arcs_ahead[1] < arcs_ahead[0] else 0
        tail, ahead, shift = tails[side], 0, side * reverse
        for position in range(heads[side], tails[side]):
            node = queues[side, position]
            for arc in range(offsets[node + shift], offsets[node + shift + 1]):
                neighbour = neighbours[arc]
                if marks[neighbour] < mark:
                    marks[neighbour], parents[neighbour] = mark + side, node
                    queues[side, tail] = neighbour
                    tail += 1
                    ahead += offsets[neighbour + shift + 1] - offsets[neighbour + shift]
                elif marks[neighbour] == mark + 1 - side:
                    return (neighbour, node) if side else (node, neighbour)
        heads[side], tails[side], arcs_ahead[side] = tails[side], tail, ahead
    return -1, -1


@kernel
def _shortest_paths(
    arcs: Arcs, ends: Indices, marks: Indices, parents: Indices, queues: Indices, sizes: Indices
) -> Indices:
    nodes: list[int] = []
    sides = np.empty((3, 2), np.int32)
    for pair in range(len(ends)):
        source, target = ends[pair, 0], ends[pair, 1]
        earlier_marks = marks[source], marks[target]
        for side in range(2):
            end = queues[side, 0] = ends[pair, side]
            marks[end], row = 2 * pair + 2 + side, end + side * arcs.reverse
            sides[0, side], sides[1, side], sides[2, side] = 0, 1, arcs.offsets[row + 1] - arcs.offsets[row]
        near, far = _joining_arc(arcs, 2 * pair + 2, marks, parents, queues, sides)
        marks[source], marks[target] = earlier_marks
        if near >= 0:
            path = follow(parents, near, source)[::-1] + follow(parents, far, target)
            sizes[pair] = len(path)
            nodes.extend(path)
    return as_array(nodes)
