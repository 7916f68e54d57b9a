"""Climbing the rewards on arrays, and Adamic's walk by degree."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphnav.engines.memory.kernels import helper, kernel
from graphnav.engines.memory.search import as_array
from graphnav.engines.shapes import Lookup, Routes
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.rules.randomness import short_draw
from graphnav.rules.routes import join_climbs, look_up
from graphnav.rules.walks import follow


class Terrain(NamedTuple):
    """What a climb needs."""

    adjacency: Adjacency
    rewards: NDArray[np.float64]
    ranks: Indices
    """Each node's rank among the hotspots, from 0, or -1."""
    favourites: Indices
    """Each node's best-rewarded neighbour, or -1 until a climb has looked."""


def climbs(terrain: Terrain, starts: Indices, most_moves: int) -> Routes:
    """The climb from each start to a hotspot. One that takes more moves, or finds none, is empty."""
    sizes, seen = np.empty(len(starts), np.int32), np.zeros(len(terrain.ranks), np.int32)
    return Routes(sizes, _climbs(terrain, starts, most_moves, seen, sizes))


def greedy_routes(terrain: Terrain, lookup: Lookup, ends: Indices) -> Routes:
    """The paper's path for each pair of nodes that share a component with a hotspot."""
    sizes, seen = np.empty(len(ends), np.int32), np.zeros(len(terrain.ranks), np.int32)
    return Routes(sizes, _greedy_routes(terrain, lookup, ends, seen, np.empty_like(seen), sizes))


def degree_routes(adjacency: Adjacency, ends: Indices, keys: Counts, most_hops: int) -> tuple[Routes, Counts]:
    """Adamic's walk for each connected pair, loops erased, and the hops it took. It may give up."""
    sizes, hops = np.zeros(len(ends), np.int32), np.zeros(len(ends), np.int64)
    seen = np.zeros(adjacency.nodes, np.int32)
    nodes = _degree_routes(adjacency, ends, keys, most_hops, seen, np.empty_like(seen), sizes, hops)
    return Routes(sizes, nodes), hops


@helper
def _best_unseen(terrain: Terrain, node: int, seen: Indices, mark: int) -> int:
    offsets, neighbours = terrain.adjacency
    best, best_reward = -1, -1.0
    for arc in range(offsets[node], offsets[node + 1]):
        if terrain.rewards[arc] > best_reward and seen[neighbours[arc]] != mark:
            best, best_reward = neighbours[arc], terrain.rewards[arc]
    return best


@helper
def _climb(terrain: Terrain, start: int, most_moves: int, seen: Indices, mark: int) -> list[int]:
    """Take the best-rewarded arc to an unseen node, and back up at a dead end, until a hotspot."""
    path = [start]
    seen[start] = mark
    while len(path) and terrain.ranks[path[-1]] < 0:
        node = path[-1]
        if terrain.favourites[node] < 0:
            terrain.favourites[node] = _best_unseen(terrain, node, seen, -1)
        best = int(terrain.favourites[node])
        if best >= 0 and seen[best] == mark:
            best = _best_unseen(terrain, node, seen, mark)
        most_moves -= 1
        if most_moves < 0:
            path.clear()
        elif best < 0:
            path.pop()
        else:
            path.append(best)
            seen[best] = mark
    return path


@kernel
def _climbs(terrain: Terrain, starts: Indices, most_moves: int, seen: Indices, sizes: Indices) -> Indices:
    nodes: list[int] = []
    for number in range(len(starts)):
        path = _climb(terrain, starts[number], most_moves, seen, number + 1)
        sizes[number] = len(path)
        nodes.extend(path)
    return as_array(nodes)


@kernel
def _greedy_routes(
    terrain: Terrain, lookup: Lookup, ends: Indices, seen: Indices, exits: Indices, sizes: Indices
) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        up = _climb(terrain, ends[pair, 0], 2 * len(seen), seen, 2 * pair + 1)
        down = _climb(terrain, ends[pair, 1], 2 * len(seen), seen, 2 * pair + 2)
        between = look_up(lookup.table, lookup.rows, terrain.ranks[up[-1]], terrain.ranks[down[-1]])
        path = join_climbs(up, between, down, exits)
        sizes[pair] = len(path)
        nodes.extend(path)
    return as_array(nodes)


@helper
def _degree_step(adjacency: Adjacency, node: int, target: int, number: int, seen: Indices, mark: int) -> int:
    """The target if it is a neighbour, else the unseen neighbour of highest degree, else a random one."""
    offsets, neighbours = adjacency
    best, best_degree = neighbours[offsets[node] + number % (offsets[node + 1] - offsets[node])], 0
    for neighbour in neighbours[offsets[node] : offsets[node + 1]]:
        if neighbour == target:
            return target
        if seen[neighbour] != mark and offsets[neighbour + 1] - offsets[neighbour] > best_degree:
            best, best_degree = neighbour, offsets[neighbour + 1] - offsets[neighbour]
    return int(best)


@kernel
def _degree_routes(
    adjacency: Adjacency,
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
