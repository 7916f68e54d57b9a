"""Whether the paper's flags pick good hubs for exact hub labels, beside degree and sampled shortest paths."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.growth.models import generate_graph
from graphnav.learning.learn import walked
from graphnav.navigation.cost_graph import CostGraph
from graphnav.navigation.index.building import build_labels
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.views.style import new_figure

_ORDERS = ("degree", "flags", "sampled")
_CLEARLY_SMALLER = 0.8


def examine(study: Study) -> Iterator[Claim]:
    nodes, seeds = (400, 2) if study.quick else (2_500, 5)
    rows = []
    for seed in range(study.seed, study.seed + seeds):
        hubs = generate_graph("ba", nodes, seed=seed, links=3)
        networks = {
            "street grids": street_grid(nodes, seed),
            "BA networks": CostGraph.of(hubs, np.ones(len(hubs.sources)), directed=False),
        }
        for kind, network in networks.items():
            flags = walked(network.graph, 20 * nodes, seed).flags
            rows.append({"kind": kind, "nodes": nodes, "network_seed": seed} | label_sizes(network, flags))
    table = pd.DataFrame(rows)
    _draw(study, table)
    for kind in table["kind"].unique():
        sizes = table[table["kind"] == kind]
        for order, rival in (("flags", "degree"), ("sampled", "flags")):
            yield counted_claim(
                f"Index: on {kind}, the {order} order gives labels 20% smaller than the {rival} order",
                (sizes[order] <= _CLEARLY_SMALLER * sizes[rival]).tolist(),
                f"{value_range(sizes[order], '.0f')} hubs against {value_range(sizes[rival], '.0f')}",
                of="networks",
            )


def label_sizes(network: CostGraph, flags: np.ndarray) -> dict[str, float]:
    """The mean number of hubs in a label, for each order of the hubs."""
    scores = network.graph.degrees, flags
    orders = [*(np.argsort(-score, kind="stable").astype(np.int32) for score in scores), None]
    return {
        name: build_labels(network, order, most_mean_hubs=network.arcs.nodes)[0].mean_hubs
        for name, order in zip(_ORDERS, orders, strict=True)
    }


def street_grid(nodes: int, seed: int) -> CostGraph:
    """A grid with a quarter of its side streets gone. Every 8th street is twice as fast, and every 64th four times."""
    grid, random = generate_graph("grid", nodes), np.random.default_rng(seed)
    strides = np.abs(grid.sources - grid.targets)
    street = np.where(strides == 1, *np.divmod(grid.sources, strides.max()))
    speeds = 2.0 ** (street % 8 == 0) * 2.0 ** (street % 64 == 0)
    kept = (speeds > 1) | (random.random(len(speeds)) > 0.25)
    order = random.permutation(len(grid.names)).astype(np.int32)  # So that ties in degree fall by chance.
    graph = Graph(grid.names, order[grid.sources[kept]], order[grid.targets[kept]])
    return CostGraph.of(graph, (random.uniform(30, 90, len(speeds)) / speeds)[kept], directed=False)


def _draw(study: Study, table: pd.DataFrame) -> None:
    figure, (ax,) = new_figure(title="Which order of hubs gives the smallest exact labels?")
    means = table.groupby("kind", sort=False)[list(_ORDERS)].mean()
    for place, order in enumerate(_ORDERS):
        bars = ax.bar(np.arange(len(means)) + (place - 1) * 0.27, means[order], 0.25, label=order)
        ax.bar_label(bars, fmt="%.0f", size="small")
    ax.set_xticks(range(len(means)), [f"{kind} of {table['nodes'][0]:,} nodes" for kind in means.index])
    ax.set(ylabel="Mean hubs in a label")
    ax.grid(visible=False, axis="x")
    ax.legend(title="Order", fontsize="small")
    study.save("hub-orders", figure, table)
