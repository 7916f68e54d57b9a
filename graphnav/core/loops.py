"""Loop erasure.

The arguments are anything that can be indexed: lists and dicts in Python, arrays under Numba.
"""

from typing import Any

from graphnav.core.compiling import helper


@helper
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


@helper
def follow(next_nodes: Any, start: int, end: int) -> list[int]:
    """The path from `start` to `end`, given each node's next."""
    path = [start]
    while path[-1] != end:
        path.append(next_nodes[path[-1]])
    return path


@helper
def erase_loops(walk: list[int], exits: Any) -> list[int]:
    """The path that is left of a walk. `exits` is scratch space, indexed by node."""
    note_exits(walk, walk[1:], -1, exits)
    return follow(exits, walk[0], walk[-1])
