"""Measuring every strategy on the same pairs."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from graphnav.batches import spans
from graphnav.display import Displayed
from graphnav.engines.shapes import Routes
from graphnav.graph import Counts, Graph, Indices
from graphnav.navigation import centrality
from graphnav.navigation.navigator import Guide, baseline_routes, shortest_routes
from graphnav.navigation.pairs import Pairs
from graphnav.navigation.strategies import BASELINES, LEARNED
from graphnav.progress import progress
from graphnav.rules.randomness import stream

DEFAULT_PAIRS = 2_000
HOP_BUDGETS = {"one-way": 500_000_000, "two-way": 500_000_000, "degree": 20_000_000}
"""A baseline is measured on the first pairs that take about this many hops."""
HOPS_A_PAIR = 50_000
"""A run of few pairs has a smaller budget, so that the default one ends soon."""
NODES_A_BATCH = 5_000_000

Finder = Callable[[Indices], tuple[Routes, Counts | None]]
"""Gives the paths for some pairs, and a baseline's hops."""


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


def finders(graph: Graph, guide: Guide, seed: int) -> dict[str, Finder]:
    """Every strategy, and the two learned ones again with degree in place of what was learned."""

    def guided(guide: Guide, strategy: str, ends: Indices) -> tuple[Routes, None]:
        return guide.routes_anywhere(strategy, ends, graph.components), None

    def baseline(strategy: str, ends: Indices) -> tuple[Routes, Counts]:
        return baseline_routes(graph.adjacency, strategy, ends, seed)

    unlearned = Guide.by_degree(graph, len(guide.hotspots))
    return (
        {strategy: partial(guided, guide, strategy) for strategy in LEARNED}
        | {"shortest": lambda ends: (shortest_routes(graph.adjacency, ends), None)}
        | {f"{strategy}-by-degree": partial(guided, unlearned, strategy) for strategy in LEARNED}
        | {strategy: partial(baseline, strategy) for strategy in BASELINES}
    )


def evaluate(
    graph: Graph, strategies: dict[str, Finder], ends: Indices, taken: Routes | None = None
) -> Evaluation:
    """Score each strategy on pairs of distinct, connected nodes, and beside them the routes `taken` by people."""
    farness = centrality.farness(graph)
    trial = shortest_routes(graph.adjacency, ends[:32]).sizes.mean()
    batch = max(32, int(NODES_A_BATCH // (10 * trial)))
    distances = (
        np.concatenate(
            [shortest_routes(graph.adjacency, ends[span]).sizes for span in spans(len(ends), batch)]
        )
        - 1
    )

    scores = {} if taken is None else {"people": _score(taken, None, np.nan, farness)}
    with progress("Evaluating", len(strategies), "strategies") as advance:
        for name, finder in strategies.items():
            scores[name] = pd.concat(_run(name, finder, ends, batch, farness), ignore_index=True)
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
    if (pivots := centrality.pivot_count(graph.adjacency)) < np.bincount(graph.components).max():
        notes.append(
            f"Closeness, for the share of centre-strategic paths, is estimated from {pivots:,} nodes."
        )
    return Evaluation(table, by_distance, _verdict(table.set_index("strategy")), tuple(notes))


def _run(name: str, finder: Finder, ends: Indices, batch: int, farness: Counts) -> Iterable[pd.DataFrame]:
    """Score batches of pairs. A baseline's batches double, so that it can stop near its budget."""
    most = HOPS_A_PAIR * max(len(ends), DEFAULT_PAIRS)
    budget = min(HOP_BUDGETS[name], most) if name in HOP_BUDGETS else None
    finder(ends[:0] if budget else ends[:1])  # Growing the trees is not part of the time a pair.
    done = spent = 0
    while done < len(ends) and (budget is None or spent < budget):
        size = (
            batch
            if budget is None
            else min(batch, max(2, min(done, (budget - spent) * done // max(spent, 1))))
        )
        began = time.perf_counter()
        routes, hops = finder(ends[done : done + size])
        yield _score(routes, hops, (time.perf_counter() - began) / len(routes.sizes), farness)
        done, spent = done + size, spent + (0 if hops is None else int(hops.sum()))


def _score(routes: Routes, hops: Counts | None, seconds: float, farness: Counts) -> pd.DataFrame:
    found = routes.sizes > 0
    return pd.DataFrame(
        {
            "length": np.where(found, routes.sizes - 1, np.nan),
            "hops": np.nan if hops is None else np.where(found, hops, np.nan),
            "centre_strategic": centrality.centre_strategic(routes, farness),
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
    if not {*LEARNED, "greedy-by-degree"} <= set(table.index):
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
