"""Does EvoCut explain a real network? Grow its variants and the older models to match, and rank them."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from graphnav.core.display import Displayed
from graphnav.core.graph import Graph
from graphnav.core.progress import progress
from graphnav.core.randomness import draw, stream
from graphnav.errors import InputError, whole_number
from graphnav.growth.comparison.matched_models import EVOCUT, MatchedModel, match_models
from graphnav.growth.comparison.measures import Structure, degree_gap, measure_structure

REAL = "the network itself"
MIN_NODES = 10
MAX_MODEL_EDGES = 100_000
"""Models are scaled down to this many edges, since EvoCut with several links takes quadratic time."""

_MEASURES = {
    "degree_gap": "degree distribution",
    "clustering": "clustering",
    "assortativity": "assortativity",
    "mean_distance": "mean distance",
}
_DENSITY_SLACK = 0.1


@dataclass(frozen=True, eq=False)
class Comparison(Displayed):
    """How well each growth model matches a network."""

    table: pd.DataFrame = field(repr=False)
    """The real network, then the models from best to worst, each as the mean of its seeds.

    `score` is 0 for a perfect likeness and 1 for a model that only just matches each measure. It grows with
    the logarithm of each gap, so that one wild miss does not decide. `matches` counts the measures matched.
    """
    verdict: str


def compare(graph: Graph, *, seeds: int = 3, seed: int = 0) -> Comparison:
    """Rank models by how near they come to the network's degrees, clustering, assortativity and distances.

    Raises:
        InputError: The network is too small or too dense to compare, or `seeds` is below 1.
    """
    whole_number("seeds", seeds, 1)
    nodes, edges = _model_size(len(graph.names), graph.edges)
    real = measure_structure(graph.adjacency, seed=seed)
    matched = match_models(nodes, edges)
    model_seeds = [draw(stream(seed, "compare"), turn) for turn in range(seeds)]
    jobs = [(each, own) for each in matched for own in model_seeds[: seeds if each.random else 1]]
    runs = []
    with progress("Comparing", len(jobs), "runs") as advance:
        for model, own_seed in jobs:
            runs.append(_run(model, own_seed, real))
            advance(1)
    reference = pd.Series(_figures(real, real))
    models = pd.DataFrame(runs).groupby("model", sort=False).mean()
    gaps = _gaps(models, reference)
    models["score"] = gaps.map(lambda gap: np.log2(1 + gap)).mean(axis=1)
    models = models.sort_values("score", kind="stable")
    close = gaps.loc[models.index] <= 1
    verdict = _conclusions(close, scaled=nodes < len(graph.names)) + _caveats(models, reference)
    return Comparison(_table(models.assign(matches=close.sum(axis=1)), reference), " ".join(verdict))


def _model_size(nodes: int, edges: int) -> tuple[int, float]:
    if nodes < MIN_NODES or not edges:
        raise InputError(
            f"A comparison takes {MIN_NODES} nodes and an edge or more, and this network has "
            f"{nodes:,} and {edges:,}. Choose a larger one."
        )
    scaled = round(nodes * min(1, MAX_MODEL_EDGES / max(edges, nodes)))
    if scaled < nodes and scaled < 4 * edges / nodes:
        raise InputError(
            f"With mean degree {2 * edges / nodes:,.0f} this network is too dense to compare: no model of "
            f"{MAX_MODEL_EDGES:,} edges can match that. Choose a sparser or smaller one."
        )
    return scaled, edges * scaled / nodes


def _run(model: MatchedModel, seed: int, real: Structure) -> dict[str, object]:
    generated = measure_structure(model.make(seed).adjacency, seed=seed)
    return {"model": model.name, **_figures(generated, real)}


def _figures(structure: Structure, real: Structure) -> dict[str, float]:
    return {
        "nodes": len(structure.degrees),
        "mean_degree": float(structure.degrees.mean()),
        "top_degree": int(structure.degrees.max()),
        "degree_gap": degree_gap(structure.degrees, real.degrees),
        "clustering": structure.clustering,
        "assortativity": structure.assortativity,
        "mean_distance": structure.mean_distance,
    }


def _gaps(models: pd.DataFrame, real: "pd.Series[float]") -> pd.DataFrame:
    """How far each model is from the network on each measure that it has, where 1 is still a match."""
    tolerances = {
        "degree_gap": 0.1,
        "clustering": max(0.02, 0.25 * real["clustering"]),
        "assortativity": 0.1,
        "mean_distance": 0.15 * real["mean_distance"],
    }
    gaps = {name: (models[name] - real[name]).abs() / slack for name, slack in tolerances.items()}
    return pd.DataFrame(gaps).dropna(axis=1, how="all").fillna(np.inf)


def _table(models: pd.DataFrame, real: "pd.Series[float]") -> pd.DataFrame:
    table = pd.concat([real.to_frame(REAL).T, models]).rename_axis("model").reset_index().round(3)
    table.insert(0, "rank", [np.nan, *range(1, len(table))])
    whole = ["rank", "nodes", "top_degree", "matches"]
    table[whole] = table[whole].round().astype("Int64")
    return table


def _conclusions(close: pd.DataFrame, scaled: bool) -> list[str]:
    """The answer, and how EvoCut's best variant and the best model fared. `close` runs from best to worst."""
    variants = close[close.index.str.startswith(EVOCUT)]
    if (fitting := variants.all(axis=1)).any():
        answer = "EvoCut can explain this network on these measures."
    elif scaled and (fitting := variants.drop(columns="mean_distance").all(axis=1)).any():
        answer = "EvoCut may explain this network: a scaled-down variant misses only its mean distance."
    else:
        answer = "EvoCut does not explain this network: no variant matches every measure."
    named = dict.fromkeys([str(fitting.idxmax()), close.index[0]])
    return [answer, *(_describe_model(close, model) for model in named)]


def _describe_model(close: pd.DataFrame, model: str) -> str:
    parts = []
    for verb, matched in [("matches", True), ("misses", False)]:
        if names := [_MEASURES[measure] for measure in close.columns if close[measure][model] == matched]:
            parts.append(f"{verb} {', '.join(names)}")
    return f"{model} ranks {list(close.index).index(model) + 1} of {len(close)}: it {' and '.join(parts)}."


def _caveats(models: pd.DataFrame, real: "pd.Series[float]") -> list[str]:
    caveats = []
    if (nodes := models["nodes"].iloc[0]) < real["nodes"]:
        caveats.append(
            f"The models were scaled down from {real['nodes']:,.0f} to {nodes:,.0f} nodes, "
            "which shortens their distances and raises their clustering."
        )
    off = models["mean_degree"][(models["mean_degree"] / real["mean_degree"] - 1).abs() > _DENSITY_SLACK]
    if len(off):
        caveats.append(
            f"{len(off)} of the {len(models)} models missed the mean degree of {real['mean_degree']:.1f} by "
            f"more than {_DENSITY_SLACK:.0%}: newcomers bring a whole number of links, fewer where "
            "their leaders share a target, and SPSK's density varies from run to run."
        )
    if np.isnan(real["assortativity"]):
        caveats.append("Assortativity is left out: all linked nodes have one degree.")
    return caveats
