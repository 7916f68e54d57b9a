"""The views' links, and their queries on a real Neo4j."""

import re
from itertools import pairwise
from urllib.parse import parse_qs, unquote_plus, urlsplit

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from neo4j.graph import Node

import graphnav
from graphnav import InputError, NotFoundError, NotLearnedError
from graphnav.cli import app
from graphnav.core.words import decimal
from graphnav.store.connection import Connection
from graphnav.views.browsing import VIEWS
from graphnav.views.links import find_browser
from graphnav.views.queries import literal


@pytest.fixture(autouse=True)
def no_managed_server(monkeypatch, tmp_path):
    monkeypatch.setenv("GRAPHNAV_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GRAPHNAV_BROWSER_URL", raising=False)


@pytest.fixture
def table(driver):
    """Run a view's link as Browser reads it, and give its rows."""

    def follow(view):
        [query] = re.findall(r"[?&]arg=([^&#]*)", unquote_plus(view.url))
        assert len(view.url) < 8_000  # Web servers refuse much longer ones.
        return [dict(record) for record in driver.execute_query(query, routing_="r").records]

    return follow


@pytest.fixture
def draw(table, cypher):
    """Run a view's link, and give its rows and its drawing: a DiGraph with `labels`, `kind` and `caption`."""
    if not cypher("SHOW USER DEFINED FUNCTIONS"):
        pytest.skip("this server has no APOC")

    def follow(view):
        rows, drawing = table(view), nx.DiGraph()
        rows[-1]["arrow"], *parts = rows[-1]["arrow"]
        assert all(isinstance(cell, str | int) for row in rows for cell in row.values())
        for part in parts:
            if isinstance(part, Node):
                assert part["name"] not in drawing
                drawing.add_node(part["name"], labels=set(part.labels))
            else:
                ends = [node["name"] for node in part.nodes]
                assert not drawing.has_edge(*ends)
                drawing.add_edge(*ends, kind=part.type, caption=part["caption"])
        return rows, drawing

    return follow


@pytest.fixture(params=["undirected", "directed", "directed, learned undirected", "mutual, learned directed"])
def town(db, request, town_graph):
    network = db.load(town_graph, "town", directed=request.param.startswith("directed"))
    directed = {"directed, learned undirected": False, "mutual, learned directed": True}.get(request.param)
    network.learn(pairs=3_000, hotspots=5, directed=directed, engine="memory")
    return network


def printed(arcs):
    """Rows of `rewards` as the command line prints them."""
    return [(arc.source, arc.target, decimal(arc.reward), decimal(arc.share)) for arc in arcs.itertuples()]


def listed(rows):
    return [(row["source"], row["target"], row["reward"], row["share"]) for row in rows]


def arrows(drawing):
    return set(drawing.edges(data="caption"))


def labelled(drawing, label):
    return {node for node, labels in drawing.nodes(data="labels") if label in labels}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([*"\\'\"`u&#;$\n", "0027", "005c"]) | st.characters(codec="utf-8")).map("".join)
)
@example("\\u0027 + 1 //")
@example("\\\\u005c'\\")
def test_any_text_is_a_literal_of_itself(cypher, text):
    assert cypher(f"RETURN {literal(text)}") == [[text]]
    assert not set(literal(text)) & set('&#;$<>"`\n')


def test_arrows_and_numbers_are_those_of_the_rewards_table(town, draw):
    every = printed(town.rewards())
    best = {(source, target) for source, (_, target, *_) in {arc[0]: arc for arc in every[::-1]}.items()}
    hotspots = list(town.hotspots()["name"])
    for view, expected in [
        (town.browse("rewards", top=25), every[:25]),
        *((town.browse("node", node), printed(town.rewards(node, 8))) for node in ("0", "1", "7")),
        (town.browse("hotspots", top=3), None),
    ]:
        rows, drawing = draw(view)
        assert listed(rows) == expected or (expected is None and set(listed(rows)) <= set(every))
        assert arrows(drawing) == {arc[:3] for arc in listed(rows)}
        assert {(a, b) for a, b, kind in drawing.edges(data="kind") if kind == "BEST_EXIT"} == best & set(
            drawing.edges
        )
        assert labelled(drawing, "Hotspot") == set(hotspots) & set(drawing)
    assert labelled(drawing, "Top") == set(hotspots[:3])
    assert {arc for arc in best if arc[0] in hotspots[:3]} <= set(drawing.edges)
    assert nx.has_path(drawing, hotspots[1], hotspots[0])


@pytest.mark.parametrize("reward", [1 / 80, 1 / 16, 1 / 160, 0.2625, 1234.5675, 0.00031, 0.0])
def test_ties_are_rounded_as_the_command_line_rounds_them(db, cypher, draw, reward):
    network = db.load(nx.path_graph(2), "pair")
    network.learn(pairs=1)
    cypher("MATCH ()-[link:LINK]->() SET link.reward_forward = $reward", reward=reward)
    assert arrows(draw(network.browse("node", 0))[1]) == {("0", "1", decimal(reward))}


def test_a_route_carries_what_explain_gives(town, draw):
    kinds = set()
    for source, target in [(3, 17), (20, 9), (12, 25)]:
        why = town.explain(source, target, "greedy")
        rows, drawing = draw(town.browse("route", source, target))
        assert [(row["source"], row["target"]) for row in rows] == list(pairwise(why.path.nodes))
        assert arrows(drawing) == {(hop.source, hop.target, decimal(hop.reward)) for hop in why.hops}
        assert [row["arrow"] for row in rows] == [
            "AGAINST" if hop.against else hop.phase.upper() for hop in why.hops
        ]
        assert (labelled(drawing, "Start"), labelled(drawing, "End")) == ({str(source)}, {str(target)})
        assert town.browse(why.path) == town.browse(why) == town.browse("route", source, target)
        kinds |= {row["arrow"] for row in rows}
    assert {"CLIMB", "DESCENT"} <= kinds


def test_a_route_needs_no_learning_and_carries_its_costs(db, draw):
    streets = nx.MultiDiGraph(
        [("a", "b", {"m": 9}), ("a", "b", {"m": 2.5}), ("b", "c", {"m": 1}), ("c", "a", {"m": 3})]
    )
    network = db.load(streets, "streets")
    rows, drawing = draw(network.browse("route", "a", "c", weight="m"))
    assert arrows(drawing) == {("a", "b", "2.500"), ("b", "c", "1")}
    assert rows[0] == {"source": "a", "target": "b", "cost": "2.500", "arrow": "HOP"}
    assert draw(network.browse("route", "a", "c", directed=False))[0] == [
        {"source": "a", "target": "c", "arrow": "AGAINST"}
    ]


def test_a_long_route_has_one_arrow_for_its_middle(db, draw):
    drawing = draw(db.load(nx.path_graph(101), "line").browse("route", 0, 100))[1]
    assert nx.shortest_path(drawing, "0", "100") == [str(node) for node in (*range(11), *range(90, 101))]
    assert drawing["10"]["90"] == {"kind": "GAP", "caption": "80 hops"}


def test_a_path_from_an_earlier_learning_is_drawn_without_phases(db, draw):
    network = db.load(nx.karate_club_graph(), "club")
    network.learn(pairs=300, seed=1)
    paths = [network.path(*ends, "greedy") for ends in [(16, 26), (11, 29), (24, 21)]]
    network.learn(pairs=30, seed=5)
    path = next(
        path for path in paths if network.path(path.source, path.target, "greedy").nodes != path.nodes
    )
    rows, drawing = draw(network.browse(path))
    assert [(row["source"], row["target"], row["arrow"]) for row in rows] == [
        (*hop, "HOP") for hop in pairwise(path.nodes)
    ]
    assert arrows(drawing) <= {arc[:3] for arc in printed(network.rewards())}
    with pytest.raises(InputError, match="Ask for the path again"):
        db.load(nx.path_graph(3), "club", replace=True).browse(path)


def test_a_saved_link_draws_the_same_nodes_after_a_reload(db, draw, table):
    network = db.load(nx.cycle_graph("abcdefg"), "ring")
    network.learn(pairs=100)
    node, ball, route = (
        network.browse("node", "a"),
        network.browse("ball", "a"),
        network.browse("route", "a", "d"),
    )
    gone = network.browse("node", "g")
    network = db.load(nx.Graph(["fe", "ed", "ce", "cb", "ba", "af"]), "ring", replace=True)
    assert arrows(draw(node)[1]) == {("a", "b", ""), ("a", "f", "")}
    network.learn(pairs=100)
    assert listed(draw(node)[0]) == printed(network.rewards("a"))
    assert labelled(draw(ball)[1], "Centre") == {"a"}
    assert arrows(draw(route)[1]) == {("a", "b", ""), ("b", "c", "")}
    assert table(gone) == []


@pytest.mark.parametrize("radius", [0, 1, 2, 10**9])
def test_a_ball_tells_its_centre_inside_and_cut_apart(db, draw, town_graph, radius):
    graph = nx.Graph(town_graph)
    inside = nx.single_source_shortest_path_length(graph, "7", radius)
    leaving = {node: len(set(graph[node]) - set(inside)) for node in inside}
    view = db.load(town_graph, "unlearned").browse("ball", 7, radius=radius)
    rows, drawing = draw(view)
    assert f"has {sum(leaving.values())}." in view.description
    assert labelled(drawing, "Centre") == {"7"}
    assert labelled(drawing, "Inside") == set(drawing) & set(inside) - {"7"}
    assert labelled(drawing, "Outside") == set(drawing) - set(inside)
    assert max(leaving.get(node, 0) for node in drawing) == max(leaving.values())
    assert len(rows) == drawing.size() > 0
    for row in rows:
        source, target = row["source"], row["target"]
        assert graph.has_edge(source, target)
        assert row["target_distance"] == inside[source] + 1 == nx.shortest_path_length(graph, "7", target)
        assert (row["arrow"] == "CUT") == (target not in inside)
        assert drawing[source][target]["caption"].partition(" of ")[2] == (
            "" if target in inside else str(leaving[source])
        )


@pytest.mark.parametrize(("model", "links"), [("a", 2), ("b", 1)])
def test_growth_tells_leaders_from_newcomers(db, draw, model, links):
    network = db.grow(
        "grown", nodes=60, radius=1, choice="proportional", model=model, shell="sphere", links=links
    )
    graph, (rows, drawing) = network.to_networkx(), draw(network.browse("growth", top=10))
    joined = [row for row in rows if row["arrow"] != "PICKED"]
    assert [row["step"] for row in joined] == [1 + link // links for link in range(10)]
    for row in joined:
        assert graph.has_edge(row["newcomer"], row["target"])
        assert (
            drawing[row["newcomer"]][row["target"]]["caption"]
            == f"step {graph.nodes[row['newcomer']]['step']}"
        )
    leaders = {row["target"] if model == "a" else graph.nodes[row["newcomer"]]["leader"] for row in joined}
    assert labelled(drawing, "Leader") == leaders
    assert labelled(drawing, "Newcomer") == {node for node in drawing if "step" in graph.nodes[node]}


@pytest.mark.parametrize("graph", [nx.path_graph(900), nx.star_graph(899)], ids=["path", "star"])
def test_the_largest_of_each_view_fits_in_browser(db, draw, graph):
    network = db.load(graph, "big")
    network.learn(pairs=1000, hotspots=60, engine="memory")
    views = [network.browse(view, top=VIEWS[view].most) for view in ("hotspots", "rewards")]
    views += [network.browse("node", 0, top=VIEWS["node"].most), network.browse("route", 1, 899)]
    views += [network.browse("ball", 450, radius=k, top=VIEWS["ball"].most) for k in (1, 400)]
    assert all(1 < len(draw(view)[1]) < 300 for view in views)


def test_a_lone_node_is_still_drawn(db, draw):
    network = db.load(nx.disjoint_union(nx.path_graph(3), nx.empty_graph(1)), "lonely")
    network.learn(engine="memory")
    for words in (["node", 3], ["ball", 3], ["route", 3, 3]):
        assert list(draw(network.browse(*words))[1]) == ["3"]


def test_show_labels_nodes_as_the_command_line_does(db, draw):
    graph = nx.star_graph(["CBR", "SYD", "MEL", "XXX"])
    nx.set_node_attributes(graph, {"CBR": "Canberra", "SYD": "Sydney", "MEL": "MEL"}, "the city")
    network = db.load(graph, "flights")
    expected = set(network.labels(graph, "the city").values())
    assert set(draw(network.browse("ball", "CBR", show="The City"))[1]) == expected
    assert set(draw(network.browse("ball", "Canberra", by="the city"))[1]) == expected


def test_awkward_names_stay_text(db, draw, awkward_graph, awkward_name):
    network = db.load(awkward_graph, awkward_name)
    network.learn(engine="memory")
    for name in awkward_graph:
        view = network.browse("node", name, top=20)
        assert set(draw(view)[1][name]) == set(awkward_graph[name])
        assert re.findall(r"<(\w+)", view._repr_html_()) == ["p", "a"]
    for words in (["ball", name], ["route", name, "back`tick"]):
        assert set(draw(network.browse(*words))[1]) <= set(awkward_graph)


def test_a_server_that_lacks_a_function_gives_the_table(db, novel, table, monkeypatch):
    monkeypatch.setattr("graphnav.views.browsing.DRAWING_FUNCTIONS", ("apoc.absent",))
    db.grow("grown", nodes=20, radius=1)
    views = [
        novel.browse(*words) for words in (["rewards"], ["hotspots"], ["node", "Cosette"], ["ball", "Myriel"])
    ]
    views += [novel.browse("route", "Napoleon", "Gavroche"), db["grown"].browse("growth")]
    for view in views:
        assert "apoc" not in view.query
        assert "APOC" in view.instructions
        cells = [cell for row in table(view) for cell in row.values()]
        assert cells
        assert all(isinstance(cell, str | int | float) for cell in cells)
    rows = [(a, b, decimal(reward), decimal(share)) for a, b, reward, share in listed(table(views[0]))]
    assert rows == printed(novel.rewards(top=10))


def test_bad_requests_name_their_cause(db):
    network = db.load(nx.path_graph(3), "plain")
    for words, options, error, cause in [
        (["hotspots"], {}, NotLearnedError, "graphnav learn plain"),
        (["node", 0], {}, NotLearnedError, "graphnav learn plain"),
        (["growth"], {}, InputError, "was not grown"),
        (["sights"], {}, InputError, "Choose from hotspots"),
        (["route", 0], {}, InputError, "takes SOURCE and TARGET"),
        (["ball", 7], {}, NotFoundError, "no node '7'"),
        (["ball", 0], {"radius": -1}, InputError, "0 or more"),
        (["ball", 0], {"top": 0}, InputError, "1 or more"),
        (["rewards"], {"top": 1000}, InputError, "at most 140"),
        (["rewards"], {"radius": 2}, InputError, "takes no --radius"),
        (["ball", 0], {"directed": False}, InputError, "takes no --undirected"),
        (["ball", 0], {"show": "city"}, InputError, "has a property 'city'"),
        (["style"], {"browser_url": "javascript:alert(1)"}, InputError, "looks like http"),
        (["style"], {"browser_url": "http://neo4j:secret@localhost/"}, InputError, "no password"),
    ]:
        with pytest.raises(error, match=cause):
            network.browse(*words, **options)


@pytest.mark.parametrize(
    ("address", "browser", "dbms"),
    [
        ("bolt://db.example:7687", "http://db.example:7474/browser/", "bolt://db.example:7687"),
        ("neo4j+ssc://db.example?policy=eu", "https://db.example:7473/browser/", "neo4j+s://db.example"),
        ("bolt://[::1]:1", "http://[::1]:7474/browser/", "bolt://[::1]:1"),
    ],
)
def test_another_servers_browser_is_on_its_usual_port(address, browser, dbms):
    link = find_browser(Connection(None, "social", address, owned=False)).link("RETURN 1")
    assert link.startswith(f"{browser}?")
    assert parse_qs(urlsplit(link).query) == {
        "dbms": [dbms],
        "db": ["social"],
        "cmd": ["edit"],
        "arg": ["RETURN 1"],
    }


def test_a_callers_driver_needs_the_browsers_address(db, driver):
    db.load(nx.path_graph(3), "plain")
    network = graphnav.connect(driver)["plain"]
    with pytest.raises(InputError, match="browser_url"):
        network.browse("ball", 0)
    assert network.browse("ball", 0, browser_url="http://db.example/").url.startswith(
        "http://db.example/?cmd="
    )


def test_commands_print_a_link_and_no_password(cli, novel, server):
    output = cli("browse novel route Napoleon Gavroche").stdout
    link = cli.json("path novel Napoleon Gavroche --strategy greedy --explain")["browser"]
    assert link in output.splitlines()
    assert "Sign in" in output
    assert server.password not in unquote_plus(output)
    assert "NavHotspot" in cli("browser-style").stdout


def test_the_link_is_opened_only_on_a_desktop(cli, novel, monkeypatch):
    def opened(*words, terminal=True, **variables):
        links = []
        with monkeypatch.context() as patch:
            patch.setattr(
                "os.environ",
                cli.environment | {"DISPLAY": ":0", "WAYLAND_DISPLAY": "", "SSH_CONNECTION": ""} | variables,
            )
            patch.setattr("sys.platform", "linux")
            patch.setattr("sys.stdout.isatty", lambda: terminal)
            patch.setattr("webbrowser.open", links.append)
            app(["browse", "novel", *words], standalone_mode=False)
        return links

    assert [link.partition("arg=")[2] for link in opened()] == [novel.browse().url.partition("arg=")[2]]
    assert opened("--no-open") == opened("--json") == opened(terminal=False) == []
    assert opened(DISPLAY="") == opened(SSH_CONNECTION="from afar") == []
