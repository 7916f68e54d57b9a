"""Exact routes by direction and cost."""

import logging
import math
import random
from datetime import date
from itertools import pairwise, product

import networkx as nx
import pandas as pd
import pytest
import route_oracle as oracle

from graphnav import InputError, NoPathError


@pytest.mark.parametrize(("seed", "stored_directed"), [(0, True), (1, True), (2, False)])
def test_every_route_can_be_travelled_and_costs_what_networkx_says(db, seed, stored_directed):
    graph = oracle.random_multigraph(seed, directed=stored_directed, costs=list(oracle.COSTS)[seed])
    network, pairs = db.load(graph, "net"), list(product(graph, repeat=2))
    for weight, directed in product(["hops", "toll"], [None, False]):
        arcs = oracle.allowed(graph, weight, directed=stored_directed and directed is None)
        options = {"weight": weight, "directed": directed}
        for engine in ("cypher", "memory"):
            oracle.assert_table(arcs, network.paths(pairs, engine=engine, **options))
        oracle.assert_costs(arcs, network.distances(graph, **options))
        oracle.assert_costs(arcs, network.distances(pairs=pairs[::5], **options))
        for source, target in pairs[::37]:
            if oracle.cheapest(arcs, source, target) is None:
                with pytest.raises(NoPathError):
                    network.path(source, target, **options)
                continue
            path = network.path(source, target, **options)
            oracle.assert_route(arcs, path.nodes, path.cost, source, target)
            for (a, b), link, against in zip(pairwise(path.nodes), path.links, path.against, strict=True):
                key = link.pop("key", 0)
                assert link == (graph[b][a] if against else graph[a][b])[key]


def test_a_users_own_shortest_path_agrees(db, cypher):
    graph = oracle.random_multigraph(3)
    table = db.load(graph, "net").paths(product(graph, repeat=2)).query("length > 0", engine="python")
    theirs = cypher(
        "MATCH (a:NavNode), (b:NavNode) WHERE a <> b MATCH p = shortestPath((a)-[:LINK*]->(b)) "
        "RETURN a.name, b.name, length(p)"
    )
    assert sorted(theirs) == sorted(table[["source", "target", "length"]].to_numpy().tolist())


@pytest.fixture
def streets(db):
    rows = [
        ("a", "b", "High St", 4),
        ("a", "b", "Lane", 3),
        ("b", "c", "Mill St", 2),
        ("c", "d", "Quay", None),
    ]
    return db.load(
        pd.DataFrame(rows, columns=["source", "target", "street", "length"]), "streets", directed=True
    )


def test_an_answer_gives_each_hops_link_and_counts_those_without_the_cost(streets):
    path = streets.path("a", "c", weight="LENGTH")
    assert (path.cost, path.weight, path.directed, path.left_out) == (5, "length", True, 1)
    assert [link["street"] for link in path.links] == ["Lane", "Mill St"]
    assert path.notes == ["Left out 1 link without the cost 'length'."]
    with pytest.raises(NoPathError, match="links that have the cost 'length'"):
        streets.path("a", "d", weight="length")


def test_a_route_that_needs_or_ignores_the_arrows_says_so(streets, caplog):
    caplog.set_level(logging.INFO, "graphnav")
    with pytest.raises(NoPathError, match=r"along the arrows.*--undirected"):
        streets.path("c", "a")
    assert streets.paths([("c", "a")])["path"].tolist() == [None]
    assert "1 pair without a path would have one with --undirected" in caplog.text
    path = streets.path("c", "a", directed=False)
    assert (str(path), "ignores the arrows" in path.notes[0]) == ("c ← b ← a", True)
    for engine in ("cypher", "memory"):
        table = streets.paths([("c", "a"), ("a", "b"), ("a", "a")], directed=False, engine=engine)
        assert table["against"].tolist() == [[True, True], [False], []]
    assert "against" not in streets.paths([("a", "b")])


def test_a_mutual_link_of_an_undirected_network_runs_both_ways(db):
    network = db.load(pd.DataFrame([("a", "b"), ("b", "a"), ("b", "c")]), "net", directed=False)
    table = network.paths([("b", "a"), ("a", "c"), ("c", "b")], directed=True, engine="cypher")
    assert table["path"].tolist() == [["b", "a"], ["a", "b", "c"], None]
    assert network.path("b", "a", directed=True).against == [False]


@pytest.mark.parametrize(
    ("edit", "weight", "message"),
    [
        ("", "lenght", "no.* property 'lenght'. The numeric ones are length;"),
        ("", "street", "not a number. The numeric ones are length;"),
        ("", "geo", "no coordinates"),
        ("SET r.length = -1", "length", "from 'b' to 'c' has the length -1"),
        ("SET r.length = true", "length", "from 'b' to 'c'.*not a number"),
    ],
)
def test_a_cost_that_cannot_be_used_is_refused(streets, cypher, edit, weight, message):
    cypher(f"MATCH ()-[r {{street: 'Mill St'}}]->() {edit} RETURN r")
    for ask in (
        lambda: streets.path("a", "a", weight=weight),
        lambda: streets.paths([("a", "b")], weight=weight),
        lambda: streets.index(weight),
    ):
        with pytest.raises(InputError, match=f"(?i){message}"):
            ask()


def test_a_kept_handle_sees_an_edited_cost(streets, cypher):
    assert streets.paths([("a", "c")], weight="length")["cost"][0] == 5
    cypher("MATCH ()-[r {street: 'High St'}]->() SET r.length = 0.5")
    assert streets.paths([("a", "c")], weight="length")["cost"][0] == 2.5


def test_geo_is_great_circle_kilometres(db):
    graph = nx.DiGraph([("equator", "pole"), ("pole", "east"), ("equator", "nowhere"), ("nowhere", "east")])
    for node, (lat, lon) in {"equator": (0, 0), "pole": (90, 0), "east": (0, 90)}.items():
        graph.nodes[node].update(lat=lat, lon=lon)
    network = db.load(graph, "globe")
    path = network.path("equator", "east", weight="geo")
    assert (path.nodes[1], path.left_out) == ("pole", 2)
    assert path.cost == pytest.approx(math.pi * 6371, rel=1e-5)
    assert network.distances(["equator"], ["east"], weight="geo")["cost"][0] == pytest.approx(path.cost)


def test_a_multigraph_comes_back_from_the_database_as_it_went_in(db):
    graph = oracle.random_multigraph(4)
    graph.add_edge("0", "1", opened=date(2020, 2, 29), lanes=[1, 2])
    graph.nodes["0"]["tags"] = ["x", "y"]
    network = db.load(graph, "net")
    back = network.to_networkx()

    def rows(multigraph):
        return sorted((a, b, repr(sorted(link.items()))) for a, b, link in multigraph.edges(data=True))

    assert (type(back), rows(back), dict(back.nodes(data=True))) == (
        type(graph),
        rows(graph),
        dict(graph.nodes(data=True)),
    )
    assert network.info().edges == len({frozenset(edge) for edge in graph.edges() if edge[0] != edge[1]})


REAL = [
    ("networks/openflights_routes.dat", {"source": 3, "target": 5}, "hops"),
    ("wikispeedia/links.tsv", {}, "hops"),
    ("networks/rome99.gr", {}, "weight"),
    ("formats/graphml/osmnx_network.graphml", {}, "length"),
    ("formats/graphml/osmnx_piedmont.graphml", {}, "length"),
    ("roads/bremen_time.gr.gz", {}, "weight"),
    ("roads/south_seattle_car.gr.gz", {}, "weight"),
    ("roads/ChicagoRegional_net.tntp.gz", {}, None),
]


@pytest.mark.parametrize(("file", "options", "weight"), REAL, ids=lambda value: str(value).rpartition("/")[2])
def test_default_routes_on_real_networks(db, data, file, options, weight):
    network = db.load(data / file, "real", **options)
    summary, graph = network.info(), network.to_networkx()
    assert summary.directed
    assert weight in (None, summary.weight or "hops")
    arcs, chance = oracle.allowed(graph, summary.weight or "hops", directed=True), random.Random(1)
    pairs = [chance.sample(list(graph), 2) for _ in range(6)]
    table = network.paths(pairs)
    oracle.assert_table(arcs, table)
    row = table.dropna().iloc[0]
    path = network.path(row["source"], row["target"])
    oracle.assert_route(arcs, path.nodes, path.cost, row["source"], row["target"])
