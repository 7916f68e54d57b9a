"""The paper's open question of which kinds of network suit its method."""

from collections.abc import Iterator
from typing import Any

import networkx as nx
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.formats.reading import read_graph
from graphnav.growth.models import generate_graph
from graphnav.learning.learn import walked
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.papers.navigation.trials import LINE_STYLES, STRETCH, label_plainly, score, scored_pairs
from graphnav.views.style import new_figure

_STRATEGIES = ("two-way", "greedy", "greedy-by-degree", "landmark")
_MAX_STRETCH = 1.5


def examine(study: Study) -> Iterator[Claim]:
    nodes = 200 if study.quick else 1_000
    table = pd.concat(
        _score_network(study, graph).assign(kind=kind, network=name)
        for kind, networks in _networks(nodes, study.seed).items()
        for name, graph in networks.items()
    )
    _draw(study, table, nodes)
    greedy, unlearned = (
        table[table["strategy"] == name].set_index("network") for name in ("greedy", "greedy-by-degree")
    )
    for kind, rows in greedy.groupby("kind", sort=False):
        yield counted_claim(
            f"Open: greedy stretch is at most {_MAX_STRETCH} on networks of the kind “{kind}”",
            (rows["stretch"] <= _MAX_STRETCH).tolist(),
            f"δ = {value_range(rows['stretch'], '.2f')}",
            of="networks",
        )
    worse = (greedy["stretch_low"] > unlearned["stretch_high"]).sum()
    yield counted_claim(
        "Open: learning gives shorter greedy paths than degree in its place, by 95% confidence intervals",
        (greedy["stretch_high"] < unlearned["stretch_low"]).tolist(),
        f"it gives longer ones on {worse}",
        of="networks",
    )


def _networks(nodes: int, seed: int) -> dict[str, dict[str, Graph]]:
    """Networks by kind. The random ones have about 6 neighbours a node, unless their name says otherwise."""

    def ours(model: str, **parameters: float) -> Graph:
        return generate_graph(model, nodes, seed=seed, **parameters)

    def theirs(graph: "nx.Graph[Any]") -> Graph:
        return read_graph(nx.Graph(graph.edges), largest_component=True)

    group = nodes // 10
    return {
        "with hubs": {
            "Barabási–Albert": ours("ba", links=3),
            "Larger hubs (DMS)": ours("dms", links=3),
            "Clustered hubs (Holme–Kim)": theirs(nx.powerlaw_cluster_graph(nodes, 3, 0.5, seed)),
        },
        "random without hubs": {
            "Erdős–Rényi": ours("er"),
            "Erdős–Rényi, dense (p = 0.1)": ours("er", probability=0.1),
            "Regular": theirs(nx.random_regular_graph(6, nodes, seed)),
            "Small world (Watts–Strogatz)": theirs(nx.watts_strogatz_graph(nodes, 6, 0.1, seed)),
            "Ten communities": theirs(nx.planted_partition_graph(10, group, 5.5 / group, 0.5 / nodes, seed)),
        },
        "spatial": {
            "Grid": ours("grid"),
            "Geometric (10 neighbours)": theirs(
                nx.random_geometric_graph(nodes, (3.2 / nodes) ** 0.5, seed=seed)
            ),
        },
        "small and real": {
            "Les Misérables": theirs(nx.les_miserables_graph()),
            "Karate club": theirs(nx.karate_club_graph()),
            "Southern women": theirs(nx.davis_southern_women_graph()),
            "Florentine families": theirs(nx.florentine_families_graph()),
        },
    }


def _score_network(study: Study, graph: Graph) -> pd.DataFrame:
    learned = walked(graph, "all", study.seed)
    table = score(graph, learned, scored_pairs(study, graph), *_STRATEGIES, seed=study.seed)
    return table.assign(nodes=len(graph.names), edges=len(graph.sources))


def _draw(study: Study, table: pd.DataFrame, nodes: int) -> None:
    figure, (ax,) = new_figure(title="How close to the shortest are the paths?")
    figure.set_figheight(5.4)
    labels: list[str] = []
    headings = []
    for kind, rows in table.groupby("kind", sort=False):
        headings.append(len(labels))
        labels += [str(kind).capitalize(), *rows["network"].unique()]
    for strategy, rows in table.groupby("strategy", sort=False):
        ax.plot(
            rows["stretch"], rows["network"].map(labels.index), linestyle="", **LINE_STYLES[str(strategy)]
        )
    ax.set_yticks(range(len(labels)), labels, size="small")
    for heading in headings:
        ax.get_yticklabels()[heading].set_fontweight("bold")
        ax.get_ygridlines()[heading].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.set(xlabel=f"{STRETCH}; 1 is exact", xscale="log", ylim=(len(labels) - 0.3, -0.7))
    ax.set_title(
        f"Generated networks have up to {nodes:,} nodes. On the real ones every node is a landmark.",
        size="x-small",
    )
    label_plainly(ax.xaxis, (1, 1.5, 2, 3, 5))
    ax.legend(fontsize="small", loc="lower right", reverse=True)
    study.save("stretch", figure, table)
