"""Where the hotspots lie: from run to run (Figures 12 and 13), and on paths, grids and trees."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphnav.core.graph import Graph
from graphnav.learning.hotspots import hotspots_of, knee, overlap, ranking
from graphnav.learning.learn import walked
from graphnav.navigation.evaluation.closeness import farness
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.papers.navigation.trials import Family, barabasi_albert, erdos_renyi
from graphnav.views.style import COLOURS, new_figure

_NODES, _RUNS, _SAME = 1_000, 4, 0.8
_RERUN = {12: erdos_renyi(0.3), 13: barabasi_albert(4)}


def examine_reruns(study: Study) -> Iterator[Claim]:
    figure, panels = new_figure(1, 2, title=f"Figures 12 and 13: the hotspots of {_RUNS} runs on one network")
    tables = []
    for ax, (number, family) in zip(panels, _RERUN.items(), strict=True):
        graph, subject = family.generate(_NODES, study.seed), f"Fig. {number} On {family.name(_NODES)}"
        counts = [walked(graph, "all", study.seed + turn).flags for turn in range(_RUNS)]
        # One α for all the runs keeps a knee that moves from passing for hotspots that change.
        knees = [knee(flags) for flags in counts]
        runs = [hotspots_of(flags, knees[0]) for flags in counts]
        table = pd.concat(
            pd.DataFrame({"run": turn + 1, "rank": np.arange(len(nodes)) + 1, "node": nodes})
            for turn, nodes in enumerate(runs)
        )
        table = table.assign(runs_with_node=table.groupby("node")["run"].transform("size").to_numpy())
        tables.append(table.assign(network=family.name(_NODES)))
        _draw_runs(ax, table)
        ax.set_title(family.title(_NODES))

        shared = [overlap(*two) for two in combinations(runs, 2)]
        differ = family.model == "er"
        claim = "differ: two runs share under" if differ else "stay the same: two runs share at least"
        yield counted_claim(
            f"{subject} the hotspots {claim} {_SAME:.0%}",
            [(share < _SAME) == differ for share in shared],
            f"they share {value_range(shared, '.0%')} of their top {knees[0]}; the knee is at {value_range(knees)}",
            of="pairs of runs",
        )
        if not differ:
            hubs = [overlap(nodes, ranking(graph.degrees)) for nodes in runs]
            yield counted_claim(
                f"{subject} the hotspots are the hubs: {_SAME:.0%} are among as many nodes of highest degree",
                [share >= _SAME for share in hubs],
                f"{value_range(hubs, '.0%')} are",
            )
    study.save("reruns", figure, pd.concat(tables))


def _draw_runs(ax: Axes, table: pd.DataFrame) -> None:
    always = table["runs_with_node"] == _RUNS
    for rows, colour, words in (
        (table[always], COLOURS[0], "every run"),
        (table[~always], COLOURS[1], "some"),
    ):
        label = f"Hotspot in {words}: {rows['node'].nunique()} nodes"
        ax.vlines(rows["node"], rows["run"] - 0.35, rows["run"] + 0.35, colour, linewidth=0.8, label=label)
    ax.set_yticks(range(1, _RUNS + 1), [f"Study {turn + 1}" for turn in range(_RUNS)])
    ax.set(xlabel="Node", xlim=(-10, _NODES + 10), ylim=(_RUNS + 0.5, -0.3))
    ax.grid(visible=False)
    ax.legend(fontsize="small", loc="upper right")


def examine_shapes(study: Study) -> Iterator[Claim]:
    sizes = (61, 11**2, 2**6 - 1) if study.quick else (201, 21**2, 2**8 - 1)
    drawings = {"path": _draw_path, "grid": _draw_grid, "tree": _draw_tree}
    figure, panels = new_figure(1, 3, title="Where do walks meet on a path, a grid and a binary tree?")
    tables = []
    for ax, (shape, draw), nodes in zip(panels, drawings.items(), sizes, strict=True):
        family = Family(shape)
        table = _describe_nodes(family.generate(nodes, study.seed), study.seed)
        tables.append(table.assign(network=family.name(nodes)))
        draw(ax, table)
        ax.set_title(family.title(nodes))
        hotspots = table[table["hotspot"]]
        central = (hotspots["farness"] <= table["farness"].median()).mean()
        ranks = table[["flags", "farness", "degree"]].corr("spearman")["flags"]
        yield Claim.judged(
            f"Open: on {family.name(nodes)}, 90% of the hotspots lie in the more central half by closeness",
            f"{central:.0%} of {len(hotspots)} do, and they hold {hotspots['flags'].sum() / table['flags'].sum():.0%} "
            f"of the flags; flags correlate (Spearman) {-ranks['farness']:.2f} with closeness, "
            f"{ranks['degree']:.2f} with degree",
            [central >= 0.9],
        )
    study.save("shapes", figure, pd.concat(tables))


def _describe_nodes(graph: Graph, seed: int) -> pd.DataFrame:
    flags, nodes = walked(graph, "all", seed).flags, np.arange(len(graph.names))
    hotspot = np.isin(nodes, hotspots_of(flags))
    facts = {"flags": flags, "hotspot": hotspot, "degree": graph.degrees, "farness": farness(graph)}
    return pd.DataFrame({"node": nodes} | facts)


def _scatter_flags(ax: Axes, places: "pd.Series[int]", table: pd.DataFrame) -> None:
    for chosen, colour, label in (
        (~table["hotspot"], COLOURS[0], "Other node"),
        (table["hotspot"], COLOURS[1], "Hotspot"),
    ):
        ax.scatter(places[chosen], table["flags"][chosen], 14, colour, label=label)
    ax.set_ylabel("Flags (meetings of two walks)")
    ax.legend(fontsize="small", loc="upper right")


def _draw_path(ax: Axes, table: pd.DataFrame) -> None:
    _scatter_flags(ax, table["node"], table)
    ax.set_xlabel("Place along the path")


def _draw_tree(ax: Axes, table: pd.DataFrame) -> None:
    _scatter_flags(ax, table["node"].map(lambda node: (node + 1).bit_length() - 1), table)
    ax.set_xlabel("Depth (the root is at 0)")


def _draw_grid(ax: Axes, table: pd.DataFrame) -> None:
    side = math.isqrt(len(table))
    image = ax.imshow(table["flags"].to_numpy().reshape(side, side), cmap="Blues", vmin=0)
    ax.figure.colorbar(image, ax=ax, label="Flags", shrink=0.8)
    rows, columns = np.divmod(table["node"][table["hotspot"]].to_numpy(), side)
    ax.scatter(columns, rows, 14, COLOURS[1], edgecolors="white", linewidths=0.4)
    ax.set(xticks=[], yticks=[], xlabel="A square is a node; a dot marks a hotspot")
