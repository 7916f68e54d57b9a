"""Stepping several pairs of random walkers side by side.

In a large network each step waits twice for main memory. Walkers that move in lockstep do their waiting together.
"""

from typing import NamedTuple

import numpy as np

from graphnav.engines.memory.kernels import helper, lean_kernel, prefetch
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.rules.randomness import draw, short_draw


class Tracks(NamedTuple):
    """Room for one pair of walkers on each track. A track keeps a window of its latest steps."""

    keys: Counts
    """`keys[track, walker]` gives that walker its random numbers."""
    skipped: Counts
    """The steps that came before the window."""
    filled: Counts
    """The steps in the window."""
    walks: Indices
    """`walks[track, step, walker]` is a node, and step 0 is where the window began."""
    moves: Counts
    """How each of those nodes was left: the next node * 2^32 + the arc."""

    @classmethod
    def blank(cls, tracks: int, window: int) -> "Tracks":
        return cls(
            np.zeros((tracks, 2), np.int64),
            np.zeros(tracks, np.int64),
            np.zeros(tracks, np.int64),
            np.empty((tracks, window + 1, 2), np.int32),
            np.empty((tracks, window, 2), np.int64),
        )


@helper
def begin(tracks: Tracks, track: int, starts: Indices, key: int) -> None:
    """Put a pair at its starts."""
    tracks.skipped[track] = tracks.filled[track] = 0
    for walker in range(2):
        tracks.keys[track, walker], tracks.walks[track, 0, walker] = draw(key, walker), starts[walker]


@lean_kernel
def step(adjacency: Adjacency, tracks: Tracks, busy: Counts, movers: int, steps: int) -> None:
    """Take `steps` steps, which divide the window, on the `busy` tracks. With one mover the second stays put."""
    offsets, neighbours = adjacency
    keys, skipped, filled, walks, moves = tracks
    window = moves.shape[1]
    for track in busy:
        if filled[track] == window:
            walks[track, 0, 0], walks[track, 0, 1] = walks[track, window, 0], walks[track, window, 1]
            skipped[track], filled[track] = skipped[track] + window, 0
    # Unsigned positions spare every look-up the test for a negative one.
    one = np.uintp(1)
    for _ in range(steps):
        for track in busy.view(np.uintp):
            row = np.uintp(filled[track])
            for walker in range(2):
                node = np.uintp(walks[track, row, walker])
                number = np.uint32(short_draw(keys[track, walker], skipped[track] + filled[track]))
                arc = offsets[node] + number % np.uint32(offsets[node + one] - offsets[node])
                moves[track, row, walker] = arc
                prefetch(neighbours, arc)
        for track in busy.view(np.uintp):
            row = np.uintp(filled[track])
            for walker in range(2):
                arc = np.uintp(moves[track, row, walker])
                node = neighbours[arc] if walker < movers else walks[track, row, walker]
                walks[track, row + one, walker] = node
                moves[track, row, walker] |= np.int64(node) << 32
                prefetch(offsets, node)
            filled[track] += 1
