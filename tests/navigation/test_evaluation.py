"""`evaluate`, against figures worked out from the paths themselves."""

from itertools import permutations

import networkx as nx
import numpy as np
import pytest

from graphnav import InputError


def test_the_figures_follow_from_the_paths(db):
    graph = nx.union(nx.karate_club_graph(), nx.cycle_graph(range(34, 39)))
    network = db.load(graph, "net")
    network.learn(hotspots=3, engine="memory")
    found = network.evaluate(pairs="all", seed=2)
    table = found.table.set_index("strategy")
    pairs = [pair for pair in permutations(graph, 2) if nx.has_path(graph, *pair)]
    distances = np.array([nx.shortest_path_length(graph, *pair) for pair in pairs])
    for strategy in ("greedy", "landmark", "shortest", "one-way", "two-way", "degree"):
        lengths = network.paths(pairs, strategy, seed=2)["length"].to_numpy(float)
        stretch, row = lengths / distances, table.loc[strategy]
        assert row[["pairs", "mean_length", "stretch", "exact"]].tolist() == pytest.approx(
            [len(pairs), lengths.mean(), stretch.mean(), (stretch == 1).mean()]
        )
        assert row["stretch_high"] - row["stretch"] == pytest.approx(
            1.96 * stretch.std(ddof=1) / len(pairs) ** 0.5
        )
        assert found.by_distance[strategy][2] == pytest.approx(stretch[distances == 2].mean())
    assert {"greedy-by-degree", "landmark-by-degree"} < set(table.index)


def test_the_verdict_depends_on_the_network(db):
    verdicts = {}
    for name, graph in {
        "tree": nx.balanced_tree(3, 4),
        "dense": nx.gnp_random_graph(150, 0.3, seed=1),
    }.items():
        db.load(graph, name).learn(pairs=2_000, hotspots=2)
        verdicts[name] = db[name].evaluate(pairs=300).verdict
    assert "suits this network:" in verdicts["tree"]
    assert "does not suit" in verdicts["dense"]


def test_peoples_routes_are_scored_and_the_unusable_ones_counted(db):
    network = db.load(nx.wheel_graph(12), "wheel")
    network.learn(engine="memory")
    routes = [[1, 0, 6], [2, 3, 4, 0, 8], [1, 0, 1], [1, 5], [1, "nowhere"]]
    found = network.evaluate(paths=routes)
    assert found.table.iloc[0][["strategy", "pairs", "stretch"]].tolist() == ["people", 2, 1.5]
    assert (
        "Scored 2 of 5 routes: 1 name an unknown node, 1 end where they start, and 1 make a hop"
        in found.notes[0]
    )
    assert found.landmarks["shared"].tolist() == [1, 1]
    with pytest.raises(InputError, match="None of the 1 routes"):
        network.evaluate(paths=[[1, 5]])


def test_a_person_who_backs_up_pays_for_the_detour(db):
    network = db.load(nx.DiGraph(["ab", "bd", "ac", "cd", "da"]), "detour")
    network.learn(engine="memory")
    people = network.evaluate(paths=["abacd", "bac"]).table.iloc[0]
    assert people[["pairs", "stretch"]].tolist() == [1, 2]


def test_wikispeedia_players_favour_the_hotspots_and_the_hubs_alike(db, data):
    network = db.load(data / "wikispeedia/links.tsv")
    network.learn()
    found = network.evaluate(paths=data / "wikispeedia/wikipedia_clickstreams.ngram")
    assert found.table.iloc[0][["stretch", "exact"]].tolist() == pytest.approx([1.9705, 0.2017], abs=0.0001)
    assert found.landmarks["shared"].tolist() == pytest.approx([60, 58], abs=4)
    assert found.landmarks["spearman"].tolist() == pytest.approx([0.78, 0.72], abs=0.03)
