"""Measuring the strategies against shortest paths."""

from graphnav.learning.storage import read_learned
from graphnav.navigation.evaluation.given_routes import evaluate_routes
from graphnav.navigation.evaluation.scoring import Evaluation, candidates, evaluate, sample_pairs
from graphnav.store.snapshot import Snapshot


def evaluate_network(
    snapshot: Snapshot, pairs: int | str | None, routes: list[list[str]] | None, seed: int
) -> Evaluation:
    """Measure every strategy on random pairs, or on the ends of people's routes beside those routes."""
    learned = snapshot.keep(read_learned)
    if routes is None:
        return evaluate(learned, candidates(learned, seed), sample_pairs(learned.graph, pairs, seed))
    return evaluate_routes(learned, candidates(learned, seed), routes)
