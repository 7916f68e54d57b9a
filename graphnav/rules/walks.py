"""What becomes of random walks: where two meet, how their loops go, and what their arcs earn.

The arguments are anything that can be indexed: lists and dicts in Python, arrays under Numba.
"""

from typing import Any

REWARD_SCALE = 1 << 32
"""Rewards are summed as whole multiples of 1 / REWARD_SCALE, so the order of the sum cannot matter."""


def first_meeting(walks: Any, start: int, stop: int, visitors: Any, mark: int) -> int:
    """Find the first turn, among steps `start` to `stop`, on which a walker lands where the other has been.

    `walks[step, walker]` is a node, and step 0 holds the starts. The walkers take turns, so the answer is
    `2 * step + walker`, or -1. `visitors[node]` carries over between calls: `mark` and `mark + 1` are this
    pair's, and any other value is stale.
    """
    for step in range(start, stop):
        for walker in range(2):
            node = walks[step, walker]
            if visitors[node] == mark + 1 - walker:
                return 2 * step + walker
            visitors[node] = mark + walker
    return -1


def note_exits(nodes: Any, moves: Any, end: int, exits: Any) -> bool:
    """Note the move by which a walk last left each node before it first reached `end`. Say whether it did.

    Following those exits from the start gives the walk with its loops erased in the order they closed
    (Wilson, 1996). A long walk can be noted a piece at a time.
    """
    for step in range(len(moves)):
        if nodes[step] == end:
            return True
        exits[nodes[step]] = moves[step]
    return bool(nodes[len(moves)] == end)


def follow(next_nodes: Any, start: int, end: int) -> list[int]:
    """The path from `start` to `end`, given each node's next."""
    path = [start]
    while path[-1] != end:
        path.append(next_nodes[path[-1]])
    return path


def erase_loops(walk: list[int], exits: Any) -> list[int]:
    """The path that is left of a walk. `exits` is scratch space, indexed by node."""
    note_exits(walk, walk[1:], -1, exits)
    return follow(exits, walk[0], walk[-1])


def reward_path(arcs: Any, rewards: Any) -> None:
    """Each arc of a loop-erased path gains 1 / the path's length."""
    if len(arcs):
        gain = REWARD_SCALE // len(arcs)
        for arc in arcs:
            rewards[arc] += gain
