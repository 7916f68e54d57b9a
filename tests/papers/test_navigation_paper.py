import random
from collections import Counter
from itertools import permutations

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from graphnav.growth.models import generate_graph
from graphnav.papers.findings import Study
from graphnav.papers.navigation import hotspot_locations
from graphnav.papers.reproduction import reproduce

SEED = 7


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("navigation")


@pytest.fixture(scope="module")
def claims(folder):
    return reproduce("navigation", folder, quick=True, seed=SEED)


@pytest.fixture(scope="module")
def table(claims, folder):
    return lambda name: pd.read_csv(folder / f"navigation-{name}.csv")


def claim_with(claims, *words):
    (row,) = (row for row in claims.itertuples() if all(word in row.claim for word in words))
    return row


def test_each_figure_comes_with_its_data_and_seed(claims, folder, table):
    pictures = list(folder.glob("*.png"))
    assert len(pictures) == 9
    for picture in pictures:
        assert set(pd.read_csv(picture.with_suffix(".csv"))["seed"]) == {SEED}
    assert table("claims")[["claim", "measured", "verdict"]].equals(claims)
    assert claims["claim"].is_unique
    assert not claims["measured"].str.contains(r"\b(?:nan|inf|none)\b").any()


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (("Fig. 4", "turns sharply"), "fails"),
        (("Fig. 4", "add little"), "fails"),
        (("Fig. 5", "turns sharply"), "holds"),
        (("Fig. 5", "add little"), "holds"),
        (("Fig. 8", "average 4"), "holds"),
        (("Fig. 8", "twice as long"), "holds"),
        (("Fig. 9", "at the knee"), "fails"),
        (("Fig. 10", "δ < γ"), "holds"),
        (("Fig. 11", "δ < β"), "holds"),
        (("Fig. 12",), "holds"),
        (("Fig. 13", "stay the same"), "holds"),
        (("Fig. 14", "learning makes them so"), "holds"),
        (("flags converge",), "holds"),
        (("tree(63)",), "holds"),
        (("“with hubs”",), "holds"),
    ],
)
def test_verdicts_that_leave_little_to_chance(claims, words, verdict):
    assert claim_with(claims, *words).verdict == verdict


def test_the_flag_curves_count_every_ordered_pair_and_give_the_knee(claims, table):
    knees = []
    for _, curve in table("flags").query("network == 'BA(1000, 4)'").groupby("network_seed"):
        flags = curve["flags"].to_numpy()
        assert flags.sum() == 1000 * 999
        assert curve["flags"].is_monotonic_decreasing
        scaled = (flags - flags[-1]) / (flags[0] - flags[-1])
        knees.append(int(np.argmin(scaled + np.linspace(0, 1, 1000))) + 1)
        assert set(curve["knee"]) == {knees[-1]}
    measured = claim_with(claims, "Fig. 5", "α = 100").measured
    assert str(min(knees)) in measured and str(max(knees)) in measured


def test_every_pair_has_a_length_and_erasing_loops_only_shortens(table):
    counts = table("degree-search").set_index("length").drop(columns="seed")
    assert set(counts.sum()) == {2 * 2000}
    assert counts.index.min() == 1
    assert (counts["pairs_degree_erased"].cumsum() >= counts["pairs_degree_hops"].cumsum()).all()


def meet(graph, starts, chance):
    """The paper's two walks: where they meet, and the length of the loop-erased paths to there."""
    walks, turn = [[start] for start in starts], 0
    while (place := chance.choice(list(graph[walks[turn][-1]]))) not in walks[1 - turn]:
        walks[turn].append(place)
        turn = 1 - turn
    walks[turn].append(place)
    path = []
    for node in walks[0][: walks[0].index(place)] + walks[1][walks[1].index(place) :: -1]:
        path = path[: path.index(node) + 1] if node in path else [*path, node]
    return place, len(path) - 1


def test_gamma_agrees_with_literal_walks(table):
    made = generate_graph("ba", 50, links=3, seed=SEED)
    graph, chance = nx.Graph(zip(made.sources.tolist(), made.targets.tolist(), strict=True)), random.Random(0)
    distances = dict(nx.all_pairs_shortest_path_length(graph))
    gamma = np.mean([meet(graph, (s, t), chance)[1] / distances[s][t] for s, t in permutations(graph, 2)])
    row = table("sizes").query("network == 'BA(n, 3)' and nodes == 50 and strategy == 'two-way'")
    assert row["stretch"].item() == pytest.approx(gamma, rel=0.08)


def test_the_flags_of_a_tree_agree_with_literal_walks(table):
    graph, chance = nx.balanced_tree(2, 5), random.Random(0)
    flags = Counter(meet(graph, pair, chance)[0] for pair in permutations(graph, 2))
    tree = table("shapes").query("network == 'tree(63)'")
    assert tree["flags"].tolist() == pytest.approx([flags[node] for node in range(63)], rel=0.15, abs=40)
    closeness = nx.closeness_centrality(graph)
    assert (62 / tree["farness"]).tolist() == pytest.approx([closeness[node] for node in range(63)])


def test_a_network_is_called_settled_only_after_two_quiet_doublings(table):
    curves = [curve for _, curve in table("convergence").groupby("network")]
    for curve in curves:
        quiet = curve["hotspots_kept"] >= 0.95
        counts = curve["hotspots"].rolling(3)
        steady = counts.min() >= 0.8 * counts.max()
        assert curve["settled"].tolist() == (quiet & quiet.shift(fill_value=False) & steady).tolist()
    assert any(curve["settled"].any() for curve in curves)


def test_the_seed_alone_decides_the_data(table, tmp_path):
    def shapes(seed):
        list(hotspot_locations.examine_shapes(Study("navigation", tmp_path, True, seed)))
        return pd.read_csv(tmp_path / "navigation-shapes.csv")

    assert shapes(SEED).equals(table("shapes"))
    assert not shapes(SEED + 1)["flags"].equals(table("shapes")["flags"])
