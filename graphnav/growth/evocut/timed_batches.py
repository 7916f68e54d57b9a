"""Batches sized by their running time, so that Ctrl-C is handled promptly."""

from collections.abc import Callable
from time import perf_counter

from graphnav.core.progress import progress

Work = Callable[[int, int], int]


def in_timed_batches(task: str, nodes: range, work: Work, *, seconds: float, most: int) -> None:
    """Call `work(begin, end)`, which returns how far it got, until `nodes` are done. Shows the time left.

    A batch holds up to `most` nodes and aims to last `seconds`, or longer if its fixed cost would dominate.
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
