"""The registry of strategies, which the command line, `learn`, `path`, `paths` and `evaluate` all read."""

from typing import TYPE_CHECKING

from graphnav.errors import require_one_of
from graphnav.navigation.strategies.base import Strategy
from graphnav.navigation.strategies.baselines import HighestDegree, RandomWalk
from graphnav.navigation.strategies.greedy import Greedy
from graphnav.navigation.strategies.landmark import Landmark
from graphnav.navigation.strategies.shortest import Shortest

if TYPE_CHECKING:
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived

SHORTEST = Shortest()
STRATEGIES: dict[str, Strategy] = {
    strategy.name: strategy
    for strategy in (
        Greedy(),
        Landmark(),
        SHORTEST,
        RandomWalk("one-way", 1),
        RandomWalk("two-way", 2),
        HighestDegree(),
    )
}


def strategy_named(name: str) -> Strategy:
    require_one_of("strategy", name, STRATEGIES)
    return STRATEGIES[name]


def derive_all(learned: "LearnedGraph") -> "list[Derived]":
    """What every strategy stores with a learning run, and the components where each works."""
    from graphnav.learning.storage import Derived

    strategies = [strategy for strategy in STRATEGIES.values() if strategy.needs_learning]
    return [
        Derived(covered_components(learned), lambda _: {}, 0),
        *filter(None, (strategy.derive(learned) for strategy in strategies)),
    ]


def covered_components(learned: "LearnedGraph") -> dict[str, list[int]]:
    """The components where each strategy works, as the entry records them."""
    return {
        f"{strategy.name}_components": strategy.components(learned)
        for strategy in STRATEGIES.values()
        if strategy.needs_learning
    }
