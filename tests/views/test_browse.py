"""The views' links, and their queries on a real Neo4j."""

import re
from urllib.parse import parse_qs, unquote_plus, urlsplit

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from neo4j.graph import Node, Path, Relationship

import graphnav
from graphnav import InputError, NotFoundError, NotLearnedError
from graphnav.cli import app
from graphnav.store.connection import Connection
from graphnav.views.browsing import VIEWS
from graphnav.views.links import find_browser, literal


@pytest.fixture(autouse=True)
def no_managed_server(monkeypatch, tmp_path):
    monkeypatch.setenv("GRAPHNAV_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("GRAPHNAV_BROWSER_URL", raising=False)


@pytest.fixture
def run(cypher):
    """Run a view's link as Browser reads it. Gives the table's rows, and the drawing as a NetworkX graph."""

    def add(graph, item):
        if isinstance(item, Node):
            graph.add_node(item["name"])
        elif isinstance(item, Relationship):
            graph.add_edge(*(node["name"] for node in item.nodes))
        elif isinstance(item, Path | list):
            for part in item:
                add(graph, part)

    def follow(view):
        [query] = re.findall(r"[?&]arg=([^&#]*)", unquote_plus(view.url))
        *rows, last = cypher(query)
        add(drawing := nx.Graph(), last[-1])
        assert None not in drawing
        return [row[:-1] for row in rows], drawing

    return follow


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from([*"\\'\"`u&#;$\n", "0027", "005c"]) | st.characters(codec="utf-8")).map("".join)
)
@example("\\u0027 + 1 //")
@example("\\\\u005c'\\")
def test_any_text_is_a_literal_of_itself(cypher, text):
    assert cypher(f"RETURN {literal(text)}") == [[text]]
    assert not set(literal(text)) & set('&#;$<>"`\n')


def test_hotspots_are_joined_by_shortest_paths(novel, run):
    rows, drawing = run(novel.browse())
    graph, hotspots = nx.les_miserables_graph(), novel.hotspots(10)
    assert [row[:3] for row in rows] == hotspots[["rank", "name", "flag"]].to_numpy().tolist()
    for rank, name, _, joined_to, hops in rows[1:]:
        distances = [nx.shortest_path_length(graph, name, row[1]) for row in rows[: rank - 1]]
        assert hops == min(distances) == nx.shortest_path_length(drawing, name, joined_to)


def test_rewards_and_shares_are_those_of_the_rewards_table(novel, run):
    def table(arcs, *columns):
        rounded = arcs.assign(reward=arcs["reward"].round(2), share=(100 * arcs["share"]).round(1))
        return rounded[[*columns, "reward", "share"]].to_numpy().tolist()

    rows, drawing = run(novel.browse("rewards", top=12))
    assert rows == table(novel.rewards(top=12), "source", "target")
    assert all(drawing.has_edge(*row[:2]) for row in rows)

    rows, drawing = run(novel.browse("node", "Cosette", top=5))
    assert [row[:3] for row in rows] == table(novel.rewards("Cosette", 5), "target")
    assert drawing.degree["Cosette"] == drawing.size() == 5

    path = novel.path("Napoleon", "Gavroche")
    rows, drawing = run(novel.browse("route", "Napoleon", "Gavroche"))
    assert [row[0] for row in rows] + [rows[-1][1]] == path.nodes == list(drawing)
    assert all(row[:4] in table(novel.rewards(row[0]), "source", "target") for row in rows)
    assert novel.browse(path) == novel.browse("route", "Napoleon", "Gavroche")


@pytest.mark.parametrize("radius", [0, 1, 2, 10**9])
def test_a_ball_shows_the_nodes_with_most_of_its_cut(db, run, radius):
    graph = nx.les_miserables_graph()
    inside = nx.single_source_shortest_path_length(graph, "Myriel", radius)
    leaving = {node: len(set(graph[node]) - set(inside)) for node in inside}
    view = db.load(graph, "unlearned").browse("ball", "Myriel", radius=radius)
    rows, drawing = run(view)
    assert f"cut {sum(leaving.values())}." in view.description
    assert [row[2] for row in rows] == sorted(leaving.values(), reverse=True)[: len(rows)] != []
    for node, distance, links in rows:
        assert distance == inside[node] == nx.shortest_path_length(drawing, "Myriel", node)
        assert len(set(drawing[node]) - set(inside)) == min(links, 3) == min(leaving[node], 3)


def test_growth_shows_the_first_links(db, run):
    network = db.grow("grown", nodes=200, radius=1, choice="proportional", links=2, engine="memory")
    rows, drawing = run(network.browse("growth", top=10))
    assert [row[0] for row in rows] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
    assert all(drawing.has_edge(row[1], row[3]) for row in rows)
    assert all(network.to_networkx().has_edge(*edge) for edge in drawing.edges)


@pytest.mark.parametrize(
    "graph", [nx.path_graph(900), nx.star_graph(899), nx.balanced_tree(3, 6)], ids=["path", "star", "tree"]
)
def test_the_largest_of_each_view_fits_in_browser(db, run, graph):
    network = db.load(graph, "big")
    network.learn(pairs=1000, hotspots=60, engine="memory")
    views = [network.browse(view, top=VIEWS[view].most) for view in ("hotspots", "rewards")]
    views += [network.browse("node", 0, top=VIEWS["node"].most), network.browse("route", 1, 899)]
    views += [network.browse("ball", 450, radius=k, top=VIEWS["ball"].most) for k in (2, 7, 400)]
    assert all(1 < len(run(view)[1]) < 300 for view in views)


def test_a_lone_node_is_still_drawn(db, run):
    network = db.load(nx.disjoint_union(nx.path_graph(3), nx.empty_graph(1)), "lonely")
    network.learn(engine="memory")
    for words in (["node", 3], ["ball", 3], ["route", 3, 3]):
        assert list(run(network.browse(*words))[1]) == ["3"]


def test_awkward_names_stay_text(db, run, awkward_graph, awkward_name):
    network = db.load(awkward_graph, awkward_name)
    network.learn(engine="memory")
    for name in awkward_graph:
        view = network.browse("node", name, top=20)
        assert set(run(view)[1][name]) == set(awkward_graph[name])
        assert re.findall(r"<(\w+)", view._repr_html_()) == ["p", "a"]
    for words in (["hotspots"], ["rewards"], ["ball", name], ["route", name, "back`tick"]):
        assert set(run(network.browse(*words))[1]) & set(awkward_graph)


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
    printed = cli("browse novel route Napoleon Gavroche").stdout
    link = cli.json("path novel Napoleon Gavroche --explain")["browser"]
    assert link in printed.splitlines()
    assert "Sign in" in printed
    assert server.password not in unquote_plus(printed)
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
