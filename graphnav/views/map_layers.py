"""What is drawn on a basemap: routes, a reach, or hotspots and rewards."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from graphnav.core.places import Places
from graphnav.core.words import counted, decimal
from graphnav.learning.learned import LearnedGraph
from graphnav.views.basemap import Basemap
from graphnav.views.style import COLOURS, add_labels, add_legend, short

BLUE, ORANGE = COLOURS[:2]
OTHER_ROUTES = (BLUE, *COLOURS[2:6])
MOST_LEGEND_ROUTES = 6
SHOWN_ARCS, LABELS_AN_INCH = 300, 1.4


def draw_routes(
    ax: Axes,
    places: Places,
    routes: Sequence[tuple[list[str], Sequence[Mapping[str, Any]], str]],
    labels: Mapping[str, str],
) -> Basemap:
    """Draw routes, each given as its nodes, its links' attributes and its entry in the legend."""
    position = places.graph.positions
    lines = [places.route(nodes, links) for nodes, links, _ in routes]
    nodes = [position[name] for names, _, _ in routes for name in names if places.is_placed[position[name]]]
    basemap = Basemap(ax, places, [*(part for parts in lines for part in parts), *places.points[nodes, None]])

    keys = []
    for rank, (parts, colour) in enumerate(zip(lines, [ORANGE, *OTHER_ROUTES * len(lines)], strict=False)):
        # Each alternative is narrower than the one before and on top of it, so that shared hops show them all.
        width = 2.5 if len(lines) == 1 else max(5.5 * 0.62**rank, 0.9)
        segments = [segment for part in parts for segment in basemap.segments(part)]
        ax.add_collection(
            LineCollection(segments, colors=colour, linewidths=width, capstyle="round"), autolim=False
        )
        keys.append(ax.plot([], [], color=colour, linewidth=width)[0])
    texts = [text if len(routes) == 1 else f"{rank}: {text}" for rank, (_, _, text) in enumerate(routes, 1)]
    keys, texts = keys[:MOST_LEGEND_ROUTES], texts[:MOST_LEGEND_ROUTES]

    points = basemap.shifted(places.points)
    x, y = points[[position[name] for name in labels]].T
    ax.scatter(x, y, s=16, color="white", edgecolor="black", zorder=3)
    source, target = routes[0][0][0], routes[0][0][-1]
    for name, marker, role in ((source, "o", "start"), (target, "s", "end")):
        if not places.is_placed[position[name]]:
            continue
        keys += ax.plot(
            *points[position[name]], marker, color="black", markeredgecolor="white", markersize=9, zorder=4
        )
        texts.append(role)
    add_labels(ax, [(text, points[position[name]]) for name, text in labels.items()])
    add_legend(ax, keys, texts, below=True)
    ax.set_title(f"From {short(labels[source], 40)} to {short(labels[target], 40)}", parse_math=False)
    return basemap


def draw_reach(
    ax: Axes,
    places: Places,
    nodes: list[int],
    costs: NDArray[np.float64],
    unit: str,
    labels: Mapping[str, str],
) -> Basemap:
    """Colour nodes by their cost from the first. Links stay grey: a filter may have closed any of them."""
    placed = places.is_placed[nodes]
    basemap = Basemap(ax, places, list(places.points[nodes][placed, None]))
    points = basemap.shifted(places.points[nodes])
    dearest_first = np.argsort(-costs)
    x, y = points[dearest_first].T
    dots = ax.scatter(
        x,
        y,
        c=costs[dearest_first],
        vmin=0,
        vmax=costs.max() or 1,
        cmap="viridis",
        s=np.clip(6_000 / len(nodes), 4, 40),
        edgecolors="#555555",
        linewidths=0.2,
        zorder=2,
    )
    bar = ax.figure.colorbar(
        dots, cax=ax.inset_axes((1.02, 0, 0.025, 1)), ticks=MaxNLocator(6, integer=unit == "hops")
    )
    bar.set_label(unit, parse_math=False)
    title = f"{counted(len(nodes), 'node')} within reach"
    if costs[0] == 0:  # A table that the user has sorted or filtered may not begin with its origin.
        [origin] = labels.values()
        ax.plot(*points[0], "*", color=ORANGE, markeredgecolor="white", markersize=16, zorder=4)
        add_labels(ax, [(origin, points[0])])
        title += f" of {short(origin, 40)}"
    ax.set_title(title, parse_math=False)
    return basemap


def draw_learning(ax: Axes, places: Places, learned: LearnedGraph, labels: Mapping[str, str]) -> Basemap:
    """Draw the hotspots and the best-rewarded arcs."""
    basemap = Basemap(ax, places, list(places.points[places.is_placed, None]))
    points, arcs = basemap.shifted(places.points), learned.arcs.outward
    rewards = learned.rewards[: len(arcs.neighbours)]
    ends = np.column_stack([arcs.tails, arcs.neighbours])
    drawable = np.flatnonzero(places.is_placed[ends].all(axis=1) & (rewards > 0))
    best = drawable[np.argsort(-rewards[drawable], kind="stable")[:SHOWN_ARCS]]
    most = float(rewards[best].max(initial=0))
    parts = [(part, rewards[arc]) for arc in best for part in basemap.segments(places.points[ends[arc]])]
    widths = [0.4 + 3.6 * reward / most for _, reward in parts]
    ax.add_collection(
        LineCollection([part for part, _ in parts], colors=BLUE, linewidths=widths, alpha=0.8), autolim=False
    )

    hotspots = learned.hotspots[places.is_placed[learned.hotspots]]
    sizes = 6 + 110 * learned.flags[hotspots] / max(learned.flags.max(), 1)
    x, y = points[hotspots].T
    ax.scatter(x, y, s=sizes, color=ORANGE, edgecolor="white", linewidth=0.5, zorder=3)
    add_labels(
        ax,
        [(labels[places.graph.names[node]], points[node]) for node in hotspots],
        most=round(LABELS_AN_INCH * ax.figure.bbox.width / ax.figure.dpi),
    )
    keys = [*ax.plot([], [], "o", color=ORANGE), *ax.plot([], [], color=BLUE, linewidth=3)]
    add_legend(ax, keys, ["hotspot", f"reward of one direction, up to {decimal(most)}"], below=True)
    basemap.note_unplaced()
    return basemap
