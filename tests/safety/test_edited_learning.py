"""Edits to what `learn`, `power` and `grow` stored."""

from itertools import permutations

import networkx as nx
import pytest

from graphnav import NetworkChangedError
from graphnav.learning.checksum import routes_are_current
from graphnav.store import changes
from graphnav.store.reader import Reader

GRAPH = nx.connected_watts_strogatz_graph(24, 4, 0.3, seed=1)
PAIRS = list(permutations(GRAPH, 2))
EDITS = {
    "links put back": "MATCH (a)-[r:LINK]->(b) WHERE a.index % 2 = 0 DELETE r CREATE (a)-[:LINK]->(b)",
    "rewards": "MATCH (a)-[r:LINK]->(b) SET r.reward_forward = (a.index * 7 + b.index) % 5",
    "odd rewards": "MATCH (a)-[r:LINK]->(b) SET r.reward_forward = ['9', true, [1], 'x', -2, 1.0 / 0][b.index % 6]",
    "flags": "MATCH (a:NavNode) SET a.flag = [a.index, null, 'many'][a.index % 3]",
}


def is_current(db):
    return Reader(db.connection, "n").read(routes_are_current)


@pytest.fixture
def network(db):
    network = db.load(GRAPH, "n")
    network.learn(pairs=300, hotspots=3, engine="memory")
    return network


@pytest.mark.parametrize("edit", EDITS)
def test_both_engines_and_a_kept_handle_follow_an_edit(db, cypher, network, edit):
    before = network.paths(PAIRS, "greedy", engine="memory")
    assert is_current(db)
    cypher(EDITS[edit])
    assert (
        before.equals(network.paths(PAIRS, "greedy", engine="memory")) == is_current(db) == (edit == "flags")
    )
    for _ in ("edited", "refreshed"):
        for strategy in ("greedy", "landmark"):
            table = network.paths(PAIRS, strategy, engine="memory")
            assert table.equals(network.paths(PAIRS, strategy, engine="cypher"))
            for at in range(0, len(PAIRS), 190):
                one, other = (
                    network.explain(*PAIRS[at], strategy, engine=engine) for engine in ("memory", "cypher")
                )
                assert (one.hops, one.notes, one.path.nodes) == (other.hops, other.notes, table["path"][at])
        network.refresh()
        assert is_current(db)


@pytest.mark.parametrize(
    "edit",
    ["REMOVE h:NavHotspot", "SET h = {network: 'n', name: h.name}", "REMOVE h.nav_lookup, h.hotspot_rank"],
)
def test_refresh_mends_an_edited_hotspot(cypher, network, edit):
    ranked = network.hotspots()["name"].tolist()
    cypher(f"MATCH (h:NavHotspot {{hotspot_rank: 2}}) {edit}")
    for engine in ("cypher", "memory"):
        with pytest.raises(NetworkChangedError, match="graphnav refresh n"):
            network.path(0, 12, "greedy", engine=engine)
    network.refresh()
    assert network.hotspots()["name"].tolist() == ranked
    assert network.path(*ranked[:2], "greedy").length == network.path(*ranked[:2]).length


def test_learning_along_the_arrows_notices_a_mutual_link_that_was_put_back(db, cypher):
    network = db.load(nx.path_graph(6).to_directed(), "n", directed=False)
    network.learn(pairs=50, directed=True, engine="memory")
    cypher("MATCH (a {name: '2'})-[r:LINK]->(b) DELETE r CREATE (a)-[:LINK]->(b)")
    for engine in ("cypher", "memory"):
        with pytest.raises(NetworkChangedError, match="graphnav refresh n"):
            network.paths([(1, 0)], "greedy", engine=engine)
    network.refresh()
    assert network.paths([(0, 5), (5, 0)], "greedy")["length"].fillna(-1).tolist() == [5, -1]


def test_a_grown_network_keeps_its_rule_through_refresh(db, cypher):
    network = db.grow("n", nodes=20, radius=1, engine="memory")
    rule = network.info().growth
    cypher("MATCH (a:NavNode {index: 18}), (b:NavNode {index: 19}) CREATE (a)-[:LINK]->(b)")
    assert (network.refresh().growth, network.info().power_radius) == (rule, None)
    assert db.grow("n", nodes=25, extend=True).path(18, 19).length == 1


def test_refresh_keeps_a_power_that_is_the_user_s_own(db, cypher):
    network = db.load(GRAPH, "n")
    cypher("MATCH (a:NavNode {name: '0'}) SET a.power = 'high' CREATE (a)-[:LINK]->(a)")
    network.refresh()
    assert cypher("MATCH (a:NavNode) RETURN collect(a.power)") == [[["high"]]]


def test_a_network_is_replaced_and_dropped_without_a_scan_of_the_others(db, monkeypatch):
    db.load(GRAPH, "other")
    monkeypatch.delattr(changes, "find_strays")
    for _ in range(2):
        db.generate("path", "n", nodes=20, replace=True)
    db.drop("n")
    assert list(db) == ["other"]
