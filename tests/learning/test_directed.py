"""The paper's method along the arrows, against its literal version."""

from collections import Counter
from itertools import pairwise, product

import literal_navigation as literal
import networkx as nx
import pandas as pd
import pytest
import route_oracle as oracle

from graphnav import InputError

ENGINES = ["cypher", "memory"]
LINKS = "MATCH (a)-[r:LINK]->(b) RETURN a.index, b.index, r.reward_forward, r.reward_backward ORDER BY a.index, b.index"


def numbered(graph):
    return nx.relabel_nodes(graph, int)


@pytest.mark.parametrize("seed", range(3))
def test_both_engines_learn_and_climb_as_the_pseudocode_does(db, cypher, seed):
    source = oracle.random_multigraph(seed, nodes=22)
    network, graph = db.load(source, "net"), literal.strong_parts(numbered(source))
    flags, forward, backward = literal.learn_directed(graph, 60, seed)
    stored = []
    for engine in ENGINES:
        learning = network.learn(pairs=60, hotspots=3, seed=seed, engine=engine, directed=True)
        assert learning.directed and "follow the arrows" in learning.notes[0]
        assert dict(cypher("MATCH (n:NavNode) RETURN n.index, n.flag")) == {
            node: flags[node] for node in graph
        }
        stored.append(cypher(LINKS))
    assert stored[0] == stored[1]
    for a, b, *rewards in stored[0]:
        assert rewards == (
            [None, None] if a == b else pytest.approx([forward[a, b], backward[b, a]], abs=1e-6)
        )
    listed = network.rewards()
    assert sorted(zip(listed["source"], listed["target"], strict=True)) == sorted(
        oracle.allowed(source, "hops", directed=True).edges
    )

    forward = Counter({(a, b): reward for a, b, reward, _ in stored[0]})
    backward = Counter({(b, a): reward for a, b, _, reward in stored[0]})
    ranked, pairs = [int(name) for name in network.hotspots()["name"]], list(product(source, repeat=2))
    arcs = oracle.allowed(source, "hops", directed=True)
    for engine in ENGINES:
        table = network.paths(pairs, "greedy", engine=engine)
        for row in table.itertuples():
            a, b = int(row.source), int(row.target)
            if (
                a != b
                and nx.has_path(graph, a, b)
                and any(nx.has_path(graph, a, hotspot) for hotspot in ranked)
            ):
                assert list(map(int, row.path)) == literal.greedy_directed(
                    graph, forward, backward, ranked, a, b
                )
            else:
                oracle.assert_route(arcs, row.path, row.cost, row.source, row.target)
                assert row.strategy == "shortest" or a == b or row.path is None
    for row in table.dropna().iloc[::40].itertuples():
        why = network.explain(row.source, row.target, "greedy")
        assert (why.path.strategy, why.path.length) == (row.strategy, row.length)
        for hop in why.hops:
            a, b = int(hop.source), int(hop.target)
            assert hop.reward == (
                backward[b, a] if hop.phase == "descent" else forward[a, b]
            ) or not graph.has_edge(a, b)


def test_baselines_and_evaluation_keep_to_the_arrows_and_take_a_cost(db):
    source = oracle.random_multigraph(1, costs="tied")
    network, arcs = db.load(source, "net"), oracle.allowed(source, "toll", directed=True)
    network.learn(hotspots=2, engine="memory")
    strong = literal.strong_parts(source)
    pairs = [
        (a, b)
        for a, b in product(source, repeat=2)
        if a != b and nx.has_path(strong, a, b) and nx.has_path(arcs, a, b)
    ]
    found = network.evaluate(pairs="all", weight="toll", seed=3).table.set_index("strategy")
    assert "landmark" not in found.index
    for strategy in ("greedy", "shortest", "one-way", "two-way", "degree"):
        table = network.paths(pairs, strategy, weight="toll", seed=3)
        assert table["cost"].tolist() == [nx.path_weight(arcs, path, "cost") for path in table["path"]]
        stretch = table["cost"] / [oracle.cheapest(arcs, *pair) for pair in pairs]
        assert found["stretch"][strategy] == pytest.approx(stretch.mean())


def test_a_strategy_refuses_a_direction_that_it_cannot_keep(db):
    network = db.load(nx.cycle_graph(7, nx.DiGraph), "ring")
    network.learn()
    with pytest.raises(InputError, match=r"greedy follows.*learn again with --undirected"):
        network.path(0, 6, "greedy", directed=False)
    with pytest.raises(InputError, match=r"landmark ignores.*--strategy shortest\.$"):
        network.paths([(0, 6)], "landmark", directed=True)
    for engine in ENGINES:
        path = network.path(0, 6, "landmark", engine=engine)
        assert (path.against, path.directed, "landmark ignores" in path.notes[0]) == ([True], False, True)
        assert network.paths([(0, 6)], "landmark", engine=engine)["against"][0] == [True]
    assert network.path(0, 6, "greedy").length == 6


def test_a_network_whose_arrows_lead_nowhere_back_is_learned_without_them(db):
    network = db.load(nx.gn_graph(30, seed=1), "tree")
    learning = network.learn()
    assert not learning.directed and "ignore the arrows" in learning.notes[0]
    assert any(network.path(0, 29, "greedy").against)
    with pytest.raises(InputError, match="greedy ignores"):
        network.path(29, 0, "greedy", directed=True)
    with pytest.raises(InputError, match="directed cycle"):
        network.learn(directed=True)


def test_undirected_learning_counts_a_neighbour_once_and_skips_loops(db, cypher):
    source = oracle.random_multigraph(2)
    simple = nx.Graph(oracle.allowed(numbered(source), "hops", directed=False))
    _, rewards, _ = literal.learn(simple, 80, 1)
    network = db.load(source, "net")
    for engine in ENGINES:
        network.learn(pairs=80, seed=1, directed=False, engine=engine)
        for a, b, *found in cypher(LINKS):
            assert found == (
                [None, None] if a == b else pytest.approx([rewards[a, b], rewards[b, a]], abs=1e-6)
            )
    assert len(network.rewards()) == 2 * simple.number_of_edges()
    assert all(row.degree == simple.degree[int(row.name)] for row in network.hotspots().itertuples())
    assert network.walk(0, 40, directed=False, engine="cypher") == network.walk(
        0, 40, directed=False, engine="memory"
    )


def test_mutual_links_of_an_undirected_network_are_learned_both_ways(db, cypher):
    rows = [*pairwise([0, 1, 2, 3, 4, 0]), (1, 0), (3, 2), (2, 5), (5, 2), (5, 6), (6, 3)]
    network, graph = db.load(pd.DataFrame(rows), "net", directed=False), nx.DiGraph(rows)
    found = []
    for engine in ENGINES:
        network.learn(pairs=50, hotspots=2, directed=True, engine=engine)
        paths = network.paths(product(range(7), repeat=2), "greedy", engine=engine)["path"].tolist()
        assert all(nx.is_path(graph, list(map(int, path))) for path in paths)
        found.append(
            (cypher(LINKS), paths, [network.path(0, end, "greedy", engine=engine).nodes for end in range(7)])
        )
    assert found[0] == found[1]
    _, forward, backward = literal.learn_directed(graph, 50, 0)
    assert found[0][0][0] == pytest.approx([0, 1, (forward + backward)[0, 1], (forward + backward)[1, 0]])
