"""The shortest path through a landmark tree. Both engines use these, on dicts or on arrays."""

from typing import Any, NamedTuple

from graphnav.core.compiling import helper


class LandmarkTrees(NamedTuple):
    """Shortest-path trees to the landmarks. Every field but `neighbours` is indexed by node."""

    neighbours: Any
    """`neighbours[starts[node]:stops[node]]` are a node's neighbours, sorted."""
    starts: Any
    stops: Any
    choices: Any
    """`choices[node][tree]` says which of those neighbours is the node's parent."""
    depths: Any
    """`depths[node][tree]` is its distance from the root, or `unreached` in another component."""
    unreached: int


@helper
def nearest_trees(source_depths: Any, target_depths: Any) -> tuple[int, int, int, int]:
    """The four landmark trees whose roots are nearest to both ends together, best first.

    With fewer than four trees, the first one fills the gaps.
    """
    first = second = third = fourth = farthest = 1 << 60
    tree = 0
    for source_depth, target_depth in zip(source_depths, target_depths):  # noqa: B905 (Numba has no `strict`)
        if source_depth + target_depth < farthest:
            rank = (source_depth + target_depth) << 8 | tree
            if rank < first:
                first, second, third, fourth = rank, first, second, third
            elif rank < second:
                second, third, fourth = rank, second, third
            elif rank < third:
                third, fourth = rank, third
            else:
                fourth = rank
            farthest = fourth >> 8
        tree += 1  # noqa: SIM113 (`enumerate` would slow the loop by half)
    return first & 255, second & 255, third & 255, fourth & 255


@helper
def parent(forest: LandmarkTrees, node: int, tree: int) -> Any:
    """The next node on the way to a tree's root."""
    return forest.neighbours[forest.starts[node] + forest.choices[node][tree]]


@helper
def linked(forest: LandmarkTrees, one: int, other: int) -> bool:
    """Whether an edge joins two nodes: a binary search among the neighbours of the one with fewer."""
    if forest.stops[one] - forest.starts[one] > forest.stops[other] - forest.starts[other]:
        one, other = other, one
    low, size = forest.starts[one], forest.stops[one] - forest.starts[one]
    while size > 1:
        half = size // 2
        low += half * (forest.neighbours[low + half] <= other)
        size -= half
    return bool(forest.neighbours[low] == other)


@helper
def first_crossing(
    forest: LandmarkTrees, source: int, target: int, tree: int, to_beat: int
) -> tuple[int, int]:
    """Climb a tree from both ends until an edge joins the climbs, and give the hops that each one took.

    An edge can only join nodes whose depths differ by at most 1, so few are worth trying, and the first
    found gives the shortest path on these nodes. The answer is (-1, -1) if it is not shorter than `to_beat`.
    """
    up = down = 0
    lead = forest.depths[source][tree] - forest.depths[target][tree]
    while up + down + 1 < to_beat:
        if abs(lead) <= 1 and linked(forest, source, target):
            return up, down
        if up + down + 2 == to_beat:
            break
        if lead == 0 and linked(forest, source, parent(forest, target, tree)):
            return up, down + 1
        if lead >= 0:
            source, up, lead = parent(forest, source, tree), up + 1, lead - 1
        else:
            target, down, lead = parent(forest, target, tree), down + 1, lead + 1
    return -1, -1


@helper
def best_crossing(forest: LandmarkTrees, source: int, target: int, trees: Any) -> tuple[int, int, int]:
    """Of some trees, the one with the shortest path between two distinct nodes, and the hops up it from each."""
    best, length = (trees[0], 0, 0), 1 << 40
    for tree in trees:
        if forest.depths[source][tree] < forest.unreached:
            through_root = forest.depths[source][tree] + forest.depths[target][tree]
            up, down = first_crossing(forest, source, target, tree, min(length, through_root + 1))
            if up >= 0:
                best, length = (tree, up, down), up + down + 1
    return best


@helper
def trace_crossing(forest: LandmarkTrees, source: int, target: int, crossing: Any, path: Any) -> None:
    """Fill `path`, which has room for exactly its nodes, from both ends."""
    tree, up, down = crossing
    path[0], path[-1] = source, target
    for hop in range(up):
        path[hop + 1] = parent(forest, path[hop], tree)
    for hop in range(down):
        path[-hop - 2] = parent(forest, path[-hop - 1], tree)
