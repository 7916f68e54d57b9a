"""Stepping several pairs of random walkers side by side.

In a large network each step waits twice for main memory. Interleaving the walkers overlaps those waits.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.randomness import draw, short_draw


class WalkBuffers(NamedTuple):
    """One pair of walkers in each slot, with a window of their latest steps."""

    keys: Counts
    """`keys[slot, walker]` gives that walker its random numbers."""
    skipped: Counts
    """The steps that came before the window."""
    filled: Counts
    """The steps in the window."""
    walks: Indices
    """`walks[slot, step, walker]` is a node, and step 0 is where the window began."""
    moves: Counts
    """How each of those nodes was left: the next node * 2^32 + the arc."""

    @classmethod
    def blank(cls, slots: int, window: int) -> "WalkBuffers":
        return cls(
            np.zeros((slots, 2), np.int64),
            np.zeros(slots, np.int64),
            np.zeros(slots, np.int64),
            np.empty((slots, window + 1, 2), np.int32),
            np.empty((slots, window, 2), np.int64),
        )


@helper
def begin(buffers: WalkBuffers, slot: int, starts: Indices, key: int) -> None:
    """Put a pair at its starts."""
    buffers.skipped[slot] = buffers.filled[slot] = 0
    for walker in range(2):
        buffers.keys[slot, walker], buffers.walks[slot, 0, walker] = draw(key, walker), starts[walker]


@kernel
def step(adjacency: Arcs, buffers: WalkBuffers, busy: Counts, movers: int, steps: int) -> None:
    """Take `steps` steps, which divide the window, in the `busy` slots.

    The first walker follows the arcs and the second goes against them. With one mover the second stays put.
    """
    offsets, neighbours, reverse = adjacency
    keys, skipped, filled, walks, moves = buffers
    window = moves.shape[1]
    for slot in busy:
        if filled[slot] == window:
            walks[slot, 0, 0], walks[slot, 0, 1] = walks[slot, window, 0], walks[slot, window, 1]
            skipped[slot], filled[slot] = skipped[slot] + window, 0
    # Unsigned positions spare every look-up the test for a negative one.
    one = np.uintp(1)
    for _ in range(steps):
        for slot in busy.view(np.uintp):
            row = np.uintp(filled[slot])
            for walker in range(2):
                node = np.uintp(walks[slot, row, walker] + walker * reverse)
                number = np.uint32(short_draw(keys[slot, walker], skipped[slot] + filled[slot]))
                arc = offsets[node] + number % np.uint32(offsets[node + one] - offsets[node])
                moves[slot, row, walker] = arc
        for slot in busy.view(np.uintp):
            row = np.uintp(filled[slot])
            for walker in range(2):
                arc = np.uintp(moves[slot, row, walker])
                node = neighbours[arc] if walker < movers else walks[slot, row, walker]
                walks[slot, row + one, walker] = node
                moves[slot, row, walker] |= np.int64(node) << 32
            filled[slot] += 1
