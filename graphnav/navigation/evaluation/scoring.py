"""Measuring every strategy on the same pairs."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.batches import spans
from graphnav.core.display import Displayed
from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.paths import PathArray
from graphnav.core.progress import progress
from graphnav.core.randomness import stream
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.pairs import Pairs
from graphnav.navigation.engines import MemoryEngine
from graphnav.navigation.evaluation import closeness
from graphnav.navigation.strategies import SHORTEST, STRATEGIES
from graphnav.navigation.strategies.base import Strategy

DEFAULT_PAIRS = 2_000
HOPS_A_PAIR = 50_000
"""A run of few pairs has a smaller budget, so that the default one ends soon."""
NODES_A_BATCH = 5_000_000


class Candidate(NamedTuple):
    """A row of the evaluation: a strategy, on an engine that holds what was learned or degree in its place."""

    engine: MemoryEngine
    strategy: Strategy
    seed: int

    def find(self, ends: Indices) -> PathArray:
        return self.engine.find_anywhere(self.strategy, ends, self.seed)


@dataclass(frozen=True)
class Evaluation(Displayed):
    """How each strategy did."""

    table: pd.DataFrame
    """A row for each strategy. `stretch_low` and `stretch_high` bound a 95% confidence interval."""
    by_distance: pd.DataFrame
    """Mean stretch, with a row for each true distance and a column for each strategy."""
    verdict: str
    notes: tuple[str, ...] = ()
    landmarks: pd.DataFrame | None = None
    """With people's routes: how the nodes that they pass through most compare with flags and with degree."""


def sample_pairs(graph: Graph, pairs: int | str | None, seed: int) -> Indices:
    """Pairs to measure on, drawn apart from those that were learned."""
    key = stream(seed, "evaluation")
    if pairs is None:
        return Pairs.up_to(graph.components, DEFAULT_PAIRS, key)[:]
    return Pairs(graph.components, pairs, key)[:]


def candidates(learned: LearnedGraph, seed: int) -> dict[str, Candidate]:
    """Every strategy, and those that need learning again with degree in its place. The baselines come last."""
    engine, unlearned = MemoryEngine.of_learned(learned), MemoryEngine.of_learned(learned.by_degree())
    found = {name: Candidate(engine, strategy, seed) for name, strategy in STRATEGIES.items()}
    found |= {
        f"{name}-by-degree": Candidate(unlearned, strategy, seed)
        for name, strategy in STRATEGIES.items()
        if strategy.needs_learning
    }
    return dict(sorted(found.items(), key=lambda item: item[1].strategy.step_budget is not None))


def evaluate(
    learned: LearnedGraph, strategies: dict[str, Candidate], ends: Indices, taken: PathArray | None = None
) -> Evaluation:
    """Score each strategy on pairs of distinct, connected nodes, and beside them the routes `taken` by people."""
    graph, exact = learned.graph, partial(MemoryEngine.of_learned(learned).find, SHORTEST)
    farness = closeness.farness(graph)
    batch = max(32, int(NODES_A_BATCH // (10 * exact(ends[:32]).sizes.mean())))
    distances = np.concatenate([exact(ends[span]).sizes - 1 for span in spans(len(ends), batch)])

    scores = {} if taken is None else {"people": _score(taken, None, np.nan, farness)}
    with progress("Evaluating", len(strategies), "strategies") as advance:
        for name, candidate in strategies.items():
            scores[name] = pd.concat(_run(candidate, ends, batch, farness), ignore_index=True)
            advance(1)
    for score in scores.values():
        score["distance"] = distances[: len(score)]
        score["stretch"] = score["length"] / score["distance"]

    table = pd.DataFrame([{"strategy": name} | _summary(score) for name, score in scores.items()])
    by_distance = pd.DataFrame(
        {name: score.groupby("distance")["stretch"].mean() for name, score in scores.items()}
    )
    notes = [
        f"{name} gave up on {given_up:,} of {len(score):,} pairs, which its figures leave out."
        for name, score in scores.items()
        if (given_up := int(score["length"].isna().sum()))
    ]
    if (pivots := closeness.pivot_count(graph.adjacency)) < np.bincount(graph.components).max():
        notes.append(
            f"Closeness, for the share of centre-strategic paths, is estimated from {pivots:,} nodes."
        )
    return Evaluation(table, by_distance, _verdict(table.set_index("strategy")), tuple(notes))


def _run(candidate: Candidate, ends: Indices, batch: int, farness: Counts) -> Iterable[pd.DataFrame]:
    """Score batches of pairs. A baseline's batches double, so that it can stop near its budget."""
    budget = min(candidate.strategy.step_budget or 0, HOPS_A_PAIR * max(len(ends), DEFAULT_PAIRS))
    candidate.engine.find(candidate.strategy, ends[:0])  # Preparation is not part of the time a pair.
    done = spent = 0
    while done < len(ends) and (not budget or spent < budget):
        size = min(batch, max(2, min(done, (budget - spent) * done // max(spent, 1)))) if budget else batch
        began = time.perf_counter()
        paths = candidate.find(ends[done : done + size])
        seconds = (time.perf_counter() - began) / len(paths.sizes)
        yield _score(paths, paths.steps if budget else None, seconds, farness)
        done, spent = done + size, spent + int(paths.steps.sum())


def _score(paths: PathArray, hops: Counts | None, seconds: float, farness: Counts) -> pd.DataFrame:
    found = paths.sizes > 0
    return pd.DataFrame(
        {
            "length": np.where(found, paths.sizes - 1, np.nan),
            "hops": np.nan if hops is None else np.where(found, hops, np.nan),
            "centre_strategic": closeness.centre_strategic(paths, farness),
            "seconds": seconds,
        }
    )


def _summary(score: pd.DataFrame) -> dict[str, float]:
    found = score.dropna(subset="length")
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


def _verdict(table: pd.DataFrame) -> str:
    if not {"greedy", "greedy-by-degree", "landmark"} <= set(table.index):
        return ""
    greedy, unlearned, landmark = (table.loc[name] for name in ("greedy", "greedy-by-degree", "landmark"))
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
    advice = "landmark" if landmark["stretch"] <= 1.05 else "shortest"
    return (
        f"Hotspot navigation {fit}: greedy paths are {greedy['stretch'] - 1:.0%} longer than the shortest. "
        f"{gain}: with degree in its place they are {unlearned['stretch'] - 1:.0%} longer. "
        f"Landmark paths are {landmark['stretch'] - 1:.1%} longer; for short paths, use --strategy {advice}."
    )
