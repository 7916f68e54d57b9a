"""Where two walks meet, and what their arcs earn. Both engines use these."""

from typing import Any, NamedTuple

from graphnav.core.compiling import helper

REWARD_SCALE = 1 << 32
"""Rewards are summed as whole multiples of 1 / REWARD_SCALE, so the order of the sum cannot matter."""


class Meetings(NamedTuple):
    """How a batch of pairs of walkers met. Each field but `arcs` has a row to a pair."""

    steps: Any
    """The steps that both walkers took together, or -1 if they had not met when the steps ran out."""
    places: Any
    """The node where they met."""
    spans: Any
    """`arcs[slice(*spans[pair, walker])]` is that walker's loop-erased path to the meeting place."""
    arcs: Any


@helper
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


@helper
def reward_path(arcs: Any, rewards: Any) -> None:
    """Each arc of a loop-erased path gains 1 / the path's length."""
    if len(arcs):
        gain = REWARD_SCALE // len(arcs)
        for arc in arcs:
            rewards[arc] += gain
