"""Flags and rewards, added up from the meetings of random walks (Algorithm 1 of the navigation paper)."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from graphnav.engines.memory import walking
from graphnav.engines.memory.kernels import kernel, paced
from graphnav.engines.shapes import Meetings
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.navigation.pairs import Pairs
from graphnav.progress import progress
from graphnav.rules.randomness import draw, stream
from graphnav.rules.walks import REWARD_SCALE, reward_path

UNLIMITED = 2**62

Batch = Callable[[slice], tuple[Indices, Counts]]
"""Gives the starts and the random keys of a span of pairs."""


class Walkers(Protocol):
    """An engine's way to walk a span of pairs until they meet: batches in order, within `allowance[0]` steps."""

    def __call__(self, adjacency: Adjacency, batch: Batch, span: slice, allowance: Counts) -> Iterator[Meetings]: ...


def memory_walkers(adjacency: Adjacency, batch: Batch, span: slice, allowance: Counts) -> Iterator[Meetings]:
    """Walk on arrays, on every core."""
    return paced(lambda part: walking.meet(adjacency, *batch(part), allowance), span)


class Tally:
    """What the walks of the first `pairs` pairs have taught. It can be continued."""

    def __init__(
        self, adjacency: Adjacency, sequence: Pairs, seed: int, walkers: Walkers = memory_walkers, budget: int = UNLIMITED
    ) -> None:
        self.adjacency = adjacency
        self.sequence = sequence
        self.budget = budget
        self.pairs = 0
        self.steps = 0
        self.out_of_budget = False
        self.flags: Counts = np.zeros(adjacency.nodes, np.int64)
        self._scaled_rewards = np.zeros(len(adjacency.neighbours), np.int64)
        self._key = stream(seed, "walks")
        self._walkers = walkers

    @property
    def rewards(self) -> NDArray[np.float64]:
        """Each arc's reward."""
        return self._scaled_rewards / REWARD_SCALE

    def walk_to(self, pairs: int) -> None:
        """Go on until `pairs` pairs are counted, or the next would pass the budget of steps."""
        span = slice(self.pairs, min(pairs, self.sequence.count))
        allowance = np.array([self.budget - self.steps])
        batches = self._walkers(self.adjacency, self._batch, span, allowance)
        with progress("Walking", span.stop - span.start, "pairs") as advance, closing(batches):
            try:
                for meetings in batches:
                    advance(self._count(meetings))
                    allowance[0] = self.budget - self.steps
                    if self.out_of_budget:
                        break
            finally:
                allowance[0] = -1  # Walkers that are still under way stop at once.

    def _batch(self, span: slice) -> tuple[Indices, Counts]:
        return self.sequence[span], draw(self._key, np.arange(span.start, span.stop))

    def _count(self, meetings: Meetings) -> int:
        fits = (meetings.steps >= 0) & (np.cumsum(meetings.steps) <= self.budget - self.steps)
        self.out_of_budget = not fits.all()
        counted = int(fits.argmin()) if self.out_of_budget else len(fits)
        _reward(meetings, counted, self.flags, self._scaled_rewards)
        self.pairs += counted
        self.steps += int(meetings.steps[:counted].sum())
        return counted


@kernel
def _reward(meetings: Meetings, pairs: int, flags: Counts, rewards: Counts) -> None:
    for pair in range(pairs):
        flags[meetings.places[pair]] += 1
        for walker in range(2):
            reward_path(meetings.arcs[meetings.spans[pair, walker, 0] : meetings.spans[pair, walker, 1]], rewards)
