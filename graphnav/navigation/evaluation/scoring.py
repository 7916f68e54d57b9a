"""Measuring every strategy on the same pairs."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.batches import spans
from graphnav.core.display import Displayed
from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.paths import PathArray
from graphnav.core.progress import progress
from graphnav.core.randomness import stream
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.learning.pairs import Pairs
from graphnav.learning.walk_graph import WalkGraph
from graphnav.navigation.dispatch import Plan
from graphnav.navigation.engines import MemoryEngine, route
from graphnav.navigation.evaluation import closeness
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.request import HOPS
from graphnav.navigation.strategies import SHORTEST, STRATEGIES
from graphnav.navigation.strategies.base import Strategy

DEFAULT_PAIRS = 2_000
HOPS_A_PAIR = 50_000
"""A run of few pairs has a smaller budget, so that the default one ends soon."""
NODES_A_BATCH = 5_000_000


class Candidate(NamedTuple):
    """A row of the evaluation: a plan, on an engine that holds what was learned or degree in its place."""

    engine: MemoryEngine
    plan: Plan

    @classmethod
    def of(cls, engine: MemoryEngine, strategy: Strategy, seed: int) -> "Candidate":
        covered = set(strategy.components(engine.inputs.learned())) if strategy.needs_learning else None
        return cls(engine, Plan(strategy, engine.inputs.metric, covered=covered, seed=seed))

    def find(self, ends: Indices) -> PathArray:
        return route(self.engine, self.plan, ends)[0]


@dataclass(frozen=True)
class Evaluation(Displayed):
    """How each strategy did."""

    table: pd.DataFrame
    """A row for each strategy. `stretch_low` and `stretch_high` bound a 95% confidence interval."""
    by_distance: pd.DataFrame
    """Mean stretch, with a row for each number of hops of the cheapest path and a column for each strategy."""
    verdict: str
    notes: tuple[str, ...] = ()
    landmarks: pd.DataFrame | None = None
    """With people's routes: how the nodes that they pass through most compare with flags and with degree."""


def sample_pairs(graph: Graph | WalkGraph, pairs: int | str | None, seed: int) -> Indices:
    """Pairs to measure on, each in one component, drawn apart from those that were learned."""
    key = stream(seed, "evaluation")
    if pairs is None:
        return Pairs.up_to(graph.components, DEFAULT_PAIRS, key)[:]
    return Pairs(graph.components, pairs, key)[:]


def candidates(inputs: Inputs, seed: int) -> dict[str, Candidate]:
    """Every strategy that can keep to the direction, and the learned ones again by degree. Baselines come last."""
    directed, by_degree = inputs.metric.directed, inputs.learned().by_degree()
    engine, unlearned = MemoryEngine(inputs), MemoryEngine(replace(inputs, learned=lambda: by_degree))
    able = [
        strategy for strategy in STRATEGIES.values() if strategy.fixed_direction(directed) in (None, directed)
    ]
    found = {strategy.name: Candidate.of(engine, strategy, seed) for strategy in able}
    found |= {
        f"{strategy.name}-by-degree": Candidate.of(unlearned, strategy, seed)
        for strategy in able
        if strategy.needs_learning
    }
    return dict(sorted(found.items(), key=lambda item: item[1].plan.strategy.step_budget is not None))


def evaluate(
    inputs: Inputs, strategies: dict[str, Candidate], ends: Indices, taken: PathArray | None = None
) -> Evaluation:
    """Score each strategy on pairs of distinct nodes, and beside them the routes `taken` by people.

    Raises:
        InputError: No pair has a cost to compare with.
    """
    graph, exact = inputs.graph, Candidate.of(MemoryEngine(inputs), SHORTEST, 0)
    farness = closeness.farness(graph)
    batch = max(32, int(NODES_A_BATCH // (10 * exact.find(ends[:32]).sizes.mean() + 1)))
    best = pd.concat(
        [_score(exact.find(ends[span]), farness) for span in spans(len(ends), batch)], ignore_index=True
    )
    if not (kept := (best["cost"] > 0).to_numpy()).any():
        raise InputError(
            f"No pair has a path whose {inputs.metric.weight} is above 0, so there is no stretch to measure."
        )
    best, ends = best[kept].reset_index(drop=True), ends[kept]

    scores = {}
    if taken is not None:
        scores["people"] = _score(taken.where(kept), farness)
    with progress("Evaluating", len(strategies), "strategies") as advance:
        for name, candidate in strategies.items():
            scores[name] = pd.concat(_run(candidate, ends, batch, farness), ignore_index=True)
            advance(1)
    for score in scores.values():
        score["distance"] = best["length"].astype(int)
        score["stretch"] = (score["cost"] / best["cost"]).round(12)  # Sums of floats differ with their order.

    table = pd.DataFrame([{"strategy": name} | _summary(score) for name, score in scores.items()])
    by_distance = pd.DataFrame(
        {name: score.groupby("distance")["stretch"].mean() for name, score in scores.items()}
    )
    notes = [
        f"{name} gave up on {given_up:,} of {len(score):,} pairs, which its figures leave out."
        for name, score in scores.items()
        if (given_up := int(score["length"].isna().sum()))
    ]
    if not kept.all():
        notes.append(
            f"Left out {counted((~kept).sum(), 'pair')} whose cheapest path costs 0, or has a link without a cost."
        )
    if (pivots := closeness.pivot_count(graph.adjacency)) < np.bincount(graph.components).max():
        notes.append(
            f"Closeness, for the share of centre-strategic paths, is estimated from {pivots:,} nodes."
        )
    return Evaluation(
        table, by_distance, _verdict(table.set_index("strategy"), inputs.metric.weight), tuple(notes)
    )


def _run(candidate: Candidate, ends: Indices, batch: int, farness: Counts) -> Iterable[pd.DataFrame]:
    """Score batches of pairs. A baseline's batches double, so that it can stop near its budget."""
    budget = min(candidate.plan.strategy.step_budget or 0, HOPS_A_PAIR * max(len(ends), DEFAULT_PAIRS))
    candidate.engine.find(candidate.plan.strategy, ends[:0])  # Preparation is not part of the time a pair.
    done = spent = 0
    while done < len(ends) and (not budget or spent < budget):
        size = min(batch, max(2, min(done, (budget - spent) * done // max(spent, 1)))) if budget else batch
        began = time.perf_counter()
        paths = candidate.find(ends[done : done + size])
        seconds = (time.perf_counter() - began) / len(paths.sizes)
        yield _score(paths, farness).assign(seconds=seconds, hops=paths.steps if budget else np.nan)
        done, spent = done + size, spent + int(paths.steps.sum())


def _score(paths: PathArray, farness: Counts) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "length": np.where(paths.sizes > 0, paths.sizes - 1, np.nan),
            "cost": paths.costs,
            "centre_strategic": closeness.centre_strategic(paths, farness),
            "hops": np.nan,
            "seconds": np.nan,
        }
    )


def _summary(score: pd.DataFrame) -> dict[str, float]:
    found = score.dropna(subset="stretch")
    stretch, margin = found["stretch"].mean(), 1.96 * found["stretch"].std() / max(len(found), 1) ** 0.5
    return {
        "pairs": len(found),
        "mean_length": found["length"].mean(),
        "stretch": stretch,
        "stretch_low": max(stretch - margin, 1.0),
        "stretch_high": stretch + margin,
        "exact": (found["stretch"] == 1).mean(),
        "centre_strategic": found["centre_strategic"].mean(),
        "mean_hops": found["hops"].mean(),
        "microseconds": score["seconds"].mean() * 1e6,
    }


def _verdict(table: pd.DataFrame, weight: str) -> str:
    if not {"greedy", "greedy-by-degree"} <= set(table.index):
        return ""
    greedy, unlearned = table.loc["greedy"], table.loc["greedy-by-degree"]
    if greedy["stretch"] <= 1.25:
        fit = "suits this network"
    elif greedy["stretch"] <= 1.5:
        fit = "suits this network only in part"
    else:
        fit = "does not suit this network"
    if greedy["stretch_high"] < unlearned["stretch_low"]:
        gain = "Learning helps"
    elif greedy["stretch_low"] > unlearned["stretch_high"]:
        gain = "Learning does worse than plain degree"
    else:
        gain = "Learning buys nothing measurable"
    longer = "longer" if weight == HOPS else f"longer by {weight}"
    advice = "For the shortest paths, use --strategy shortest."
    if "landmark" in table.index:
        advice = f"Landmark paths are {table['stretch']['landmark'] - 1:.1%} longer. {advice}"
    return (
        f"Hotspot navigation {fit}: greedy paths are {greedy['stretch'] - 1:.1%} {longer} than the shortest. "
        f"{gain}: with degree in its place they are {unlearned['stretch'] - 1:.1%} longer. {advice}"
    )
