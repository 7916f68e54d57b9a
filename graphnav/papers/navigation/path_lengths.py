"""Figures 8 to 11: greedy paths against degree-based search and against random walks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.learning.learn import walked
from graphnav.learning.learned import LearnedGraph
from graphnav.navigation.engines import MemoryEngine
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.strategies import STRATEGIES
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.papers.navigation.trials import (
    LINE_STYLES,
    PRINTED_SHARES,
    STRETCH,
    Family,
    barabasi_albert,
    erdos_renyi,
    label_plainly,
    network_seeds,
    score,
    scored_pairs,
)
from graphnav.views.style import COLOURS, new_figure

# The paper gives the size of Figure 8's network, but not its m.
_SEARCHED, _SEARCHED_NODES = barabasi_albert(3), 500
_MEASURES = {
    "greedy": ("Greedy, the paper's method", COLOURS[1]),
    "degree_hops": ("Degree-based, hops taken", COLOURS[0]),
    "degree_erased": ("Degree-based, loops erased", COLOURS[5]),
}
_LONGEST_SHOWN = 60
_FAMILIES = {9: erdos_renyi(0.1), 10: barabasi_albert(3), 11: barabasi_albert(4)}
_COMPARED = ("one-way", "two-way", "greedy")
_AS_PRINTED = "greedy-with-printed-share"


def examine_degree_search(study: Study) -> Iterator[Claim]:
    trials = [
        _lengths(study, _SEARCHED.generate(_SEARCHED_NODES, seed), seed) for seed in network_seeds(study)
    ]
    _draw_lengths(study, pd.concat(trials))
    means = pd.DataFrame([trial.mean() for trial in trials])
    subject = f"Fig. 8 On {_SEARCHED.name(_SEARCHED_NODES)}"
    yield counted_claim(
        f"{subject} greedy paths average 4 edges, within 25%",
        means["greedy"].between(3, 5).tolist(),
        f"{value_range(means['greedy'], '.2f')} edges",
        of="networks",
    )
    yield counted_claim(
        f"{subject} degree-based search averages 24 hops, within 25%",
        means["degree_hops"].between(18, 30).tolist(),
        f"{value_range(means['degree_hops'], '.1f')} hops",
        of="networks",
    )
    yield counted_claim(
        f"{subject} degree-based paths are over twice as long as greedy ones, even with loops erased",
        (means["degree_erased"] > 2 * means["greedy"]).tolist(),
        f"{value_range(means['degree_erased'], '.1f')} edges",
        of="networks",
    )


def _lengths(study: Study, graph: Graph, seed: int) -> pd.DataFrame:
    totals, ends = walked(graph, "all", seed), scored_pairs(study, graph, exhaustive=True)
    engine = MemoryEngine(Inputs.of_learned(LearnedGraph.of(graph, totals.flags, totals.rewards)))
    greedy, degree = (engine.find(STRATEGIES[name], ends, seed) for name in ("greedy", "degree"))
    return pd.DataFrame(
        {"greedy": greedy.sizes - 1, "degree_hops": degree.steps, "degree_erased": degree.sizes - 1}
    )


def _draw_lengths(study: Study, lengths: pd.DataFrame) -> None:
    figure, (ax,) = new_figure(title="Figure 8: greedy paths against degree-based search")
    counts = pd.DataFrame({measure: lengths[measure].value_counts() for measure in _MEASURES})
    counts = counts.fillna(0).astype(int).sort_index().rename_axis("length")
    for measure, (label, colour) in _MEASURES.items():
        shares = counts[measure].reindex(np.arange(_LONGEST_SHOWN + 1), fill_value=0).cumsum() / len(lengths)
        ax.plot(
            shares, drawstyle="steps-post", color=colour, label=f"{label}: mean {lengths[measure].mean():.1f}"
        )
    ax.set(xlabel="Length (edges)", ylabel="Pairs reached within this length", xlim=(0, _LONGEST_SHOWN))
    ax.set_title(
        f"{_SEARCHED.title(_SEARCHED_NODES)}; {len(network_seeds(study))} networks together", size="medium"
    )
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.legend(fontsize="small", loc="lower right")
    study.save("degree-search", figure, counts.add_prefix("pairs_").reset_index())


def examine_sizes(study: Study) -> Iterator[Claim]:
    sizes = (50, 100, 200, 400) if study.quick else (50, 100, 200, 300, 400, 600, 800, 1000)
    title = "Figures 9 to 11: how much longer than the shortest are the paths, as networks grow?"
    figure, panels = new_figure(1, len(_FAMILIES), title=title, shared=True)
    tables = []
    for ax, (number, family) in zip(panels, _FAMILIES.items(), strict=True):
        tables.append(table := pd.concat(_score_size(study, family, nodes) for nodes in sizes))
        stretch = table.pivot(index="nodes", columns="strategy", values="stretch")
        for strategy in _COMPARED:
            ax.plot(stretch[strategy], **LINE_STYLES[strategy])
        label = "Greedy, the paper's α ({er:.1%} ER, {ba:.0%} BA)".format(**PRINTED_SHARES)
        ax.plot(stretch[_AS_PRINTED], "o:", color=COLOURS[1], fillstyle="none", label=label)
        ax.set(title=family.title(), xlabel="Nodes", yscale="log")
        label_plainly(ax.yaxis)
        yield from _judge_stretch(f"Fig. {number} On {family.name('n')}", family, stretch)
    panels[0].set(ylabel=STRETCH, ylim=(1, None))
    panels[-1].legend(fontsize="small", loc="upper left")
    table = pd.concat(tables)
    study.save("sizes", figure, table)

    hops = table.pivot(index=["network", "nodes"], columns="strategy", values="mean_hops")
    yield counted_claim(
        "§1 Two walks meet in fewer hops than one walk takes to reach its target",
        (hops["two-way"] < hops["one-way"]).tolist(),
        f"one walk takes {value_range(hops['one-way'] / hops['two-way'])} times as many",
        of="networks",
    )


def _score_size(study: Study, family: Family, nodes: int) -> pd.DataFrame:
    graph = family.generate(nodes, study.seed)
    learned, ends = walked(graph, "all", study.seed), scored_pairs(study, graph)
    as_printed = round(PRINTED_SHARES[family.model] * nodes)
    tables = [
        score(graph, learned, ends, *_COMPARED, seed=study.seed),
        score(graph, learned, ends, "greedy", seed=study.seed, hotspots=as_printed).assign(
            strategy=_AS_PRINTED
        ),
    ]
    return pd.concat(tables).assign(network=family.name("n"), nodes=nodes)


def _judge_stretch(subject: str, family: Family, stretch: pd.DataFrame) -> Iterator[Claim]:
    beta, gamma, delta = (stretch[strategy] for strategy in _COMPARED)
    yield counted_claim(
        f"{subject} greedy beats the one-way walk: δ < β",
        (delta < beta).tolist(),
        f"δ = {value_range(delta, '.2f')}, β = {value_range(beta, '.1f')}",
        of="sizes",
    )
    if family.model == "ba":
        detail = f"γ = {value_range(gamma, '.1f')}"
        yield counted_claim(
            f"{subject} greedy beats the two-way walk: δ < γ", (delta < gamma).tolist(), detail, of="sizes"
        )
        return
    choices = {"greedy": "at the knee", _AS_PRINTED: f"at the paper's {PRINTED_SHARES['er']:.1%} of nodes"}
    for strategy, choice in choices.items():
        ratio = stretch[strategy] / gamma
        yield counted_claim(
            f"{subject}, with α {choice}, greedy is level with the two-way walk: δ is within 25% of γ",
            ratio.between(0.75, 1.25).tolist(),
            f"δ is {value_range(ratio, '.0%')} of γ",
            of="sizes",
        )
