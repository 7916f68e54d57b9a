"""Every strategy, one pair at a time and in batches, in both engines."""

from itertools import product

import literal_navigation as literal
import networkx as nx
import numpy as np
import pandas as pd
import pytest

from graphnav import InputError, NoPathError
from graphnav.navigation.dispatch import plan_of, runs_in_memory
from graphnav.navigation.request import Request
from graphnav.navigation.strategies import STRATEGIES, baselines, landmark

ENGINES = ["cypher", "memory"]


def numbered(path):
    return path and [int(name) for name in path]


@pytest.mark.parametrize("seed", [0, 2, 4, 7, 11])
def test_greedy_and_landmark_equal_their_literal_versions_in_both_engines(db, monkeypatch, seed):
    monkeypatch.setattr(landmark, "MOST_TREES", 8)
    graph = literal.random_graph(seed)
    network = db.load(graph, "net")
    network.learn(pairs=40, hotspots=3, seed=seed)  # So few pairs leave ties and dead ends.
    flags, rewards, ranked = literal.stored_learning(network)
    roots = sorted(graph, key=lambda node: (-flags[node], node))[:8]
    pairs = list(product(graph, repeat=2))

    for strategy, guides in (("greedy", ranked), ("landmark", roots)):
        table = network.paths(pairs, strategy, engine="memory")
        in_cypher = network.paths(pairs, strategy, engine="cypher")
        exact = table["strategy"] == "shortest"
        pd.testing.assert_frame_equal(table[~exact], in_cypher[~exact])
        pd.testing.assert_series_equal(table["length"], in_cypher["length"])
        for (source, target), path, used in zip(
            pairs, map(numbered, table["path"]), table["strategy"], strict=True
        ):
            if not nx.has_path(graph, source, target):
                assert path is None
                continue
            literal.assert_valid(graph, path, source, target)
            if source == target or not any(nx.has_path(graph, source, guide) for guide in guides):
                assert len(path) - 1 == nx.shortest_path_length(graph, source, target)
                assert used == "shortest" or source == target
            elif strategy == "greedy":
                assert path == literal.greedy(graph, rewards, ranked, source, target)
            else:
                assert len(path) - 1 == literal.landmark_length(graph, rewards, roots, source, target)
                assert graph.subgraph(path).number_of_edges() == len(path) - 1
        for row in table[~exact].dropna().sample(8, random_state=seed).itertuples():
            assert [network.path(row.source, row.target, strategy, engine=e).nodes for e in ENGINES] == [
                row.path
            ] * 2


@pytest.mark.parametrize("engine", ENGINES)
def test_shortest_needs_no_learning_and_agrees_with_networkx(db, engine):
    graph = literal.random_graph(9)
    table = db.load(graph, "net").paths(product(graph, repeat=2), "shortest", engine=engine)
    distances = dict(nx.all_pairs_shortest_path_length(graph))
    for source, target, length, _, path, _ in table.to_numpy():
        assert (None if path is None else length) == distances[int(source)].get(int(target))
        if path:
            literal.assert_valid(graph, numbered(path), int(source), int(target))


def test_climbs_longer_than_one_query_and_deep_trees_agree_between_engines(db):
    graph = nx.balanced_tree(2, 10)
    nx.add_path(graph, range(len(graph) - 1, len(graph) + 300))
    network = db.load(graph, "net")
    network.learn(pairs=1, hotspots=1)
    pairs = [(1023, len(graph) - 1), (2000, 1500), (len(graph) - 2, 3)]
    for strategy, engine in product(["greedy", "landmark"], ENGINES):
        found = network.paths(pairs, strategy, engine=engine)["path"].map(numbered).tolist()
        assert found == [nx.shortest_path(graph, *pair) for pair in pairs]


@pytest.fixture
def islands(db):
    graph = nx.union(nx.karate_club_graph(), nx.path_graph(["x", "y", "z"]))
    graph.add_node("alone")
    network = db.load(graph, "islands")
    network.learn(hotspots=2, engine="memory")
    return network


def test_trivial_and_impossible_paths(islands):
    for strategy in STRATEGIES:
        assert islands.path("alone", "alone", strategy).length == 0
        for other in ("x", "alone"):
            with pytest.raises(NoPathError, match="not connected"):
                islands.path(0, other, strategy)
    without_hotspot = islands.path("x", "z", "greedy")
    assert (without_hotspot.nodes, without_hotspot.strategy) == (["x", "y", "z"], "shortest")


def test_auto_leaves_long_climbs_to_the_memory_engine(db, cypher):
    network = db.load(nx.path_graph(2_000), "line")
    network.learn(pairs=1, hotspots=1)

    def in_memory(strategy, engine, pairs):
        return network._reader.read(
            lambda snapshot: runs_in_memory(
                snapshot, plan_of(snapshot, Request(strategy, engine=engine)), pairs
            )
        )

    assert in_memory("greedy", "auto", 50)
    assert not in_memory("greedy", "auto", 1)
    assert not in_memory("greedy", "cypher", 50)
    assert not in_memory("shortest", "auto", 50)

    network.paths([(0, 1)], engine="memory")
    assert in_memory("shortest", "auto", 1)

    # A network that was stored without these two hints still works.
    cypher("MATCH (entry:NavNetwork) REMOVE entry.nav_mean_climb, entry.mean_neighbour_degree")
    assert network.path(0, 1_999, "greedy").length == 1_999
    assert network.walk(0, 1) == ["0", "1"]


def test_a_longer_path_comes_with_a_shortest_one(islands):
    found = islands.path(16, 26, "one-way", seed=3)
    assert found.hops_taken >= found.length > found.shortest_length == 5
    literal.assert_valid(nx.karate_club_graph(), numbered(found.shortest), 16, 26)
    assert islands.paths([(0, 1), (16, 26)], "one-way", seed=3)["path"][1] == found.nodes
    assert islands.path(16, 26, "one-way", seed=4).hops_taken != found.hops_taken


def test_baselines_are_bounded(db, monkeypatch):
    monkeypatch.setattr(baselines, "MOST_WALK_STEPS", 50)
    monkeypatch.setattr(baselines, "MOST_DEGREE_HOPS", 50)
    network = db.load(nx.path_graph(200), "line")
    for strategy in ("one-way", "two-way", "degree"):
        with pytest.raises(NoPathError, match="gave up after 50"):
            network.path(0, 199, strategy)
        assert network.paths([(0, 199), (0, 1)], strategy)["path"].tolist() == [None, ["0", "1"]]


@pytest.mark.parametrize("engine", ENGINES)
def test_pairs_come_in_many_forms_and_keep_their_order(islands, tmp_path, engine):
    pairs = [(5, 30), (30, 5), (5, 30), (7, 7)]
    (tmp_path / "pairs.csv").write_text("source,target\n5,30\n30,5\n\n5,30\n7,7\n")
    expected = islands.paths(pairs, engine=engine)
    assert expected[["source", "target"]].astype(int).to_numpy().tolist() == list(map(list, pairs))
    frame = pd.DataFrame(pairs, columns=["source", "target"])[["target", "source"]]
    for form in (iter(pairs), np.array(pairs), frame, tmp_path / "pairs.csv"):
        pd.testing.assert_frame_equal(islands.paths(form, engine=engine), expected)
    assert list(islands.paths([], engine=engine).columns) == list(expected.columns)


@pytest.mark.parametrize("engine", ENGINES)
def test_an_unknown_name_spoils_only_its_row_and_near_ones_are_suggested(islands, engine):
    table = islands.paths([(0, 1), (2, "Alone"), (99, 1), (1, 0)], engine=engine)
    assert table["path"].tolist() == [["0", "1"], None, None, ["1", "0"]]
    assert table["target"].tolist() == ["1", "Alone", "1", "0"]
    assert table["error"].isna().tolist() == [True, False, False, True]
    assert "'Alone'. Did you mean 'alone'" in table["error"][1]
    assert "no node '99'" in table["error"][2]
    assert islands.paths([("no", "such")], engine=engine)["path"].tolist() == [None]
    for malformed in ([(0, 1, 2)], ["xy"], [0, 1]):
        with pytest.raises(InputError, match="two nodes"):
            islands.paths(malformed, engine=engine)


def test_a_handle_follows_the_stored_network(db, server):
    import graphnav

    network = db.load(nx.path_graph(6), "net")
    assert network.paths([(0, 5)], "shortest", engine="memory")["length"][0] == 5
    with graphnav.connect(server.uri, (server.username, server.password)) as other:
        other.load(nx.cycle_graph(6), "net", replace=True)
    assert network.paths([(0, 5)], "shortest", engine="memory")["length"][0] == 1


def test_greedy_on_barabasi_albert_is_near_the_papers_four(db):
    network = db.load(nx.barabasi_albert_graph(500, 3, seed=1), "ba")
    network.learn(pairs="all")
    pairs = [(source, target) for source in range(500) for target in range(source)]
    assert 3.5 < network.paths(pairs, "greedy")["length"].mean() < 4.2
