"""Landmark trees on arrays: building them, and routing through them."""

import numpy as np
from numpy.typing import NDArray

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import kernel
from graphnav.core.graph import Adjacency, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.paths import PathArray
from graphnav.core.progress import progress
from graphnav.learning.learned import LearnedGraph
from graphnav.navigation.strategies.landmark.crossing import (
    LandmarkTrees,
    best_crossing,
    nearest_trees,
    trace_crossing,
)


def build_trees(learned: LearnedGraph, roots: Indices) -> LandmarkTrees:
    """A shortest-path tree to each root. Between equally near parents, the arc with the higher reward wins."""
    adjacency, rewards = learned.graph.adjacency, _undirected_rewards(learned)

    def build(root: int) -> tuple[np.ndarray, np.ndarray]:
        depths, choices = np.full(adjacency.nodes, -1, np.int32), np.zeros(adjacency.nodes, np.int32)
        _build_tree(adjacency, rewards, root, depths, choices, np.empty_like(depths))
        # Narrow types keep a node's row within a few cache lines. Two widths cover nearly every network.
        return depths.astype(np.min_scalar_type(-int(depths.max()) - 2)), choices.astype(choice_type)

    choice_type = np.promote_types(np.uint16, np.min_scalar_type(adjacency.degrees.max()))
    trees = []
    with progress("Growing landmark trees", len(roots), "trees") as advance:
        for tree in in_parallel(build, roots.tolist()):
            trees.append(tree)
            advance(1)
    depths, choices = (np.ascontiguousarray(np.stack(column).T) for column in zip(*trees, strict=True))
    depths[depths < 0] = unreached = np.iinfo(depths.dtype).max
    return LandmarkTrees(
        adjacency.neighbours, adjacency.offsets[:-1], adjacency.offsets[1:], choices, depths, unreached
    )


def landmark_paths(forest: LandmarkTrees, ends: Indices) -> PathArray:
    """The landmark path for each pair of distinct nodes that share a component with a root."""
    crossings = np.empty((len(ends), 3), np.int32)
    _find_crossings(forest, ends, crossings)
    sizes = crossings[:, 1] + crossings[:, 2] + 2
    nodes = np.empty(sizes.sum(), np.int32)
    _trace_crossings(forest, ends, crossings, nodes)
    return PathArray(sizes, nodes)


def _undirected_rewards(learned: LearnedGraph) -> NDArray[np.float64]:
    """For each arc of the adjacency, the most that a walker of either kind earned on it."""
    if not learned.directed:
        return learned.rewards
    arcs, undirected = learned.arcs, Arcs(*learned.graph.adjacency, 0)
    rewards = np.zeros(len(undirected.neighbours))
    np.maximum.at(rewards, undirected.find(arcs.rows % arcs.nodes, arcs.neighbours), learned.rewards)
    return rewards


@kernel
def _build_tree(
    adjacency: Adjacency,
    rewards: NDArray[np.float64],
    root: int,
    depths: Indices,
    choices: Indices,
    queue: Indices,
) -> None:
    offsets, neighbours = adjacency
    queue[0], depths[root] = root, 0
    head, tail = 0, 1
    while head < tail:
        node, best = queue[head], -np.inf
        head += 1
        for arc in range(offsets[node], offsets[node + 1]):
            neighbour = neighbours[arc]
            if depths[neighbour] < 0:
                depths[neighbour], queue[tail] = depths[node] + 1, neighbour
                tail += 1
            elif depths[neighbour] < depths[node] and rewards[arc] > best:
                best, choices[node] = rewards[arc], arc - offsets[node]


@kernel
def _find_crossings(forest: LandmarkTrees, ends: Indices, crossings: Indices) -> None:
    for pair in range(len(ends)):
        source, target = ends[pair, 0], ends[pair, 1]
        crossing = best_crossing(
            forest, source, target, nearest_trees(forest.depths[source], forest.depths[target])
        )
        crossings[pair, 0], crossings[pair, 1], crossings[pair, 2] = crossing


@kernel
def _trace_crossings(forest: LandmarkTrees, ends: Indices, crossings: Indices, nodes: Indices) -> None:
    start = 0
    for pair in range(len(ends)):
        tree, up, down = crossings[pair, 0], crossings[pair, 1], crossings[pair, 2]
        trace_crossing(
            forest, ends[pair, 0], ends[pair, 1], (tree, up, down), nodes[start : start + up + down + 2]
        )
        start += up + down + 2
