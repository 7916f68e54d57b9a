"""Pictures of what was learned: the flag curve, and the backbone of the rewards."""

from collections.abc import Mapping

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from graphnav.core.words import decimal
from graphnav.learning.hotspots import MOST_HOTSPOTS, knee, ranking
from graphnav.learning.learned import LearnedGraph
from graphnav.views.style import COLOURS, MUTED, add_labels, add_legend

BLUE, ORANGE = COLOURS[:2]
LONGEST_LINEAR_CURVE, CURVE_POINTS = 500, 2_000
BACKBONE_SEEDS, BACKBONE_NODES = 80, 160
LABELS, JUNCTION_DEGREE = 18, 5


def pyplot_axes(ax: Axes | None) -> Axes:
    """The caller's axes, or those of a new pyplot figure, which a notebook shows by itself."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(7, 4.6), layout="constrained")[1]


def plot_flags(learned: LearnedGraph, ax: Axes) -> Axes:
    """Plot the flags from the highest down, and mark the hotspots and the knee."""
    curve, bend, hotspots = np.sort(learned.flags)[::-1], knee(learned.flags), len(learned.hotspots)
    ranks = np.union1d(np.geomspace(1, len(curve), CURVE_POINTS).round().astype(int), [hotspots, bend])
    top = ranks[ranks <= hotspots]
    ax.plot(ranks, curve[ranks - 1], color=BLUE)
    (chosen,) = ax.plot(top, curve[top - 1], "o", color=ORANGE, markersize=4)
    line = ax.axvline(bend, color=MUTED, linestyle="--", linewidth=1)
    ax.set(xlabel="Nodes, most flagged first", ylabel="Flag: walks that met at the node", ylim=(0, None))
    if len(curve) > LONGEST_LINEAR_CURVE:
        ax.set_xscale("log")
    else:
        ax.locator_params(integer=True)
    capped = ", capped" if bend == MOST_HOTSPOTS else ""
    add_legend(ax, [chosen, line], [f"hotspots: {hotspots:,}", f"knee{capped}: rank {bend:,}"])
    return ax


def backbone(learned: LearnedGraph) -> "nx.Graph[int]":
    """The most flagged nodes and those that their best arcs lead to, joined by the best-rewarded forest."""
    flags, (offsets, neighbours) = learned.flags, learned.arcs.outward
    nodes: list[int] = ranking(flags)[: min(BACKBONE_SEEDS, np.count_nonzero(flags))].tolist()
    for node in nodes:  # The loop also visits the nodes that it appends.
        arcs = slice(offsets[node], offsets[node + 1])
        best = int(neighbours[arcs][learned.rewards[arcs].argmax()])
        if best not in nodes and len(nodes) < BACKBONE_NODES:
            nodes.append(best)

    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(nodes)
    for node in nodes:
        arcs = slice(offsets[node], offsets[node + 1])
        inside = np.isin(neighbours[arcs], nodes)
        for other, reward in zip(
            neighbours[arcs][inside].tolist(), learned.rewards[arcs][inside], strict=True
        ):
            opposite = graph.get_edge_data(node, other, {"reward": 0})["reward"]
            graph.add_edge(node, other, reward=reward + opposite)
    forest: nx.Graph[int] = nx.maximum_spanning_tree(graph, weight="reward")
    return forest


def plot_backbone(learned: LearnedGraph, ax: Axes, labels: Mapping[str, str] | None = None) -> Axes:
    """Draw the `backbone`. A node's area follows its flag, and an edge's width the sum of its two arcs' rewards."""
    flags, names = learned.flags, learned.graph.names
    ax.set_axis_off()
    if not flags.any():
        ax.text(0.5, 0.5, "No walkers met within the budget of steps.", ha="center", transform=ax.transAxes)
        return ax
    forest = backbone(learned)
    place = _layout(forest)
    rewards = np.array([forest.edges[edge]["reward"] for edge in forest.edges])
    widths = 0.5 + 4.5 * rewards / (rewards.max(initial=0) or 1)
    segments = [(place[one], place[other]) for one, other in forest.edges]
    edges = LineCollection(segments, linewidths=widths, color="#A5A5A5", zorder=1)
    ax.add_collection(edges)

    nodes = np.array(forest)
    points, hot = np.array([place[node] for node in forest]), np.isin(nodes, learned.hotspots)
    for chosen, colour in ((~hot, BLUE), (hot, ORANGE)):
        sizes = 14 + 260 * flags[nodes[chosen]] / flags.max()
        x, y = points[chosen].T
        ax.scatter(x, y, s=sizes, color=colour, edgecolor="white", linewidth=0.6, zorder=2)
    junctions_first = sorted(forest, key=lambda node: len(forest[node]) < JUNCTION_DEGREE)
    ax.autoscale_view()
    texts = [(labels or {}).get(names[node], names[node]) for node in junctions_first]
    add_labels(ax, zip(texts, map(place.__getitem__, junctions_first), strict=True), LABELS)
    keys = [ax.plot([], [], "o", color=colour)[0] for colour in (ORANGE, BLUE)]
    keys.append(ax.plot([], [], color="#A5A5A5", linewidth=3)[0])
    summed = f"reward, sum of both directions, up to {decimal(rewards.max(initial=0))}"
    add_legend(ax, keys, ["hotspot", "other node", summed], below=True)
    return ax


def _layout(forest: "nx.Graph[int]") -> dict[int, np.ndarray]:
    """Lay the trees out together, with their centres joined to a dummy node that keeps them a few hops apart."""
    joined = forest.copy()
    joined.add_edges_from(
        (-1, nx.center(forest.subgraph(tree))[0], {"length": 1 + len(tree) ** 0.5 / 2})
        for tree in nx.connected_components(forest)
    )
    return dict(nx.kamada_kawai_layout(joined, weight="length"))
