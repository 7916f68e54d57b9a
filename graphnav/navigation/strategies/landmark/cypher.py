"""The landmark strategy inside the database: following the trees that are stored on the nodes."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from graphnav.core.batches import spans
from graphnav.navigation.strategies.base import Trace
from graphnav.navigation.strategies.landmark.crossing import (
    LandmarkTrees,
    best_crossing,
    nearest_trees,
    parent,
    trace_crossing,
)
from graphnav.navigation.strategies.landmark.packing import unpack_trees

if TYPE_CHECKING:
    from graphnav.store.snapshot import Snapshot

ReadTrees = Callable[[list[int]], list[bytes]]
"""Gives `nav_trees` for some nodes."""

DEEP = 64
"""Each level of a tree costs a query. Past this depth it is quicker to fetch every node."""


def stored_trees(snapshot: Snapshot, nodes: list[int]) -> list[bytes]:
    records: list[bytes] = snapshot.read("navigation/stored_trees", indices=nodes)[0][0]
    return records


def find_crossings(
    read: ReadTrees, ends: list[list[int]], nodes: int
) -> tuple[LandmarkTrees, list[tuple[int, int, int]]]:
    """Fetch the part of the trees that these pairs climb, each node once, and find each pair's best crossing."""
    forest = LandmarkTrees(array("i"), {}, {}, {}, {}, 0)
    _fetch(read, forest, (node for pair in ends for node in pair))
    depths = forest.depths
    forest = forest._replace(unreached=2 ** (8 * depths[ends[0][0]].itemsize - 1) - 1)
    nearest = [nearest_trees(depths[source], depths[target]) for source, target in ends]
    climbing = {
        (node, tree)
        for pair, trees in zip(ends, nearest, strict=True)
        for tree in trees
        for node in pair
        if 0 < depths[node][tree] < forest.unreached
    }
    if any(depths[node][tree] > DEEP for node, tree in climbing):
        _fetch(read, forest, range(nodes))
    else:
        for _ in range(DEEP):
            climbing = {(parent(forest, node, tree), tree) for node, tree in climbing if depths[node][tree]}
            _fetch(read, forest, {node for node, _ in climbing})
    return forest, [best_crossing(forest, a, b, trees) for (a, b), trees in zip(ends, nearest, strict=True)]


def landmark_paths(read: ReadTrees, ends: list[list[int]], nodes: int) -> list[list[int]]:
    """The landmark path for each pair of distinct nodes that share a component with a root."""
    forest, crossings = find_crossings(read, ends, nodes)
    paths = [[0] * (up + down + 2) for _, up, down in crossings]
    for (source, target), crossing, path in zip(ends, crossings, paths, strict=True):
        trace_crossing(forest, source, target, crossing, path)
    return paths


def trace(snapshot: Snapshot, read: ReadTrees, nodes: list[int]) -> Trace:
    """Find the tree that a path went through, and where it crossed."""
    forest, [(tree, up, down)] = find_crossings(read, [[nodes[0], nodes[-1]]], snapshot.nodes)
    crossing = nodes[up : up + 2]
    in_tree = [
        forest.depths[one][tree] and parent(forest, one, tree) == other
        for one, other in (crossing, crossing[::-1])
    ]
    joint = "climb" if in_tree[0] else "descent" if in_tree[1] else "shortcut"
    [landmark] = snapshot.names_of([snapshot.entry.nav["landmarks"][tree]])
    note = f"Both ends climb the shortest-path tree to the landmark {landmark}, until an edge joins them."
    return Trace(["climb"] * up + [joint] + ["descent"] * down, [note])


def _fetch(read: ReadTrees, forest: LandmarkTrees, wanted: Iterable[int]) -> None:
    missing = sorted(set(wanted).difference(forest.depths))
    for span in spans(len(missing), 20_000):
        for node, packed in zip(missing[span], read(missing[span]), strict=True):
            forest.depths[node], forest.choices[node], neighbours = unpack_trees(packed)
            forest.starts[node] = len(forest.neighbours)
            forest.neighbours.extend(neighbours)
            forest.stops[node] = len(forest.neighbours)
