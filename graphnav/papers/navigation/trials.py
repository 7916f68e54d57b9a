"""What the navigation experiments share: the networks, one way to learn and score them, and their look."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, NullFormatter

from graphnav.core.graph import Graph, Indices
from graphnav.growth.models import generate_graph
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.totals import WalkTotals
from graphnav.navigation.evaluation.scoring import candidates, evaluate, sample_pairs
from graphnav.navigation.inputs import Inputs
from graphnav.papers.findings import Study
from graphnav.views.style import COLOURS

STRETCH = "Stretch (path length ÷ distance)"
PRINTED_SHARES = {"er": 0.033, "ba": 0.1}
"""The share of the nodes that the paper takes as hotspots, by eye, in Figures 4 and 5."""
LINE_STYLES: dict[str, dict[str, Any]] = {
    "one-way": {"label": "One-way random walk (β)", "color": COLOURS[0], "marker": "v"},
    "two-way": {"label": "Two-way random walk (γ)", "color": COLOURS[2], "marker": "^"},
    "greedy": {"label": "Greedy, the paper's method (δ)", "color": COLOURS[1], "marker": "o"},
    "greedy-by-degree": {"label": "Greedy by degree, nothing learned", "color": COLOURS[6], "marker": "x"},
    "landmark": {"label": "Landmark, graphnav's own", "color": COLOURS[0], "marker": "D"},
    "shortest": {"label": "Shortest paths", "color": COLOURS[3]},
}
"""How each strategy is drawn. The paper's three keep the colours that it gives them."""


@dataclass(frozen=True)
class Family:
    """A model with its parameters, for any size and seed."""

    model: str
    parameters: dict[str, float] = field(default_factory=dict)

    def generate(self, nodes: int, seed: int) -> Graph:
        return generate_graph(self.model, nodes, seed=seed, **self.parameters)

    def name(self, nodes: int | str) -> str:
        """A short name for tables, such as "BA(500, 3)" or "grid(441)"."""
        model = self.model.upper() if self.parameters else self.model
        return f"{model}({', '.join(map(str, [nodes, *self.parameters.values()]))})"

    def title(self, nodes: int | None = None) -> str:
        """A name for a figure, spelled out."""
        words = {"ba": "Barabási–Albert, m = {links}", "er": "Erdős–Rényi, p = {probability}"}
        title = words.get(self.model, self.model.capitalize()).format(**self.parameters)
        return title if nodes is None else f"{title}, {nodes:,} nodes"


def barabasi_albert(links: int) -> Family:
    return Family("ba", {"links": links})


def erdos_renyi(probability: float) -> Family:
    return Family("er", {"probability": probability})


def network_seeds(study: Study) -> range:
    """The seeds of the networks on which a figure of the paper is repeated. The first is the run's own."""
    return range(study.seed, study.seed + (2 if study.quick else 5))


def scored_pairs(study: Study, graph: Graph, *, exhaustive: bool = False) -> Indices:
    """The pairs to score on: a uniform sample, or in a full run all of them if `exhaustive`."""
    return sample_pairs(graph, 2_000 if study.quick else "all" if exhaustive else 20_000, study.seed)


def score(
    graph: Graph, totals: WalkTotals, ends: Indices, *strategies: str, seed: int, hotspots: int | None = None
) -> pd.DataFrame:
    """A row for each strategy, as `graphnav evaluate` gives it, less the timing, which no seed repeats."""
    learned = LearnedGraph.of(graph, totals.flags, totals.rewards, hotspots)
    inputs = Inputs.of_learned(learned)
    available = candidates(inputs, seed)
    table = evaluate(inputs, {strategy: available[strategy] for strategy in strategies}, ends).table
    return table.drop(columns="microseconds").assign(hotspots=len(learned.hotspots))


def label_plainly(axis: Axis, steps: tuple[float, ...] = (1, 2, 5)) -> None:
    """Mark a logarithmic axis with ordinary numbers."""
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter("{x:,g}")
    axis.set_minor_formatter(NullFormatter())
