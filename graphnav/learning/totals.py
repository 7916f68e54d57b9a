"""Flags and rewards, added up from the meetings of random walks (Algorithm 1 of the navigation paper)."""

from collections.abc import Callable, Generator
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from graphnav.core.batches import in_threads
from graphnav.core.compiling import kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.parallel import in_timed_slices
from graphnav.core.progress import progress
from graphnav.core.randomness import draw, stream
from graphnav.learning.pairs import Pairs
from graphnav.learning.walk_graph import WalkGraph
from graphnav.learning.walks import cypher, memory
from graphnav.learning.walks.meetings import REWARD_SCALE, Meetings, reward_path
from graphnav.store.connection import SESSIONS
from graphnav.store.snapshot import Snapshot

UNLIMITED = 2**62
TICKS = 10**6
TRIAL_PAIRS, TRIAL_STEPS = 32, 512
BATCH_STEPS = 12_000_000
"""The Cypher engine keeps the walks of a batch until they have all met."""

PairStarts = Callable[[slice], tuple[Indices, Counts]]
"""Gives the starts and the random keys of a span of pairs."""
Walkers = Callable[[WalkGraph, PairStarts, slice, Counts], Generator[Meetings, None, None]]
"""An engine's way to walk a span of pairs until they meet: batches in order, within a limit on the steps."""


def memory_walkers(
    graph: WalkGraph, batch: PairStarts, span: slice, step_limit: Counts
) -> Generator[Meetings, None, None]:
    """Walk on arrays, on every core."""
    yield from in_timed_slices(lambda part: memory.meet(graph.arcs, *batch(part), step_limit), span)


def cypher_walkers(snapshot: Snapshot) -> Walkers:
    """Walk inside the database, in batches that are sized by the walks so far."""

    def walkers(
        graph: WalkGraph, batch: PairStarts, span: slice, step_limit: Counts
    ) -> Generator[Meetings, None, None]:
        def meet(part: slice, expected: int) -> Meetings:
            return cypher.meet(snapshot, graph, *batch(part), step_limit, expected)

        trial = meet(slice(span.start, min(span.start + TRIAL_PAIRS, span.stop)), TRIAL_STEPS)
        yield trial
        expected = max(int(trial.steps.mean()), 1)
        rest = range(span.start + TRIAL_PAIRS, span.stop)
        size = max(1, min(BATCH_STEPS // expected, -(-len(rest) // SESSIONS)))
        parts = (slice(start, min(start + size, span.stop)) for start in rest[::size])
        yield from in_threads(lambda part: meet(part, expected), parts, SESSIONS)

    return walkers


class WalkTotals:
    """The flags and rewards of the first `pairs` pairs. It can be continued."""

    def __init__(
        self,
        graph: WalkGraph,
        sequence: Pairs,
        seed: int,
        walkers: Walkers = memory_walkers,
        budget: int = UNLIMITED,
    ) -> None:
        self.graph = graph
        self.sequence = sequence
        self.budget = budget
        self.pairs = 0
        self.steps = 0
        self.out_of_budget = False
        self.flags: Counts = np.zeros(graph.arcs.nodes, np.int64)
        self._scaled_rewards = np.zeros(len(graph.arcs.neighbours), np.int64)
        self._key = stream(seed, "walks")
        self._walkers = walkers

    @property
    def rewards(self) -> NDArray[np.float64]:
        """Each arc's reward."""
        return self._scaled_rewards / REWARD_SCALE

    def walk_to(self, pairs: int) -> None:
        """Go on until `pairs` pairs are counted, or the next would pass the budget of steps."""
        span = slice(self.pairs, min(pairs, self.sequence.count))
        step_limit = np.array([self.budget - self.steps])
        batches = self._walkers(self.graph, self._batch, span, step_limit)
        steps_before, shown = self.steps, 0
        with progress("Walking", TICKS) as advance, closing(batches):
            try:
                for meetings in batches:
                    self._count(meetings)
                    # The run ends with the pairs or with the budget, whichever goes first.
                    done = max(
                        TICKS * (self.pairs - span.start) // max(1, span.stop - span.start),
                        TICKS * (self.steps - steps_before) // max(1, self.budget - steps_before),
                    )
                    advance(done - shown)
                    shown = done
                    step_limit[0] = self.budget - self.steps
                    if self.out_of_budget:
                        break
            finally:
                step_limit[0] = -1  # Walkers that are still under way stop at once.

    def _batch(self, span: slice) -> tuple[Indices, Counts]:
        return self.sequence[span], draw(self._key, np.arange(span.start, span.stop))

    def _count(self, meetings: Meetings) -> None:
        fits = (meetings.steps >= 0) & (np.cumsum(meetings.steps) <= self.budget - self.steps)
        self.out_of_budget = not fits.all()
        counted = int(fits.argmin()) if self.out_of_budget else len(fits)
        _reward(meetings, counted, self.flags, self._scaled_rewards)
        self.pairs += counted
        self.steps += int(meetings.steps[:counted].sum())


@kernel
def _reward(meetings: Meetings, pairs: int, flags: Counts, rewards: Counts) -> None:
    for pair in range(pairs):
        flags[meetings.places[pair]] += 1
        for walker in range(2):
            reward_path(
                meetings.arcs[meetings.spans[pair, walker, 0] : meetings.spans[pair, walker, 1]], rewards
            )
