"""Measuring the strategies against shortest paths."""

from dataclasses import replace

from graphnav.navigation.dispatch import all_notes, plan_of
from graphnav.navigation.evaluation.given_routes import evaluate_routes
from graphnav.navigation.evaluation.scoring import Evaluation, candidates, evaluate, sample_pairs
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.request import Request
from graphnav.store.snapshot import Snapshot


def evaluate_network(
    snapshot: Snapshot,
    pairs: int | str | None,
    routes: list[list[str]] | None,
    seed: int,
    weight: str | None = None,
) -> Evaluation:
    """Measure the strategies in the learning's direction: on random pairs, or on the ends of people's routes."""
    plan = plan_of(snapshot, Request("greedy", weight))
    inputs, notes = Inputs.of(snapshot, plan.metric), all_notes(snapshot, plan)
    if plan.metric.directed:
        notes.append("Paths follow the arrows, as the learning did. landmark cannot, and is left out.")
    if routes is None:
        found = evaluate(inputs, candidates(inputs, seed), sample_pairs(inputs.walk_graph(), pairs, seed))
    else:
        found = evaluate_routes(inputs, candidates(inputs, seed), routes)
    return replace(found, notes=(*found.notes, *notes))
