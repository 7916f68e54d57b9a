"""Which strategy and which engine answer a request. It imports nothing heavy."""

from collections.abc import Container

from graphnav.core.engines import choose_engine
from graphnav.navigation.strategies import SHORTEST
from graphnav.navigation.strategies.base import Strategy
from graphnav.store.snapshot import Snapshot


def runs_in_memory(snapshot: Snapshot, strategy: Strategy, engine: str, pairs: int | None) -> bool:
    """Whether the memory engine is to find the paths of a batch of `pairs`, or for None, a single path.

    A single path is checked against the database anyway, and gains nothing from a network in memory.
    """
    already_read = pairs is not None and snapshot.is_in_memory
    small = (pairs or 1) <= strategy.most_cypher_pairs(snapshot) and not already_read
    return choose_engine(engine, small=small) == "memory" or not strategy.runs_in_cypher


def covered_components(snapshot: Snapshot, strategy: Strategy) -> Container[int] | None:
    """The components where a strategy works, or None if it works everywhere.

    Raises:
        NotLearnedError: It needs `learn` first.
    """
    if not strategy.needs_learning:
        return None
    snapshot.require_learned()
    return set(snapshot.entry.nav.get(f"{strategy.name}_components", []))


def strategy_in(component: int, strategy: Strategy, covered: Container[int] | None) -> Strategy:
    """The strategy itself where it works, and `shortest` elsewhere."""
    return strategy if covered is None or component in covered else SHORTEST
