"""An index in the database changes the speed of an answer, and never its cost."""

from itertools import product

import networkx as nx
import pytest
import route_oracle as oracle
from safety.witness import everything

import graphnav
from graphnav import InputError, NetworkChangedError, NotFoundError
from graphnav.navigation.index import building
from graphnav.navigation.strategies.shortest import Shortest
from graphnav.store import snapshot
from graphnav.store.connection import query_text


def pasted(cypher, query, pairs, weight="toll", directed=True):
    return cypher(query_text(f"index/{query}"), network="net", weight=weight, directed=directed, pairs=pairs)


@pytest.mark.parametrize(
    ("costs", "weight", "directed"),
    [("whole", "toll", True), ("fractional", "toll", False), ("tied", "hops", True)],
)
def test_every_question_and_both_queries_answer_from_the_index(
    db, cypher, monkeypatch, costs, weight, directed
):
    graph = oracle.random_multigraph(5, costs=costs)
    network, arcs = db.load(graph, "net"), oracle.allowed(graph, weight, directed=directed)
    options, pairs = {"weight": weight, "directed": directed}, list(product(graph, repeat=2))
    network.index(**options)
    for search in ("finder", "cypher_paths"):
        monkeypatch.delattr(Shortest, search)
    for engine in ("cypher", "memory"):
        table = network.paths(pairs, engine=engine, **options)
        oracle.assert_table(arcs, table)
        oracle.assert_costs(arcs, network.distances(pairs=pairs, engine=engine, **options))
        oracle.assert_costs(arcs, network.distances(graph, engine=engine, **options))
    for row in table.dropna().iloc[::20].itertuples():
        path = network.path(row.source, row.target, **options)
        oracle.assert_route(arcs, path.nodes, path.cost, row.source, row.target)
    routes = pasted(cypher, "route", pairs, **options)
    assert [row[:3] for row in routes] == pasted(cypher, "cost", pairs, **options)
    assert len(routes) == len(pairs)
    for source, target, cost, path, _ in routes:
        oracle.assert_route(arcs, path, cost, source, target)


@pytest.fixture
def ring(db):
    """From 0 to 5 the way over 4 costs 5, and the other way 5.25."""
    graph = nx.DiGraph()
    nx.add_path(graph, range(6), toll=1.0)
    nx.add_path(graph, [0, 6, 7, 5], toll=1.75)
    nx.set_node_attributes(graph, {node: {"lat": -node / 3, "lon": node**2 / 7} for node in graph})
    network = db.load(graph, "net", weight="toll")
    network.index()
    return network


def test_a_network_holds_several_indexes_out_of_sight(db, cypher, ring):
    before = ring.to_pandas()
    ring.index("hops", directed=False)
    ring.index("geo")
    listed = [(each["weight"], each["directed"], each["stale"]) for each in ring.info().indexes]
    assert listed == [("toll", True, False), ("hops", False, False), ("geo", True, False)]
    assert all(after.equals(frame) for after, frame in zip(ring.to_pandas(), before, strict=True))
    assert list(ring.find("7").columns) == ["name", "lat", "lon"]

    assert len(ring.index(drop=True).indexes) == 2
    assert (pasted(cypher, "cost", [["0", "5"]]), cypher("MATCH (l:NavLabel) RETURN count(l)")) == (
        [],
        [[16]],
    )
    with pytest.raises(NotFoundError, match="no directed index by toll"):
        ring.index(drop=True)
    db.load(nx.path_graph(2), "net", replace=True).index()
    assert cypher("MATCH (l:NavLabel) RETURN count(l)") == [[2]]
    db.drop("net")
    assert everything(cypher) == ([], [])


def test_filters_search_past_the_index(ring):
    assert ring.path(0, 5, avoid=[3]).cost == 5.25


@pytest.mark.parametrize(
    ("edit", "cost"),
    [
        ("SET r.toll = 1.0", 4.5),
        ("SET r.toll = r.toll + 4.5e-16", 5),
        ("SET r.toll = 1.25, s.toll = 1.5", 4.75),
        ("REMOVE s.toll", 5.25),
        ("WITH b MATCH (label:NavLabel {name: '0'}) DELETE label", 5),
    ],
)
def test_an_edited_cost_is_never_answered_from_the_index(
    driver, cypher, ring, monkeypatch, tmp_path, edit, cost
):
    """The note on disk that large networks get must not outlast the edit either."""
    monkeypatch.setattr(snapshot, "QUICK_TO_SCAN", 0)
    monkeypatch.setenv("GRAPHNAV_CACHE", str(tmp_path))
    assert ring.paths([(0, 5)], engine="memory")["cost"][0] == 5
    assert len(list(tmp_path.glob("checks/*"))) == 2
    cypher(f"MATCH (:NavNode {{name: '6'}})-[r]->(b), (:NavNode {{name: '1'}})-[s]->() {edit}")
    for network in (ring, graphnav.connect(driver)["net"]):
        path = network.path(0, 5)
        assert (path.cost, "has changed since it was indexed" in path.notes[0]) == (cost, True)
        assert network.distances([0], [5])["cost"][0] == network.paths([(0, 5)])["cost"][0] == cost
        assert network.info().indexes[0]["stale"]
    ring.index()
    assert pasted(cypher, "cost", [["0", "5"]]) == [["0", "5", cost]]


def test_a_moved_node_outdates_only_the_index_by_geo(cypher, ring):
    ring.index("geo")
    cypher("MATCH (n:NavNode {name: '3'}) SET n.lat = n.lat + 1e-9")
    assert [each["stale"] for each in ring.info().indexes] == [False, True]


def test_the_queries_give_nothing_once_stale_or_while_publishing_and_a_rebuild_keeps_the_order(cypher, ring):
    ranks = "MATCH (label:NavLabel) WHERE label.name <> 'new' RETURN label.name ORDER BY label.rank"
    order = cypher(ranks)
    cypher("MATCH (entry:NavNetwork) SET entry.state = 'publishing'")
    assert pasted(cypher, "cost", [["0", "5"]]) == pasted(cypher, "route", [["0", "5"]]) == []
    cypher("MATCH (entry:NavNetwork) SET entry.state = 'ready'")
    cypher(
        "MATCH (a:NavNode {name: '0'}), (b:NavNode {name: '5'}) "
        "CREATE (a)-[:LINK {toll: 1}]->(:NavNode {network: 'net', name: 'new'})-[:LINK {toll: 1}]->(b)"
    )
    with pytest.raises(NetworkChangedError):
        ring.path(0, 5)
    assert ring.refresh().indexes[0]["stale"]
    assert pasted(cypher, "cost", [["0", "5"]]) == pasted(cypher, "route", [["0", "5"]]) == []
    ring.index()
    assert pasted(cypher, "route", [["0", "5"]])[0][2:4] == [2, ["0", "new", "5"]]
    assert cypher(ranks) == order


def test_a_network_that_does_not_suit_stores_nothing_and_still_answers(db, cypher, monkeypatch):
    monkeypatch.setattr(building, "MOST_ENTRIES", 100)
    network = db.load(nx.random_regular_graph(4, 60, seed=1), "net")
    before = everything(cypher)
    with pytest.raises(InputError, match="does not suit"):
        network.index()
    assert everything(cypher) == before
    assert network.path(0, 1).length


def test_the_command(cli, ring):
    assert "Indexed by hops, undirected" in cli("index net --weight hops --undirected").stdout
    assert [each["weight"] for each in cli.json("index net --drop")["indexes"]] == ["hops"]
