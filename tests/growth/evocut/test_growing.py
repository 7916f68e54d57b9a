"""`grow` on a real Neo4j."""

from itertools import pairwise

import evocut_oracle as oracle
import networkx as nx
import pytest
from evocut_oracle import VARIANTS, variant_id

from graphnav import ConflictError, InputError, NotFoundError, NotLearnedError
from graphnav.growth.evocut import GrowthRule, grow_graph

ENGINES = ["cypher", "memory"]


@pytest.fixture
def stored(cypher):
    """Everything that Neo4j holds of a network, but for its name and version."""

    def read(name):
        nodes = "MATCH (n:NavNode {network: $name}) RETURN n {.*, network: null}, labels(n) ORDER BY n.index"
        links = """MATCH (a:NavNode {network: $name})-[link:LINK]->(b)
                   RETURN a.index, b.index, properties(link) ORDER BY a.index, b.index, link.cost"""
        entry = "MATCH (entry:NavNetwork {name: $name}) RETURN entry {.*, name: null, version: null}"
        return [cypher(query, name=name) for query in (nodes, links, entry)]

    return read


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_cypher_follows_the_pseudocode_and_equals_memory(db, stored, variant):
    for radius in range(6):
        seed = 6 * VARIANTS.index(variant) + radius
        start = nx.empty_graph(len(shape := oracle.random_start(seed)))
        start.add_edges_from(shape.edges)
        db.load(oracle.with_repeats(start, seed) if radius % 2 else start, name=f"start {radius}")
        nodes, options = len(start) + 12, variant | {"radius": radius, "seed": seed}
        db.grow(f"grown {radius}", nodes=nodes, start=f"start {radius}", engine="cypher", **options)

        rows, links, [[entry]] = stored(f"grown {radius}")
        graph = nx.empty_graph(nodes)
        graph.add_edges_from((source, target) for source, target, _ in links if source != target)
        assert [node["power"] for node, _ in rows] == oracle.powers(graph, radius)
        in_memory = grow_graph(oracle.as_graph(start), nodes, GrowthRule(**options))
        assert oracle.edge_set(graph.edges) == oracle.edges_of(in_memory)
        assert tuple(entry["notes"]) == in_memory.notes
        if variant["choice"] == "max":
            expected, leaders, _ = oracle.grow(start, nodes, GrowthRule(**options))
            assert oracle.edge_set(graph.edges) == oracle.edge_set(expected.edges)
            assert [node["leader"] for node, _ in rows[len(start) :]] == list(map(str, leaders))


@pytest.mark.parametrize("choice", ["max", "proportional"])
def test_both_engines_store_the_same_and_leave_the_start_alone(db, stored, choice):
    start = nx.DiGraph([("7", "it's"), ("it's", "9"), ("9", "it's"), ("x", "y"), ("y", "z")])
    start.nodes["x"]["age"], start.edges["x", "y"]["weight"] = 3, 0.5
    db.load(start, name="start").learn(seed=1)
    before = stored("start")
    for engine in ENGINES:
        db.grow(engine, nodes=40, start="start", model="b", radius=1, links=2, choice=choice, engine=engine)
    assert stored("cypher") == stored("memory")
    assert stored("start") == before
    nodes, links, _ = stored("cypher")
    assert [node["name"] for node, _ in nodes[5:8]] == ["z", "10", "11"]
    assert [node.get("step") for node, _ in nodes[5:8]] == [None, 1, 2]
    assert nodes[3][0]["age"] == 3
    assert not any("flag" in node or labels != ["NavNode"] for node, labels in nodes)
    assert not any("reward" in properties for _, _, properties in links)
    assert db["cypher"].info().directed
    ends = [(source, target) for source, target, _ in links]
    assert {pair for pair in ends if max(pair) < 6} == {(0, 1), (1, 2), (2, 1), (3, 4), (4, 5)}
    assert all(ends.count(pair[::-1]) == 1 for pair in ends if max(pair) >= 6)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("choice", ["max", "proportional"])
def test_extending_gives_one_longer_run_and_voids_learning(db, stored, engine, choice):
    options = {"model": "b", "shell": "sphere", "radius": 2, "choice": choice, "seed": 5}
    db.grow("whole", nodes=60, **options)
    network = db.grow("resumed", nodes=25, engine=engine, **options)
    network.learn(seed=1)
    network.power(1)
    db.grow("resumed", nodes=60, extend=True, radius=2, engine=engine)
    assert stored("resumed")[:2] == stored("whole")[:2]
    summary = network.info()
    assert (summary.learning, summary.power_radius, summary.growth) == (None, 2, options | {"links": 1})
    assert "learning void" in summary.notes[-1]
    with pytest.raises(NotLearnedError):
        network.path(0, 59, "greedy")


def test_extending_keeps_what_users_added(db, cypher, stored):
    db.load(oracle.with_repeats(nx.disjoint_union_all(nx.path_graph(3) for _ in range(9)), 1), name="start")
    options = {"start": "start", "radius": 0, "links": 2, "choice": "proportional"}
    db.grow("whole", nodes=60, **options)
    network = db.grow("evo", nodes=29, **options)
    pieces = network.info().components
    cypher("""MATCH (node:NavNode {network: 'evo', index: 28})-[link:LINK]->() WITH node, link LIMIT 1
              SET node:Customer, node.at = point({x: 1, y: 2}), link.since = 1999
              CREATE (node)-[:OWNS]->(:Car)""")
    db.grow("evo", nodes=60, extend=True)
    assert cypher("""MATCH (:Car)<-[:OWNS]-(node:Customer)-[link:LINK {since: 1999}]->()
                     WITH node, link, node.at.y AS y REMOVE node:Customer, node.at, link.since
                     RETURN node.index, y""") == [[28, 2]]
    assert stored("evo")[:2] == stored("whole")[:2]
    assert network.info().components == db["whole"].info().components < pieces
    assert network.ball(59, 1, engine="memory") == db["whole"].ball(59, 1)


def test_extending_a_directed_network_removes_its_learning_and_outdates_its_index(db, stored):
    db.load(nx.cycle_graph(8, nx.DiGraph), name="ring")
    db.grow("whole", nodes=20, start="ring", radius=1, links=2)
    network = db.grow("evo", nodes=8, start="ring", radius=1, links=2)
    assert network.learn(seed=1).directed
    network.index()
    db.grow("evo", nodes=20, extend=True)
    assert stored("evo")[:2] == stored("whole")[:2]
    assert [index["stale"] for index in network.info().indexes] == [True]
    assert network.path(3, 2).length == db["whole"].path(3, 2).length < 7


def test_a_grown_network_can_be_learned_and_navigated(db):
    network = db.grow("evo", nodes=400, radius=1, choice="proportional", links=2)
    network.learn(seed=1, pairs=2000)
    graph, path = network.to_networkx(), network.path(398, 399).nodes
    assert (path[0], path[-1]) == ("398", "399")
    assert all(graph.has_edge(*hop) for hop in pairwise(path))


def test_extending_by_nothing_keeps_the_learning(db, stored):
    db.grow("evo", nodes=20, radius=1).learn(seed=1)
    before = stored("evo")
    db.grow("evo", nodes=20, extend=True)
    assert stored("evo") == before


def test_refusals_change_nothing(db, stored):
    db.grow("evo", nodes=20, radius=1)
    db.load(nx.path_graph(4), name="loaded")
    before = stored("evo"), stored("loaded")
    for name, options, error, cause in [
        ("evo", {"radius": 1}, ConflictError, "exists"),
        ("evo", {"extend": True, "radius": 2}, InputError, "grown with --radius 1, not 2"),
        ("evo", {"extend": True, "nodes": 10}, InputError, "20 nodes, more than the 10"),
        ("evo", {"extend": True, "start": "loaded"}, InputError, "takes no --from"),
        ("evo", {"replace": True, "radius": -1}, InputError, "0 or more"),
        ("loaded", {"extend": True}, InputError, "was not grown"),
        ("new", {"extend": True}, NotFoundError, "no network 'new'"),
        ("new", {"radius": 1, "start": "loded"}, NotFoundError, "Did you mean 'loaded'"),
        ("new", {"radius": 1, "shel": "sphere"}, InputError, "no growth option 'shel'"),
        ("new", {"radius": 1, "nodes": 10**12}, InputError, "50,000,000"),
        ("new", {}, InputError, "needs a radius"),
    ]:
        with pytest.raises(error, match=cause):
            db.grow(name, **{"nodes": 30} | options)
    assert (stored("evo"), stored("loaded")) == before
    assert list(db) == ["evo", "loaded"]


def test_the_command(cli):
    done = cli("grow evo --nodes 50 --model A --radius 0")
    assert done.stdout == "evo: 50 nodes, 49 edges, 1 component\n"
    assert "1 node took every newcomer" in done.stderr
    summary = cli.json("grow evo --nodes 80 --extend")
    assert [summary[key] for key in ("name", "nodes", "edges", "largest_component")] == ["evo", 80, 79, 80]
    assert cli.json("grow copy --nodes 90 --radius 1 --from evo --links 2")["edges"] == 99
    assert "radius must be 0 or more" in cli("grow bad --nodes 50 --radius -1", status=1).stderr
