"""As learning goes on: the share of centre-strategic paths (Figure 14), and convergence."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from graphnav.core.graph import Counts, Graph
from graphnav.learning.convergence import SETTLED, walk_until_stable
from graphnav.learning.learn import start_totals
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.papers.navigation.trials import (
    LINE_STYLES,
    STRETCH,
    Family,
    barabasi_albert,
    erdos_renyi,
    label_plainly,
    network_seeds,
    score,
    scored_pairs,
)
from graphnav.views.style import COLOURS, MARKERS, MUTED, new_figure

# The paper does not say which scale-free network Figure 14 shows, so it is Figure 8's.
_SCALE_FREE, _NODES, _FIRST_PAIRS, _PRINTED_SHARE = barabasi_albert(3), 500, 100, 0.8
_BESIDE = ("shortest", "greedy-by-degree", "two-way")
_CONVERGING = (barabasi_albert(3), erdos_renyi(0.1), Family("grid"), Family("tree"))
_MAX_ROUNDS = 10
"""Convergence is followed for this many times the number of all pairs."""


def examine_centre_strategic(study: Study) -> Iterator[Claim]:
    table = pd.concat(_follow_shares(study, seed) for seed in network_seeds(study))
    _draw_shares(study, table)
    shares = table.pivot(
        index=["strategy", "pairs_learned"], columns="network_seed", values="centre_strategic"
    )
    greedy, shortest = (shares.xs(strategy) for strategy in ("greedy", "shortest"))
    first, last = greedy.iloc[0], greedy.iloc[-1]
    subject = f"Fig. 14 On {_SCALE_FREE.name(_NODES)}"
    yield counted_claim(
        f"{subject} at least 80% of greedy paths are centre-strategic",
        (last >= _PRINTED_SHARE).tolist(),
        f"ψ = {value_range(last, '.0%')}; of shortest paths, {value_range(shortest.iloc[-1], '.0%')} are",
        of="networks",
    )
    yield counted_claim(
        f"{subject} learning makes them so: ψ is higher after all pairs than after {_FIRST_PAIRS}",
        (last > first).tolist(),
        f"ψ starts at {value_range(first, '.0%')}",
        of="networks",
    )


def _follow_shares(study: Study, seed: int) -> pd.DataFrame:
    graph = _SCALE_FREE.generate(_NODES, seed)
    learned, ends = start_totals(graph, "all", seed), scored_pairs(study, graph)
    tables = []
    for pairs in np.geomspace(_FIRST_PAIRS, learned.sequence.count, 7 if study.quick else 13).round():
        learned.walk_to(int(pairs))
        beside = _BESIDE if learned.pairs == learned.sequence.count else ()
        tables.append(
            score(graph, learned, ends, "greedy", *beside, seed=seed).assign(pairs_learned=learned.pairs)
        )
    return pd.concat(tables).assign(network_seed=seed)


def _draw_shares(study: Study, table: pd.DataFrame) -> None:
    figure, (ax,) = new_figure(title="Figure 14: paths that rise toward the centre and then only fall")
    greedy = table[table["strategy"] == "greedy"].groupby("pairs_learned")["centre_strategic"]
    ax.plot(greedy.mean(), color=COLOURS[1], marker="o", label="Greedy, the paper's method")
    ax.fill_between(greedy.min().index, greedy.min(), greedy.max(), color=COLOURS[1], alpha=0.2, linewidth=0)
    for strategy in _BESIDE:
        share = table["centre_strategic"][table["strategy"] == strategy].mean()
        ax.axhline(
            share, linewidth=1, color=LINE_STYLES[strategy]["color"], label=LINE_STYLES[strategy]["label"]
        )
    ax.axhline(_PRINTED_SHARE, linewidth=1, linestyle="--", color=COLOURS[0], label="The paper's 80%")
    ax.set(xlabel="Pairs learned", ylabel="Centre-strategic paths (ψ)", xscale="log", ylim=(0, 1))
    ax.set_title(
        f"{_SCALE_FREE.title(_NODES)}; mean and range of {len(network_seeds(study))} networks", size="medium"
    )
    ax.yaxis.set_major_formatter("{x:.0%}")
    label_plainly(ax.xaxis, (1,))
    ax.legend(fontsize="small", loc="center right")
    study.save("centre-strategic", figure, table)


def examine_convergence(study: Study) -> Iterator[Claim]:
    nodes = 12**2 if study.quick else 20**2
    all_pairs = nodes * (nodes - 1)
    curves = {
        family.name(nodes): _follow_convergence(
            study, family.generate(nodes, study.seed), _MAX_ROUNDS * all_pairs
        )
        for family in _CONVERGING
    }
    figure, panels = new_figure(1, 3, title=f"Does learning converge? Networks of {nodes} nodes")
    _draw_convergence(panels, list(curves.values()), all_pairs)
    study.save("convergence", figure, pd.concat(curves, names=["network"]).reset_index())

    slopes = [np.polyfit(np.log(curve.index), np.log(curve["flag_gap"]), 1)[0] for curve in curves.values()]
    yield counted_claim(
        "Open: flags converge as 1 / √pairs: the gap between two runs falls with a power of −0.4 to −0.6",
        [-0.6 <= slope <= -0.4 for slope in slopes],
        f"the power is {value_range(slopes, '.2f')}",
        of="networks",
    )
    for name, curve in curves.items():
        settled = curve.index[curve["settled"]]
        when = f"settled at {settled[0]:,}" if len(settled) else f"unsettled at {curve.index[-1]:,}"
        yield Claim.judged(
            f"Open: on {name}, as many walks as there are pairs settle the hotspots: "
            f"{SETTLED:.0%} survive two doublings",
            f"{when} pairs; there are {all_pairs:,}",
            [len(settled) and settled[0] <= all_pairs],
        )


def _follow_convergence(study: Study, graph: Graph, most: int) -> pd.DataFrame:
    """A row for each doubling of the pairs, which are drawn with replacement."""
    rounds = walk_until_stable(start_totals(graph, most, study.seed), None).set_index("pairs")
    one, other = (start_totals(graph, most, study.seed + turn) for turn in range(2))
    ends, rows, pairs = scored_pairs(study, graph), {}, int(rounds.index[0])
    while pairs <= most:
        one.walk_to(pairs)
        other.walk_to(pairs)
        scores = score(graph, one, ends, "greedy", seed=study.seed).iloc[0]
        rows[pairs] = (_gap(one.flags, other.flags), scores["hotspots"], scores["stretch"])
        pairs *= 2
    curve = pd.DataFrame.from_dict(rows, "index", columns=["flag_gap", "hotspots", "stretch"]).rename_axis(
        "pairs"
    )
    # The doubling stops short of `most` only when the hotspots have settled.
    return curve.assign(hotspots_kept=rounds["overlap"], settled=curve.index == rounds.index[-1])


def _gap(some: Counts, others: Counts) -> float:
    """The share of one run's flags that would have to move to match the other's."""
    return float(np.abs(some - others).sum() / (2 * some.sum()))


def _draw_convergence(panels: list[Axes], curves: list[pd.DataFrame], all_pairs: int) -> None:
    gaps, kept, stretch = panels
    for ax, column in zip(panels, ("flag_gap", "hotspots_kept", "stretch"), strict=True):
        for family, curve, marker in zip(_CONVERGING, curves, MARKERS, strict=False):
            ax.plot(curve[column], marker=marker, markersize=4, label=family.title())
        ax.axvline(all_pairs, color=MUTED, linewidth=1, linestyle="--", label="The number of all pairs")
        ax.set(xlabel="Pairs learned", xscale="log")
        ax.xaxis.set_major_formatter("{x:,.0f}")
    gaps.set(title="Flags", ylabel="Share of flags on which two runs differ", yscale="log")
    label_plainly(gaps.yaxis)
    gaps.yaxis.set_major_formatter("{x:.1%}")
    gaps.legend(fontsize="small", loc="lower left")
    kept.axhline(SETTLED, color=MUTED, linewidth=1)
    kept.set(
        title=f"Hotspots, until {SETTLED:.0%} are kept twice", ylabel="Hotspots kept over the last doubling"
    )
    kept.yaxis.set_major_formatter("{x:.0%}")
    stretch.set(title="Greedy paths", ylabel=STRETCH)
