"""The baselines on arrays: random walks, and Adamic's walk by degree."""

import numpy as np

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.loops import follow
from graphnav.core.paths import PathArray, as_array
from graphnav.core.randomness import short_draw
from graphnav.learning.walks.meetings import Meetings
from graphnav.learning.walks.memory import meet


def met_paths(adjacency: Arcs, ends: Indices, keys: Counts, most_steps: int, movers: int) -> PathArray:
    """The path that each pair's walks leave between its ends, if they meet in time, and the steps they took."""
    found = meet(adjacency, ends, keys, np.array([most_steps]), movers)
    sizes = np.zeros(len(ends), np.int32)
    nodes = _met_paths(adjacency.neighbours, ends, found, sizes)
    return PathArray(sizes, nodes, np.where(found.steps < 0, most_steps, found.steps))


def degree_paths(adjacency: Arcs, ends: Indices, keys: Counts, most_hops: int) -> PathArray:
    """Adamic's walk for each connected pair, loops erased, and the hops it took. It may give up."""
    sizes, hops = np.zeros(len(ends), np.int32), np.zeros(len(ends), np.int64)
    seen = np.zeros(adjacency.nodes, np.int32)
    nodes = _degree_paths(adjacency, ends, keys, most_hops, seen, np.empty_like(seen), sizes, hops)
    return PathArray(sizes, nodes, hops)


@kernel
def _met_paths(neighbours: Indices, ends: Indices, found: Meetings, sizes: Indices) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        if found.steps[pair] >= 0:
            halves = [[ends[pair, 0]], [ends[pair, 1]]]
            for walker in range(2):
                for position in range(found.spans[pair, walker, 0], found.spans[pair, walker, 1]):
                    halves[walker].append(neighbours[found.arcs[position]])
            path = halves[0] + halves[1][-2::-1]
            sizes[pair] = len(path)
            nodes.extend(path)
    return as_array(nodes)


@helper
def _degree_step(adjacency: Arcs, node: int, target: int, number: int, seen: Indices, mark: int) -> int:
    """The target if it is a neighbour, else the unseen neighbour of highest degree, else a random one."""
    offsets, neighbours, _ = adjacency
    best, best_degree = neighbours[offsets[node] + number % (offsets[node + 1] - offsets[node])], 0
    for neighbour in neighbours[offsets[node] : offsets[node + 1]]:
        if neighbour == target:
            return target
        if seen[neighbour] != mark and offsets[neighbour + 1] - offsets[neighbour] > best_degree:
            best, best_degree = neighbour, offsets[neighbour + 1] - offsets[neighbour]
    return int(best)


@kernel
def _degree_paths(
    adjacency: Arcs,
    ends: Indices,
    keys: Counts,
    most_hops: int,
    seen: Indices,
    exits: Indices,
    sizes: Indices,
    hops: Counts,
) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        node, target = ends[pair, 0], ends[pair, 1]
        while node != target and hops[pair] < most_hops:
            seen[node] = pair + 1
            exits[node] = _degree_step(
                adjacency, node, target, short_draw(keys[pair], hops[pair]), seen, pair + 1
            )
            node = exits[node]
            hops[pair] += 1
        if node == target:
            path = follow(exits, ends[pair, 0], target)
            sizes[pair] = len(path)
            nodes.extend(path)
    return as_array(nodes)
