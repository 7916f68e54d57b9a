"""Choosing hotspots from the flags."""

import numpy as np

from graphnav.core.graph import Counts, Indices

MOST_HOTSPOTS = 1_000


def ranking(flags: Counts) -> Indices:
    """The nodes, most flagged first, ties by index."""
    return np.argsort(-flags, kind="stable").astype(np.int32)


def knee(flags: Counts) -> int:
    """The paper's α: the place on the sorted flag curve that lies farthest below its chord.

    It is at least 1 and at most MOST_HOTSPOTS, and leaves out nodes where no walkers ever met.
    """
    curve = np.sort(flags)[::-1]
    chord = np.linspace(curve[0], curve[-1], len(curve))
    return max(1, min(int(np.argmax(chord - curve)) + 1, MOST_HOTSPOTS, int(np.count_nonzero(curve))))


def hotspots_of(flags: Counts, count: int | None = None) -> Indices:
    """The `count` most flagged nodes; by default, those up to the knee."""
    return ranking(flags)[: count or knee(flags)]


def overlap(some: Indices, others: Indices) -> float:
    """The share of the smaller set of hotspots that is also among as many top ones of the other."""
    size = min(len(some), len(others))
    return len(np.intersect1d(some[:size], others[:size])) / size
