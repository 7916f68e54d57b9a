"""Filters, places with several nodes, alternatives, reach, and finding links."""

from datetime import UTC, date, datetime
from itertools import islice, product

import networkx as nx
import pytest
import route_oracle as oracle

from graphnav import InputError, NoPathError, NotFoundError
from graphnav.navigation.filters import Filter

FILTERS = [
    ({}, lambda link: True, lambda node, values: False),
    ({"where": "line!=a"}, lambda link: link["line"] != "a", lambda node, values: False),
    (
        {"where": ["toll<=2", "line>a"], "avoid": ["3"]},
        lambda link: link.get("toll", 9) <= 2 and link["line"] > "a",
        lambda node, values: node == "3",
    ),
    (
        {"where_node": ["zone=x"], "avoid": 5},
        lambda link: True,
        lambda node, values: values["zone"] != "x" or node == "5",
    ),
]


@pytest.mark.parametrize(
    ("seed", "weight", "directed"), [(0, "toll", True), (1, "hops", True), (2, "toll", False)]
)
def test_each_question_agrees_with_networkx_under_filters(db, seed, weight, directed):
    graph = oracle.random_multigraph(seed, directed=directed)
    network = db.load(graph, "net")
    for filters, keep, is_blocked in FILTERS:
        options = filters | {"weight": weight}
        arcs = oracle.allowed(graph, weight, directed=directed, keep=keep)
        blocked = {node for node, values in graph.nodes(data=True) if is_blocked(node, values)}
        table = network.paths(product(graph, repeat=2), **options)
        oracle.assert_table(arcs, table, blocked)
        oracle.assert_costs(arcs, network.distances(graph, graph, **options), blocked)

        for start in ("0", "3"):
            reach = network.within(start, 2, **options)
            open_arcs = nx.restricted_view(arcs, blocked - {start}, [])
            assert dict(reach.to_numpy()) == nx.single_source_dijkstra_path_length(
                open_arcs, start, 2, "cost"
            )
            assert reach["name"][0] == start and reach["cost"].is_monotonic_increasing

        for row in table.query("length > 0", engine="python").iloc[::25].itertuples():
            path = network.path(row.source, row.target, alternatives=6, **options)
            open_arcs = nx.restricted_view(arcs, blocked - {row.source, row.target}, [])
            best = islice(nx.shortest_simple_paths(open_arcs, row.source, row.target, "cost"), 6)
            assert [each.cost for each in path.alternatives] == [
                nx.path_weight(arcs, nodes, "cost") for nodes in best
            ]
            assert path.alternatives[0].nodes == path.nodes
            assert len({tuple(each.nodes) for each in path.alternatives}) == len(path.alternatives)
            for each in path.alternatives:
                assert nx.is_simple_path(open_arcs, each.nodes)
                assert all(map(keep, each.links))


@pytest.mark.parametrize(
    ("condition", "passing", "failing"),
    [
        ("n>9", [10, 9.5], [9, None, "10"]),
        ("n = 007", [7, 7.0, "007"], ["7", None]),
        ("n=9007199254740993", [2**53 + 1], [2**53]),
        ("open=TRUE", [True], [False, 1, None]),
        ("tags=x", [["y", "x"]], [["y"], [], None]),
        ("tags!=x", [["y"], None, "X"], [["y", "x"], "x"]),
        (
            "day>=2020-02-01",
            [date(2020, 2, 1), datetime(2020, 2, 1, 5, tzinfo=UTC)],
            [datetime(2020, 1, 31, 23)],
        ),
        ("note=a>=b' OR 1=1", ["a>=b' OR 1=1"], ["a"]),
    ],
)
def test_a_value_is_compared_in_the_propertys_type(condition, passing, failing):
    parsed = Filter.parse(condition, str)
    assert [parsed.passes(value) for value in passing + failing] == [True] * len(passing) + [False] * len(
        failing
    )


@pytest.fixture
def flights(db):
    graph = nx.MultiDiGraph()
    places = {
        "LHR": "London UK",
        "LGW": "London UK",
        "YXU": "London Canada",
        "JFK": "York US",
        "EWR": "York US",
    }
    graph.add_nodes_from(
        (code, dict(zip(("city", "country"), place.split(), strict=True))) for code, place in places.items()
    )
    for a, b, airline, km in [
        ("LHR", "JFK", "BA", 55),
        ("LHR", "JFK", "Virgin", 56),
        ("LGW", "EWR", "BA", 57),
        ("YXU", "EWR", "AC", 7),
    ]:
        graph.add_edge(a, b, airline=airline, km=km)
    return db.load(graph, "flights", weight="km")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"where": "airlin=BA"}, InputError, "Did you mean 'airline'"),
        ({"where_node": "contry=UK"}, InputError, "Did you mean 'country'"),
        ({"where": "airline"}, InputError, "not a filter"),
        ({"where": "km<far"}, InputError, "'km<far' does not fit"),
        ({"avoid": "LWG"}, NotFoundError, "no node 'LWG'"),
        ({"where": "airline=AC"}, NoPathError, "passes the filters"),
        ({"alternatives": 0}, InputError, "1 or more"),
        ({"strategy": "two-way", "avoid": "LGW"}, InputError, "cannot honour"),
        ({"strategy": "degree", "alternatives": 2}, InputError, "cannot honour"),
    ],
)
def test_bad_questions_are_refused(flights, options, error, message):
    with pytest.raises(error, match=message):
        flights.path("LHR", "JFK", **options)


def test_any_takes_the_best_of_all_matches_and_says_which(flights):
    path = flights.path("london", "York", by="city", any=True, alternatives=9)
    assert [(each.nodes, each.cost) for each in path.alternatives] == [
        (["YXU", "EWR"], 7),
        (["LHR", "JFK"], 55),
        (["LGW", "EWR"], 57),
    ]
    assert "YXU: Canada" in path.ends[0]
    assert flights.path("London", "York", by="city", any=True, where="airline=Virgin").cost == 56


def test_a_batch_names_nodes_by_a_property(flights):
    table = flights.paths([("canada", "EWR"), ("UK", "EWR"), ("Peru", "EWR")], by="country")
    assert table[["source", "cost"]].fillna(0).to_numpy().tolist() == [["YXU", 7], ["UK", 0], ["Peru", 0]]
    assert "LHR, LGW" in table["error"][1] and "No node has the country" in table["error"][2]


def test_distances_keep_their_order_and_read_files(flights, tmp_path):
    (tmp_path / "from.txt").write_text("YXU\n\nLHR\nnowhere\n")
    (tmp_path / "pairs.csv").write_text("source,target\nLHR,JFK\n")
    table = flights.distances(tmp_path / "from.txt", ["JFK", "EWR"])
    assert table[["source", "target"]].to_numpy().tolist() == list(
        map(list, product(["YXU", "LHR", "nowhere"], ["JFK", "EWR"]))
    )
    assert table["cost"].fillna(-1).tolist() == [-1, 7, 55, -1, -1, -1]
    assert table["error"].notna().tolist() == [False] * 4 + [True] * 2
    assert flights.distances(tmp_path / "pairs.csv").to_numpy().tolist() == [["LHR", "JFK", 55]]
    assert flights.distances([], ["JFK"]).empty


def test_find_searches_links_too(flights):
    found = flights.find("virg")
    assert found[["name", "link_target", "link_airline"]].to_numpy().tolist() == [["LHR", "JFK", "Virgin"]]
    assert flights.find("57", by="km")["name"].tolist() == ["LGW"]
    with pytest.raises(InputError, match="Did you mean 'airline'"):
        flights.find("BA", by="airlines")


def test_the_commands(cli, flights):
    shown = cli("path flights London York --by city --any --where airline!=AC --alternatives 2").stdout
    assert "1 hop by shortest, total km 55." in shown and "Alternative 2: 1 hop, total km 57." in shown
    answer = cli.json("path flights LHR JFK --alternatives 2")
    assert (
        answer.items()
        >= {"cost": 55, "weight": "km", "directed": True, "links": [{"airline": "BA", "km": 55}]}.items()
    )
    assert answer["alternatives"] == [{"path": ["LHR", "JFK"], "length": 1, "cost": 55}]
    rows = cli.json("paths flights -", input="LHR JFK\nLHX JFK\nJFK LHR\n", status=1)
    assert [(row["cost"], bool(row["error"])) for row in rows] == [(55, False), (None, True), (None, False)]
    assert cli.json("distances flights -", input="LHR\nJFK\n")[1:3] == [
        {"source": "LHR", "target": "JFK", "cost": 55},
        {"source": "JFK", "target": "LHR", "cost": None},
    ]
    assert cli.json("within flights YXU --cost 7") == [{"name": "YXU", "cost": 0}, {"name": "EWR", "cost": 7}]
