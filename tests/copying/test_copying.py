"""Copying a graph that is already in Neo4j, and giving results back to it."""

from datetime import date

import networkx as nx
import pytest

import graphnav
from graphnav import ConflictError, InputError, ServerError

THEIRS = """
MATCH (n) WHERE none(label IN labels(n) WHERE label STARTS WITH 'Nav') WITH n ORDER BY elementId(n)
RETURN labels(n), properties(n), COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), elementId(m), properties(r)] }
"""
BY_LABEL = {"label": "Person", "type": "KNOWS", "key": "id"}


@pytest.fixture
def people(db, cypher):
    cypher("""
        CREATE (a:Person {id: 10, name: 'Ann', born: date('1990-01-02'), tags: ['x']}), (b:Person {id: 9, age: 3}),
               (c:Person {id: 100}), (d:Person {id: 2}), (e:City {id: 1}),
               (a)-[:KNOWS {since: 2001}]->(b), (b)-[:KNOWS]->(a), (b)-[:KNOWS]->(c), (c)-[:KNOWS]->(c),
               (a)-[:LIKES]->(d), (a)-[:KNOWS]->(e)
    """)
    return cypher(THEIRS)


def test_a_copy_by_label_keeps_keys_types_and_directions_and_only_reads(db, cypher, people):
    graph = db.load(name="copy", **BY_LABEL).to_networkx()
    assert cypher("MATCH (n:NavNode) RETURN n.name, n.key ORDER BY n.index") == [
        [str(k), k] for k in (2, 9, 10, 100)
    ]
    assert graph.nodes["10"] == {
        "key": 10,
        "labels": ["Person"],
        "name": "Ann",
        "born": date(1990, 1, 2),
        "tags": ["x"],
    }
    assert cypher("MATCH (n:NavNode {name: '9'}) RETURN valueType(n.age)") == [["INTEGER NOT NULL"]]
    assert sorted(graph.edges()) == [("10", "9"), ("100", "100"), ("9", "10"), ("9", "100")]
    assert db.load(name="mutual", mutual_only=True, **BY_LABEL).info().edges == 1
    assert cypher(THEIRS) == people


def test_a_copy_keeps_several_labels_and_types(db, cypher, people):
    cypher("MATCH (c:City)<-[r]-() SET c:Port, c.labels = 'theirs', r.type = 'old', r.since = 5")
    copy = db.load(name="copy", label=["Person", "City"], type=["KNOWS", "LIKES"], key="id", weight="since")
    graph = copy.to_networkx()
    assert graph.nodes["1"].items() >= {"labels": ["City", "Port"], "attr_labels": "theirs"}.items()
    assert graph["10"]["2"] == {"type": "LIKES"}
    assert copy.path(10, 1).links == [{"type": "KNOWS", "attr_type": "old", "since": 5}]
    assert cypher("MATCH (n:NavNode) RETURN DISTINCT labels(n)") == [[["NavNode"]]]
    copy.learn(engine="memory")
    assert copy.write_back().matched == 5


def test_a_copy_says_nothing_of_its_direction(db, people):
    one_way = BY_LABEL | {"type": "LIKES"}
    assert not db.load(name="told", **one_way).info().directed
    assert db.load(name="asked", directed=True, **one_way).info().directed


def test_a_copy_by_query_takes_keys_or_nodes_and_leaves_our_own_out(db, server, people):
    db.load(nx.path_graph(3), "ours")
    by_key = db.load(
        name="keys", query="MATCH (a:Person)-[r]->(b) RETURN type(r) AS kind, b.id AS target, a.id AS source"
    )
    assert by_key.to_networkx().edges["10", "2"]["kind"] == "LIKES"
    with graphnav.connect(server.uri, (server.username, server.password)) as other:
        by_node = db.load(name="nodes", query="MATCH (a)-->(b) RETURN a, b", key="id", from_database=other)
    assert nx.utils.edges_equal(by_node.to_networkx().edges, by_key.to_networkx().edges)
    by_node.learn(engine="memory")
    with pytest.raises(InputError, match="--to-uri"):
        by_node.write_back(label="Person")


@pytest.mark.parametrize(
    ("edit", "options", "error", "message"),
    [
        ("CREATE (:Person)", BY_LABEL, InputError, "null on 1 of 5"),
        ("CREATE (:Person {id: 9})", BY_LABEL, InputError, "keys 9 and 9"),
        ("CREATE (:Person {id: '9'})", BY_LABEL, InputError, "keys (9 and '9'|'9' and 9)"),
        ("RETURN 1", BY_LABEL | {"label": "person"}, InputError, "Did you mean 'Person'"),
        ("RETURN 1", BY_LABEL | {"type": "KNOWS]->() DETACH DELETE a //"}, InputError, "nothing to copy"),
        ("RETURN 1", BY_LABEL | {"label": "City"}, InputError, "--label once for each"),
        ("RETURN 1", BY_LABEL | {"weight": "price"}, InputError, "'since'"),
        ("RETURN 1", {"label": "Person"}, InputError, "together"),
        ("RETURN 1", {"query": "MATCH (a)-->(b) RETURN a.id, b.age"}, InputError, "null end"),
        ("RETURN 1", {"query": "MATCH (a)-->(b) RETURN a, b"}, InputError, "--key"),
        ("RETURN 1", {"query": "MATCH (a)-->(b) SET a.x = 1 RETURN a.id, b.id"}, ServerError, "(?i)read"),
    ],
)
def test_a_bad_copy_is_refused_and_changes_nothing(db, cypher, people, edit, options, error, message):
    cypher(edit)
    before = cypher(THEIRS)
    with pytest.raises(error, match=message):
        db.load(name="copy", **options)
    assert (cypher(THEIRS), db.list()) == (before, [])


def test_write_back_sets_two_properties_only_when_asked(db, cypher, people):
    network = db.load(name="copy", **BY_LABEL)
    network.learn(hotspots=2, engine="memory")
    planned = network.write_back(dry_run=True)
    assert (planned.matched, planned.hotspots, cypher(THEIRS)) == (4, 2, people)

    for hotspots in (2, 1):
        network.learn(hotspots=hotspots, engine="memory")
        network.write_back()
        theirs = cypher(
            "MATCH (n:Person) RETURN n.id, n.graphnav_flag, n.graphnav_hotspot_rank ORDER BY n.id"
        )
        assert theirs == cypher("MATCH (n:NavNode) RETURN n.key, n.flag, n.hotspot_rank ORDER BY n.key")
    cypher("MATCH (n:Person) REMOVE n.graphnav_flag, n.graphnav_hotspot_rank")
    assert cypher(THEIRS) == people


def test_write_back_does_not_overwrite_what_is_not_ours(db, cypher, people):
    cypher("MATCH (n:Person {id: 9}) SET n.flag = 'red'")
    network = db.load(name="copy", **BY_LABEL)
    network.learn(engine="memory")
    with pytest.raises(ConflictError, match="--replace"):
        network.write_back(prefix="")
    assert cypher("MATCH (n:Person) RETURN collect(n.flag)") == [[["red"]]]
    assert network.write_back(prefix="", replace=True).matched == 4
