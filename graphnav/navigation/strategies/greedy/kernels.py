"""Climbing the rewards on arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Indices
from graphnav.core.loops import erase_loops
from graphnav.core.paths import PathArray, as_array
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.lookup import Lookup, look_up


class ClimbArrays(NamedTuple):
    """What a climb needs."""

    arcs: Arcs
    rewards: NDArray[np.float64]
    ranks: Indices
    """Each node's rank among the hotspots, from 0, or -1."""
    best_neighbours: Indices
    """Each row's best-rewarded neighbour, or -1 until a climb has looked."""

    @classmethod
    def of(cls, learned: LearnedGraph) -> "ClimbArrays":
        ranks = np.full(len(learned.flags), -1, np.int32)
        ranks[learned.hotspots] = np.arange(len(learned.hotspots))
        return cls(learned.arcs, learned.rewards, ranks, np.full(len(learned.arcs.offsets), -1, np.int32))


def climbs(arrays: ClimbArrays, starts: Indices, most_moves: int, *, outward: bool) -> PathArray:
    """The climb from each start to a hotspot. One that takes more moves, or finds none, is empty."""
    sizes, seen = np.empty(len(starts), np.int32), np.zeros(len(arrays.ranks), np.int32)
    return PathArray(
        sizes, _climbs(arrays, starts, 0 if outward else arrays.arcs.reverse, most_moves, seen, sizes)
    )


def greedy_paths(arrays: ClimbArrays, lookup: Lookup, ends: Indices) -> PathArray:
    """The paper's path for each pair of nodes that share a component with a hotspot."""
    sizes, seen = np.empty(len(ends), np.int32), np.zeros(len(arrays.ranks), np.int32)
    return PathArray(sizes, _greedy_paths(arrays, lookup, ends, seen, np.empty_like(seen), sizes))


@helper
def _best_unseen(arrays: ClimbArrays, row: int, seen: Indices, mark: int) -> int:
    offsets, neighbours, _ = arrays.arcs
    best, best_reward = -1, -np.inf
    for arc in range(offsets[row], offsets[row + 1]):
        if arrays.rewards[arc] > best_reward and seen[neighbours[arc]] != mark:
            best, best_reward = neighbours[arc], arrays.rewards[arc]
    return best


@helper
def _climb(
    arrays: ClimbArrays, start: int, shift: int, most_moves: int, seen: Indices, mark: int
) -> list[int]:
    """Take the best-rewarded arc to an unseen node, and back up at a dead end, until a hotspot.

    `shift` is 0 to follow the arcs, or `arcs.reverse` to go against them.
    """
    path = [start]
    seen[start] = mark
    while len(path) and arrays.ranks[path[-1]] < 0:
        row = path[-1] + shift
        if arrays.best_neighbours[row] < 0:
            arrays.best_neighbours[row] = _best_unseen(arrays, row, seen, -1)
        best = int(arrays.best_neighbours[row])
        if best >= 0 and seen[best] == mark:
            best = _best_unseen(arrays, row, seen, mark)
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
def _climbs(
    arrays: ClimbArrays, starts: Indices, shift: int, most_moves: int, seen: Indices, sizes: Indices
) -> Indices:
    nodes: list[int] = []
    for number in range(len(starts)):
        path = _climb(arrays, starts[number], shift, most_moves, seen, number + 1)
        sizes[number] = len(path)
        nodes.extend(path)
    return as_array(nodes)


@kernel
def _greedy_paths(
    arrays: ClimbArrays, lookup: Lookup, ends: Indices, seen: Indices, exits: Indices, sizes: Indices
) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        up = _climb(arrays, ends[pair, 0], 0, 2 * len(seen), seen, 2 * pair + 1)
        down = _climb(arrays, ends[pair, 1], arrays.arcs.reverse, 2 * len(seen), seen, 2 * pair + 2)
        between = look_up(lookup, arrays.ranks[up[-1]], arrays.ranks[down[-1]])
        path = erase_loops(up + between + down[::-1], exits)
        sizes[pair] = len(path)
        nodes.extend(path)
    return as_array(nodes)
