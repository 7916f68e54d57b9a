"""The networks that most EvoCut claims are judged on: every variant, at every radius, from several starts."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.progress import progress
from graphnav.growth.comparison.matched_models import variant_name
from graphnav.growth.evocut import GrowthRule, grow_graph
from graphnav.growth.fitting import DegreeFit, fit_degrees
from graphnav.growth.models import generate_graph
from graphnav.papers.findings import Study

RADII = range(12)
SMALL_RADII, LARGE_RADII = range(1, 6), range(8, 12)

VARIANTS = {
    variant_name(rule) + (f", {rule.links} links" if rule.links > 1 else ""): rule
    for rule in [
        GrowthRule(radius=0, model="a"),
        GrowthRule(radius=0, model="a", choice="proportional"),
        GrowthRule(radius=0, model="a", links=2),
        GrowthRule(radius=0, model="a", choice="proportional", links=2),
        GrowthRule(radius=0, model="b"),
        GrowthRule(radius=0, model="b", choice="proportional"),
        GrowthRule(radius=0, model="b", shell="sphere"),
        GrowthRule(radius=0, model="b", choice="proportional", shell="sphere"),
    ]
}

STARTS = {"path": "a path of 2k + 2 nodes", "grid": "a 10 × 10 grid", "tree": "a binary tree of 127 nodes"}


@dataclass(frozen=True, eq=False)
class GrownNetwork:
    """What one network of the sweep came to."""

    variant: str
    start: str
    radius: int
    degrees: Counts
    leaders: Indices
    """Each newcomer's leader, in order of arrival."""
    fit: DegreeFit


def sweep_size(study: Study) -> int:
    return 10_000 if study.quick else 50_000


def fit_for(study: Study, degrees: Counts, xmin: int | None = None) -> DegreeFit:
    return fit_degrees(degrees, seed=study.seed, bootstrap=40 if study.quick else 250, xmin=xmin)


def leaders_of(grown: Graph) -> Indices:
    """Each newcomer's leader, in a network whose nodes are named by their index."""
    return np.asarray(grown.node_properties["leader"].dropna().astype(int), np.int32)


def grow_sweep(study: Study) -> list[GrownNetwork]:
    """Grow and fit every network. Those with two links a newcomer are small, as they take cubic time."""
    starts = {"path": None, "grid": generate_graph("grid", 100), "tree": generate_graph("tree", 127)}
    jobs, sweep = list(product(VARIANTS, STARTS, RADII)), []
    with progress("Growing every variant", len(jobs), "networks") as advance:
        for variant, start, radius in jobs:
            rule = replace(VARIANTS[variant], radius=radius, seed=study.seed)
            nodes = sweep_size(study) if rule.links == 1 else 300 if study.quick else 1000
            grown = grow_graph(starts[start], nodes, rule)
            degrees, leaders = grown.degrees, leaders_of(grown)
            sweep.append(GrownNetwork(variant, start, radius, degrees, leaders, fit_for(study, degrees)))
            advance(1)
    return sweep


def select(
    sweep: Iterable[GrownNetwork],
    *variants: str,
    radii: Container[int] = RADII,
    starts: Container[str] = STARTS,
) -> list[GrownNetwork]:
    return [g for g in sweep if g.variant in variants and g.radius in radii and g.start in starts]


def tabulate(sweep: Iterable[GrownNetwork], rows: Callable[[GrownNetwork], pd.DataFrame]) -> pd.DataFrame:
    """Stack each network's rows, behind columns that say which network they belong to."""
    frames = {(network.variant, network.start, network.radius): rows(network) for network in sweep}
    return pd.concat(frames, names=["variant", "start", "radius", "row"]).droplevel("row").reset_index()


def title_of(variant: str) -> str:
    """A variant's name for the reader, who needs to know which two are the paper's own."""
    return f"{variant} (as printed)" if variant in ("A max", "B max") else variant
