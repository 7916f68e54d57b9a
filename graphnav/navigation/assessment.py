"""Evaluating a stored network."""

from graphnav.navigation.evaluation import Evaluation, evaluate, finders, sample_pairs
from graphnav.navigation.people import evaluate_routes
from graphnav.navigation.storage import read_flags, read_guide
from graphnav.navigation.strategies import require_learned
from graphnav.store.snapshot import Snapshot


def assess(
    snapshot: Snapshot, pairs: int | str | None, routes: list[list[str]] | None, seed: int
) -> Evaluation:
    """Measure every strategy on random pairs, or on the ends of people's routes beside those routes."""
    require_learned(snapshot)
    graph = snapshot.outline
    strategies = finders(graph, snapshot.keep(read_guide), seed)
    if routes is None:
        return evaluate(graph, strategies, sample_pairs(graph, pairs, seed))
    return evaluate_routes(graph, snapshot.keep(read_flags), strategies, routes)
