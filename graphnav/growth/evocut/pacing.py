"""Cutting work of unknown cost into slices that are short enough to let Ctrl-C through."""

from collections.abc import Callable
from time import perf_counter

from graphnav.core.progress import progress


def in_slices(task: str, nodes: range, work: Callable[[int, int], int], *, seconds: float, most: int) -> None:
    """Call `work(begin, end)`, which returns how far it got, until `nodes` are done. Shows the time left.

    A slice holds up to `most` nodes and aims to last `seconds`, or longer where a fixed cost would eat them.
    """
    begin, count, quickest = nodes.start, 1, float("inf")
    with progress(task, len(nodes), "nodes") as advance:
        while begin < nodes.stop:
            began = perf_counter()
            reached = work(begin, min(begin + count, nodes.stop))
            spent = perf_counter() - began
            advance(reached - begin)
            quickest = min(quickest, spent)
            affordable = int(count * max(seconds, 3 * quickest) / spent)
            begin, count = reached, max(1, min(affordable, 4 * count, most))
