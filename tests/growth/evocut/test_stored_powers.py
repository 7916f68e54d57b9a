"""`ball` and `power` on a real Neo4j."""

import evocut_oracle as oracle
import networkx as nx
import pytest

from graphnav import InputError, NotFoundError
from graphnav.growth.evocut import cypher_balls

ENGINES = ["cypher", "memory"]


@pytest.fixture
def pieces():
    """Numbered in order, so that each node's name is its index."""
    graph = nx.empty_graph(1)
    for seed in range(6):
        graph = nx.disjoint_union(graph, oracle.random_start(seed, 25))
    return graph


@pytest.mark.parametrize("engine", ENGINES)
def test_balls_equal_brute_force(db, pieces, engine):
    network = db.load(oracle.with_repeats(pieces, 1), name="pieces")
    for radius in [0, 1, 2, 3, 5, 10**18]:
        for node in range(0, len(pieces), 7):
            distance = oracle.distances(pieces, node, radius)
            ball = network.ball(node, radius, engine=engine)
            assert ball.nodes == [
                str(near) for near in sorted(distance, key=lambda near: (distance[near], near))
            ]
            assert ball.boundary == list(map(str, oracle.shell(pieces, node, radius, "boundary")))
            assert ball.cut == len(oracle.cut(pieces, node, radius))


@pytest.mark.parametrize(("engine", "listed"), [("cypher", 10**6), ("cypher", 0), ("memory", 0)])
def test_powers_equal_brute_force_and_are_stored_with_their_radius(
    db, cypher, pieces, engine, listed, monkeypatch
):
    monkeypatch.setattr(cypher_balls, "MAX_LISTED_SIZE", listed)
    network = db.load(oracle.with_repeats(pieces, 1), name="pieces")
    for radius in [0, 1, 2, 3, 4, 5, 11, 10**18]:
        expected = oracle.powers(pieces, radius)
        ranked = sorted(pieces, key=lambda node: (-expected[node], node))
        table = network.power(radius, engine=engine)
        assert table.values.tolist() == [[str(node), expected[node]] for node in ranked]
        assert cypher("MATCH (n:NavNode) WITH n ORDER BY n.index RETURN collect(n.power)") == [[expected]]
        assert network.info().power_radius == radius


def test_a_ball_may_be_wide_or_deep(db):
    wide = db.generate("ba", "wide", nodes=20_000, links=2)
    assert wide.ball(0, 4, engine="cypher") == wide.ball(0, 4, engine="memory")
    deep = db.generate("path", "deep", nodes=6000).ball(0, 5000, engine="cypher")
    assert (len(deep.nodes), deep.boundary, deep.cut) == (5001, ["5000"], 1)


def test_power_keeps_what_was_learned(db):
    network = db.load(nx.karate_club_graph(), name="club")
    network.learn(seed=1)
    hotspots = network.hotspots()
    network.power(1)
    assert network.hotspots().equals(hotspots)


def test_bad_arguments_change_nothing(db):
    network = db.load(nx.path_graph(3), name="path")
    with pytest.raises(InputError, match="radius must be 0 or more"):
        network.power(-1)
    with pytest.raises(InputError, match="radius must be 0 or more"):
        network.ball(0, -1)
    with pytest.raises(NotFoundError, match="no node '7'"):
        network.ball(7, 1)
    assert network.info().power_radius is None


def test_the_commands(db, cli):
    db.load(nx.path_graph(5), name="path")
    assert cli.json("ball path 1 --radius 1") == {"nodes": ["1", "0", "2"], "boundary": ["2"], "cut": 1}
    assert "Its cut is 1 edge." in cli("ball path 1 --radius 1 --engine memory").stdout
    assert cli.json("power path --radius 1 --top 2") == [{"name": "2", "power": 2}, {"name": "0", "power": 1}]
    assert "Every power is 0" in cli("power path --radius 9").stderr
    imported = cli("ball path 1 --radius 1", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "graphnav.growth.evocut.power" in imported
    assert "numba" not in imported


@pytest.mark.stress
def test_enron_in_cypher(db, data):
    powers = db.load(data / "networks/email-Enron.txt.gz", name="enron").power(2, engine="cypher")
    assert (powers["power"].sum(), *powers.iloc[0]) == (848_397_030, "2737", 74_644)
