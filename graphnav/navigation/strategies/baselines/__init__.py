"""The searches that the navigation paper compares its own with. They know only the node where they stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphnav.core.randomness import draw, stream
from graphnav.navigation.strategies.base import Finder, Strategy

if TYPE_CHECKING:
    from graphnav.core.graph import Counts, Indices
    from graphnav.navigation.inputs import Inputs

MOST_WALK_STEPS = 200_000_000
"""A random walk gives up on a pair after this many steps: a second or two."""
MOST_DEGREE_HOPS = 5_000_000


class RandomWalk(Strategy):
    """Walk from the source, or with two `movers` from both ends, until the walks meet."""

    step_budget = 500_000_000

    def __init__(self, name: str, movers: int) -> None:
        self.name, self.movers = name, movers

    def finder(self, inputs: Inputs) -> Finder:
        from graphnav.navigation.strategies.baselines.kernels import met_paths

        arcs = inputs.walk_graph().arcs
        return lambda ends, seed: met_paths(arcs, ends, _keys(self, ends, seed), MOST_WALK_STEPS, self.movers)


class HighestDegree(Strategy):
    """Adamic's search, which steps to the unvisited neighbour of highest degree."""

    name = "degree"
    step_budget = 20_000_000

    def finder(self, inputs: Inputs) -> Finder:
        from graphnav.navigation.strategies.baselines.kernels import degree_paths

        arcs = inputs.walk_graph().arcs
        return lambda ends, seed: degree_paths(arcs, ends, _keys(self, ends, seed), MOST_DEGREE_HOPS)


def _keys(strategy: Strategy, ends: Indices, seed: int) -> Counts:
    """A pair's random numbers depend on the seed and its two nodes alone."""
    sources, targets = ends.T.astype("int64")
    keys: Counts = draw(draw(stream(seed, strategy.name), sources), targets)
    return keys
