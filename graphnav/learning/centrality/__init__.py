"""What flags find that degree does not: hotspots beside other centralities, and brokers."""

import numpy as np
import pandas as pd

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.graph import Adjacency
from graphnav.core.words import counted
from graphnav.errors import whole_number
from graphnav.learning.centrality.brokers import MIN_RATIO, expected_flags, find_brokers
from graphnav.learning.centrality.measures import betweenness, pagerank, sample_sources
from graphnav.learning.hotspots import ranking
from graphnav.learning.learned import LearnedGraph

_TITLES = {"degree": "degree", "pagerank": "PageRank", "betweenness": "betweenness"}


def centrality_table(
    learned: LearnedGraph, top: int | None = None, *, compare: bool = False, brokers: bool = False
) -> pd.DataFrame:
    """The hotspots, or with `brokers` the brokers among all nodes: name, flag, rank and degree.

    `brokers` adds expected_flag and ratio. `compare` adds pagerank and betweenness, the rank by those and by degree,
    and `attrs["correlations"]`: Spearman's, over all nodes. `attrs["notes"]` says in sentences what was found.
    """
    top = None if top is None else whole_number("--top", top, 1)
    graph, flags = learned.graph, learned.flags
    table = pd.DataFrame(
        {"name": graph.names, "flag": flags, "rank": np.argsort(ranking(flags)) + 1, "degree": graph.degrees}
    )
    shown, notes = learned.hotspots, []
    if brokers:
        expected = expected_flags(learned.walks, flags)
        shown = find_brokers(flags, expected)
        table["expected_flag"] = expected
        table["ratio"] = table["flag"] / table["expected_flag"]
        notes.append(_describe_brokers(len(shown)))
    if compare:
        arcs = _all_arcs(learned)
        sources = sample_sources(arcs)
        table["pagerank"], table["betweenness"] = pagerank(arcs), betweenness(arcs, sources)
        # Rounding makes ties of values that differ only by the order of a sum.
        measures = table[["flag", *_TITLES]].round(12)
        ranks = measures[list(_TITLES)].rank(method="min", ascending=False).astype(int)
        table = table.join(ranks.add_suffix("_rank"))
        table.attrs["correlations"] = (correlations := measures.corr("spearman")).to_dict()
        notes.append(_describe_correlations(correlations, len(sources), arcs.nodes))
    table.attrs["notes"] = tuple(notes)
    return table.iloc[shown[:top]].reset_index(drop=True)


def _all_arcs(learned: LearnedGraph) -> Adjacency:
    """In the learning's direction, and with the arcs between strong components, which walkers do not take."""
    if not learned.directed:
        return learned.graph.adjacency
    _, tails, heads = arrows(learned.graph)
    return Arcs.of(len(learned.flags), tails, heads, directed=True).outward


def _describe_brokers(count: int) -> str:
    meaning = (
        f"A flag counts a meeting of two random walkers. A broker has over {MIN_RATIO} times the flags that its "
        "degree predicts, beyond sampling noise."
    )
    if count:
        return f"{counted(count, 'broker')}. {meaning}"
    return f"No brokers: degree accounts for the flags, or too few pairs were learned to tell. {meaning}"


def _describe_correlations(correlations: pd.DataFrame, sources: int, nodes: int) -> str:
    def listed(measure: str, others: list[str]) -> str:
        values = correlations[measure][others].map("{:.2f}".format).replace("nan", "undefined")
        return ", ".join(
            f"{value} with {_TITLES[other]}" for other, value in zip(others, values, strict=True)
        )

    sampling = "exact" if sources == nodes else f"sampled from {sources:,} sources"
    return (
        f"Rank correlations (Spearman) over all {nodes:,} nodes. Flags: {listed('flag', list(_TITLES))}. "
        f"Betweenness, which is {sampling}: {listed('betweenness', ['degree', 'pagerank'])}."
    )
