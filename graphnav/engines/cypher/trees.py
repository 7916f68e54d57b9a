"""The landmark strategy inside the database: following the trees that are stored on the nodes."""

from array import array
from collections.abc import Iterable

from graphnav.batches import spans
from graphnav.engines.cypher.packing import unpack_trees
from graphnav.engines.shapes import Forest
from graphnav.rules.routes import best_crossing, nearest_trees, parent, trace_crossing
from graphnav.store.connection import Run

DEEP = 64
"""Each level of a tree costs a query. Past this depth it is quicker to fetch every node."""


def find_crossings(run: Run, ends: list[list[int]], nodes: int) -> tuple[Forest, list[tuple[int, int, int]]]:
    """Fetch the part of the trees that these pairs climb, each node once, and find each pair's best crossing."""
    forest = Forest(array("i"), {}, {}, {}, {}, 0)
    _fetch(run, forest, (node for pair in ends for node in pair))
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
        _fetch(run, forest, range(nodes))
    else:
        for _ in range(DEEP):
            climbing = {(parent(forest, node, tree), tree) for node, tree in climbing if depths[node][tree]}
            _fetch(run, forest, {node for node, _ in climbing})
    return forest, [best_crossing(forest, a, b, trees) for (a, b), trees in zip(ends, nearest, strict=True)]


def landmark_paths(run: Run, ends: list[list[int]], nodes: int) -> list[list[int]]:
    """The landmark path for each pair of distinct nodes that share a component with a root."""
    forest, crossings = find_crossings(run, ends, nodes)
    paths = [[0] * (up + down + 2) for _, up, down in crossings]
    for (source, target), crossing, path in zip(ends, crossings, paths, strict=True):
        trace_crossing(forest, source, target, crossing, path)
    return paths


def _fetch(run: Run, forest: Forest, wanted: Iterable[int]) -> None:
    missing = sorted(set(wanted).difference(forest.depths))
    for span in spans(len(missing), 20_000):
        [(records,)] = run("navigation/stored_trees", indices=missing[span])
        for node, packed in zip(missing[span], records, strict=True):
            forest.depths[node], forest.choices[node], neighbours = unpack_trees(packed)
            forest.starts[node] = len(forest.neighbours)
            forest.neighbours.extend(neighbours)
            forest.stops[node] = len(forest.neighbours)
