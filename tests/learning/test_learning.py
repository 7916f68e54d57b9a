"""Learning a stored network, in both engines."""

import literal_navigation as literal
import networkx as nx
import pytest

from graphnav import InputError, NotFoundError, NotLearnedError
from graphnav.learning import learn as learning
from graphnav.learning.walks import cypher as walking

EVERYTHING = """
MATCH (n:NavNode) WITH n ORDER BY n.index
RETURN labels(n), properties(n), COLLECT { MATCH (n)-[r]->(m) RETURN [m.index, properties(r)] ORDER BY m.index }
"""


@pytest.mark.parametrize("engine", ["cypher", "memory"])
@pytest.mark.parametrize("seed", [1, 4, 6])
def test_each_engine_stores_what_the_pseudocode_learns(db, cypher, engine, seed):
    graph = literal.random_graph(seed)
    flags, rewards, steps = literal.learn(graph, "all", seed)
    learned = db.load(graph, "net").learn(pairs="all", hotspots=3, seed=seed, engine=engine)
    assert (learned.pairs, learned.steps, learned.hotspots, learned.engine) == (
        len(steps),
        sum(steps),
        3,
        engine,
    )

    assert dict(cypher("MATCH (n:NavNode) RETURN n.index, n.flag")) == {node: flags[node] for node in graph}
    ranked = sorted(graph, key=lambda node: (-flags[node], node))[:3]
    stored = cypher("MATCH (n:NavHotspot) RETURN n.hotspot_rank, n.index ORDER BY n.hotspot_rank")
    assert stored == [[rank, node] for rank, node in enumerate(ranked, 1)]
    links = cypher(
        "MATCH (a)-[r:LINK]->(b) RETURN a.index, b.index, r.reward_forward, r.reward_backward, r.reward"
    )
    assert len(links) == graph.number_of_edges()
    for a, b, *found in links:
        assert found == pytest.approx([rewards[a, b], rewards[b, a], rewards[a, b] + rewards[b, a]], abs=1e-6)


@pytest.mark.parametrize("steps_a_query", [700, 2_000_000])
def test_the_engines_store_the_same_whatever_the_batch_size(db, cypher, monkeypatch, steps_a_query):
    network = db.load(nx.barabasi_albert_graph(150, 2, seed=2), "net")
    network.learn(pairs=600, seed=5, engine="memory")
    expected = cypher(EVERYTHING)
    network.learn(pairs=50, hotspots=100, seed=9)
    assert cypher(EVERYTHING) != expected
    monkeypatch.setattr(walking, "MOST_STEPS", steps_a_query)
    network.learn(pairs=600, seed=5, engine="cypher")
    assert cypher(EVERYTHING) == expected


def test_the_default_is_all_pairs_where_those_are_few(db):
    learned = db.load(nx.karate_club_graph(), "net").learn()
    assert (learned.pairs, learned.engine) == (34 * 33, "cypher")


@pytest.mark.parametrize("engine", ["cypher", "memory"])
def test_a_default_run_stops_at_its_budget_and_says_so(db, monkeypatch, engine):
    monkeypatch.setattr(learning, "STEP_BUDGET", 30_000)
    network = db.load(nx.path_graph(40), "net")
    learned = network.learn(engine=engine)
    steps = literal.learn(nx.path_graph(40), "all", 0)[2]
    assert learned.steps == sum(steps[: learned.pairs]) <= 30_000 < sum(steps[: learned.pairs + 1])
    assert "budget" in learned.notes[0]
    assert network.path(0, 39, "greedy").length == 39


def test_hotspots_whose_lookup_cannot_fit_are_cut_by_default_and_refused_if_asked_for(db, monkeypatch):
    monkeypatch.setattr("graphnav.learning.learned.LARGEST_LOOKUP", 100)
    network = db.load(nx.path_graph(200), "net")
    assert "too long to store" in network.learn(pairs=100).notes[0]
    with pytest.raises(InputError, match="Ask for fewer"):
        network.learn(pairs=100, hotspots=50)


def test_until_stable_doubles_the_pairs_and_equals_one_run_of_that_many(db, cypher):
    network = db.load(nx.barabasi_albert_graph(300, 3, seed=1), "net")
    learned = network.learn(until_stable=True, seed=2)
    assert learned.curve["pairs"].tolist() == [1000 * 2**doubling for doubling in range(len(learned.curve))]
    assert (learned.curve["overlap"].iloc[-2:] >= 0.95).all()
    assert "settled at" in learned.notes[0]
    expected = cypher(EVERYTHING)
    network.learn(pairs=learned.pairs, seed=2)
    assert cypher(EVERYTHING) == expected
    assert "not settled" in network.learn(until_stable=True, pairs=1_500).notes[0]


def test_hotspots_are_stable_on_hubs_and_chance_on_a_ring(db):
    hubs = db.load(nx.barabasi_albert_graph(300, 3, seed=1), "hubs").stability(seeds=3, hotspots=10)
    ring = db.load(nx.cycle_graph(100), "ring").stability(seeds=3, hotspots=10)
    assert hubs.overlap > 0.9 > 0.4 > ring.overlap
    assert hubs.table["runs"].sum() == 30
    assert "chance" in ring.verdict
    assert db["hubs"].info().learning is None


def test_rewards_come_best_first_with_their_shares(db):
    network = db.load(nx.karate_club_graph(), "net")
    network.learn(engine="memory")
    arcs = network.rewards()
    assert len(arcs) == 2 * 78
    assert arcs["reward"].is_monotonic_decreasing
    assert arcs.groupby("source")["share"].sum().tolist() == pytest.approx([1] * 34)
    assert network.rewards(top=5).equals(arcs.head(5))
    assert network.rewards(33).equals(arcs[arcs["source"] == "33"].reset_index(drop=True))


@pytest.mark.parametrize("steps", [0, 5, 3_000])
def test_both_engines_take_the_same_walk_along_edges(db, steps):
    graph = nx.karate_club_graph()
    network = db.load(graph, "net")
    walk = network.walk(3, steps, seed=1, engine="cypher")
    assert walk == network.walk("3", steps, seed=1, engine="memory")
    assert (walk[0], len(walk)) == ("3", steps + 1)
    assert nx.is_path(graph, list(map(int, walk)))


@pytest.mark.parametrize("engine", ["cypher", "memory"])
def test_a_walk_follows_the_arrows_to_a_sink_unless_told_not_to(db, engine):
    graph = nx.DiGraph([("A", "B"), ("B", "C")])
    graph.add_node("alone")
    network = db.load(graph, "net")
    assert network.walk("A", 5, engine=engine) == ["A", "B", "C"]
    assert network.walk("C", 1, directed=False, engine=engine) == ["C", "B"]
    with pytest.raises(InputError, match="no edges"):
        network.walk("alone", 1)


def test_bad_requests_change_nothing(db):
    network = db.load(nx.path_graph(5), "line")
    for options in (
        {"hotspots": 0},
        {"hotspots": 6},
        {"pairs": 0},
        {"pairs": 0, "until_stable": True},
        {"engine": "gpu"},
    ):
        with pytest.raises(InputError):
            network.learn(**options)
    for count in (0, -3):
        with pytest.raises(InputError, match="hotspots"):
            network.stability(hotspots=count)
    for request in (
        network.hotspots,
        network.rewards,
        network.evaluate,
        lambda: network.path(0, 1, "greedy"),
    ):
        with pytest.raises(NotLearnedError, match="graphnav learn line"):
            request()
    with pytest.raises(InputError, match="no edges"):
        db.load(nx.empty_graph(3), "dust").learn()
    with pytest.raises(NotFoundError, match="Did you mean 'line'"):
        db["Lines"]
