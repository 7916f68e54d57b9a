"""Cheapest paths, by bidirectional Dijkstra search."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Indices
from graphnav.core.heap import pop, push
from graphnav.core.loops import follow
from graphnav.core.paths import PathArray, as_array

Costs = NDArray[np.float64]


class _Search(NamedTuple):
    """The search from one end."""

    distances: Costs
    """By node; infinite until it is reached."""
    parents: Indices
    reached: Indices
    heap_keys: Costs
    heap_nodes: Indices

    @classmethod
    def on(cls, arcs: Arcs) -> "_Search":
        parents, reached = np.empty((2, arcs.nodes + 1), np.int32)
        room = len(arcs.neighbours) + 1
        return cls(np.full(arcs.nodes, np.inf), parents, reached, np.empty(room), np.empty(room, np.int32))


def cheapest_paths(arcs: Arcs, costs: Costs, blocked: np.ndarray, ends: Indices) -> PathArray:
    """A path for each pair of distinct nodes that passes through no `blocked` node, if there is one."""
    sizes, totals = np.zeros(len(ends), np.int32), np.full(len(ends), np.nan)
    nodes = _cheapest_paths(arcs, costs, blocked, ends, _Search.on(arcs), _Search.on(arcs), sizes, totals)
    return PathArray(sizes, nodes, costs=totals)


@helper
def _settle_some(
    arcs: Arcs,
    costs: Costs,
    blocked: np.ndarray,
    shift: int,
    goal: int,
    own: _Search,
    other: _Search,
    queued: int,
    count: int,
    best: float,
    middle: int,
) -> tuple[int, int, float, int]:
    """Settle a few nodes of one search. Give its heap's size, how many it has reached, and the best meeting."""
    offsets, neighbours, _ = arcs
    distances, parents, reached, keys, nodes = own
    opposite, other_radius = other.distances, other.heap_keys[0]
    for _ in range(16):
        if not queued or keys[0] + other_radius >= best:
            break
        distance, node = keys[0], nodes[0]
        pop(keys, nodes, queued)
        queued -= 1
        if distance > distances[node]:
            continue
        for arc in range(offsets[node + shift], offsets[node + shift + 1]):
            neighbour, further = neighbours[arc], distance + costs[arc]
            if further < distances[neighbour] and (not blocked[neighbour] or neighbour == goal):
                reached[count] = neighbour
                count += distances[neighbour] == np.inf
                distances[neighbour], parents[neighbour] = further, node
                push(keys, nodes, queued, further, neighbour)
                queued += 1
                if further + opposite[neighbour] < best:
                    best, middle = further + opposite[neighbour], neighbour
    return queued, count, best, middle


@kernel
def _cheapest_paths(
    arcs: Arcs,
    costs: Costs,
    blocked: np.ndarray,
    ends: Indices,
    forward: _Search,
    backward: _Search,
    sizes: Indices,
    totals: Costs,
) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        source, target = ends[pair, 0], ends[pair, 1]
        for search, end in ((forward, source), (backward, target)):
            search.distances[end], search.reached[0] = 0, end
            search.heap_keys[0], search.heap_nodes[0] = 0, end
        queued_out = queued_in = count_out = count_in = 1
        best, middle = np.inf, -1
        while queued_out and queued_in and forward.heap_keys[0] + backward.heap_keys[0] < best:
            if queued_out <= queued_in:
                queued_out, count_out, best, middle = _settle_some(
                    arcs, costs, blocked, 0, target, forward, backward, queued_out, count_out, best, middle
                )
            else:
                queued_in, count_in, best, middle = _settle_some(
                    arcs,
                    costs,
                    blocked,
                    arcs.reverse,
                    source,
                    backward,
                    forward,
                    queued_in,
                    count_in,
                    best,
                    middle,
                )
        if middle >= 0:
            path = follow(forward.parents, middle, source)[:0:-1] + follow(backward.parents, middle, target)
            sizes[pair], totals[pair] = len(path), best
            nodes.extend(path)
        for search, count in ((forward, count_out), (backward, count_in)):
            for at in range(count):
                search.distances[search.reached[at]] = np.inf
    return as_array(nodes)
