"""Figures 4 and 5: does the flag curve turn sharply, and is its turn the right number of hotspots?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphnav.core.graph import Graph
from graphnav.learning.hotspots import knee, ranking
from graphnav.learning.learn import walked
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.papers.navigation.trials import (
    PRINTED_SHARES,
    STRETCH,
    barabasi_albert,
    erdos_renyi,
    label_plainly,
    network_seeds,
    score,
    scored_pairs,
)
from graphnav.views.style import COLOURS, MUTED, new_figure

_NODES = 1_000
_FIGURES = {4: erdos_renyi(0.15), 5: barabasi_albert(4)}
_OTHER_COUNTS = (3, 10, 500)


def examine(study: Study) -> Iterator[Claim]:
    figure, panels = new_figure(
        2, 2, title="Figures 4 and 5: how many of the most flagged nodes are hotspots?"
    )
    tables = []
    for column, (number, family) in enumerate(_FIGURES.items()):
        printed = round(PRINTED_SHARES[family.model] * _NODES)
        curves = [
            _curve(study, family.generate(_NODES, seed), seed, printed) for seed in network_seeds(study)
        ]
        tables += [curve.assign(network=family.name(_NODES)) for curve in curves]
        _draw(panels[column], panels[column + 2], curves[0], printed)
        panels[column].set_title(family.title(_NODES))
        yield from _judge(f"Fig. {number} On {family.name(_NODES)}", curves, printed)
    study.save("flags", figure, pd.concat(tables).reset_index())


def _curve(study: Study, graph: Graph, seed: int, printed: int) -> pd.DataFrame:
    """The flags by rank, and at some ranks the greedy stretch with that many hotspots."""
    learned = walked(graph, "all", seed)
    order, turn, ends = ranking(learned.flags), knee(learned.flags), scored_pairs(study, graph)
    stretches = {
        count: score(graph, learned, ends, "greedy", seed=seed, hotspots=count)["stretch"].item()
        for count in {*_OTHER_COUNTS, printed, turn, min(2 * turn, _NODES)}
    }
    curve = pd.DataFrame(
        {"node": order, "flags": learned.flags[order]}, pd.RangeIndex(1, _NODES + 1, name="rank")
    )
    return curve.assign(stretch_with_this_many_hotspots=pd.Series(stretches), knee=turn, network_seed=seed)


def _judge(subject: str, curves: list[pd.DataFrame], printed: int) -> Iterator[Claim]:
    turns = [int(curve["knee"].iloc[0]) for curve in curves]
    bends, gains = [], []
    for curve, turn in zip(curves, turns, strict=True):
        falls, stretch = -np.diff(curve["flags"]), curve["stretch_with_this_many_hotspots"]
        bends.append(falls[: turn - 1].mean() / falls[turn - 1 :].mean())
        gains.append(1 - stretch[min(2 * turn, _NODES)] / stretch[turn])
    yield counted_claim(
        f"{subject} the flag curve turns sharply: it is 10 times as steep before the knee as after",
        [bend >= 10 for bend in bends],
        f"{value_range(bends, '.1f')} times as steep",
        of="networks",
    )
    yield counted_claim(
        f"{subject} the turn is at α = {printed}, within a factor of 1.5",
        [printed / 1.5 <= turn <= printed * 1.5 for turn in turns],
        f"the knee is at {value_range(turns)}",
        of="networks",
    )
    yield counted_claim(
        f"{subject} hotspots past the knee add little: doubling α cuts the stretch by under 10%",
        [gain < 0.1 for gain in gains],
        f"it falls by {value_range(gains, '.0%')}",
        of="networks",
    )


def _draw(above: Axes, below: Axes, curve: pd.DataFrame, printed: int) -> None:
    above.plot(curve["flags"])
    above.set(xlabel="Nodes, most flagged first", ylabel="Flags (meetings of two walks)", ylim=(0, None))
    above.yaxis.set_major_formatter("{x:,.0f}")
    below.plot(curve["stretch_with_this_many_hotspots"].dropna(), "o-")
    below.set(xlabel="Number of hotspots (α)", ylabel=STRETCH, xscale="log", ylim=(1, None))
    below.set_title("Greedy paths with more and more hotspots", size="medium")
    label_plainly(below.xaxis, (1, 3))
    turn = curve["knee"].iloc[0]
    for ax in (above, below):
        ax.axvline(turn, color=COLOURS[1], linewidth=1, label=f"Measured knee, α = {turn}")
        ax.axvline(printed, color=MUTED, linewidth=1, linestyle="--", label=f"The paper's α = {printed}")
    above.legend(fontsize="small")
