"""`refresh` on a copy reads the source again."""

import pandas as pd
import pytest
from safety.witness import everything

import graphnav
from graphnav import InputError

BY_LABEL = {"label": ["Person", "Bot"], "type": ["KNOWS", "PAYS"], "key": "id"}
BY_QUERY = {"query": "MATCH (a:Person|Bot)-[r]->(b:Person|Bot) RETURN a, b, r.since AS since", "key": "id"}
CHANGES = [
    "MATCH (a:Person {id: 1}), (b:Person {id: 12}) CREATE (a)-[:KNOWS {since: date('2020-01-01')}]->(b)",
    "MATCH (a:Person {id: 3})-[r]->(b) SET r.since = 1999, b.age = 30, b:Bot REMOVE a.team",
    "MATCH (a:Person {id: 5})-[r]->(b) CREATE (b)-[:KNOWS {since: r.since}]->(a), (a)-[:PAYS]->(:Bot {id: 0})",
    "MATCH (a:Person {id: 7}) DETACH DELETE a",
]


@pytest.fixture
def chain(db, cypher):
    cypher("""
        UNWIND range(1, 12) AS id CREATE (p:Person {id: id, team: id % 2}) WITH collect(p) AS people
        UNWIND range(0, 10) AS i WITH people[i] AS a, people[i + 1] AS b CREATE (a)-[:KNOWS {since: a.id}]->(b)
        WITH b WHERE b.id = 12 CREATE (b)-[:PAYS]->(:Bot {id: 99})
    """)


def contents(cypher, name):
    """What a copy holds of its source."""
    scope = "(a:NavNode {network: $name})"
    return cypher(
        f"MATCH {scope} RETURN a {{.name, .key, .labels, .team, .age}} ORDER BY a.name", name=name
    ), cypher(
        f"MATCH {scope}-[r:LINK]-(b) WHERE startNode(r) = a OR r.mutual "
        "RETURN [a.name, b.name, r.type, r.since, r.rows] AS link ORDER BY link",
        name=name,
    )


@pytest.mark.parametrize("options", [BY_LABEL | {"directed": False}, BY_QUERY | {"directed": True}])
def test_a_copy_becomes_what_a_new_copy_would_be(db, cypher, chain, options):
    copy = db.load(name="copy", **options)
    copy.learn(pairs=100, hotspots=3, directed=False, engine="memory")
    cypher("MATCH (a:NavNode {name: '3'})-[r]->() SET a:Mine, a.note = 1, r.note = 2")
    cypher("MATCH (a:NavNode {name: '7'}) CREATE (a)<-[:OWNS]-(:Team)")
    kept = "MATCH (a:Mine {note: 1})-[r:LINK {note: 2}]->() RETURN a.flag, r.reward"
    [before] = cypher(kept)

    for change in CHANGES:
        cypher(change)
        summary = copy.refresh()
        fresh = db.load(name="fresh", replace=True, **options)
        assert contents(cypher, "copy") == contents(cypher, "fresh")
        assert summary.components == fresh.info().components
    assert "Removed 1 node and 2 links." in summary.notes
    assert cypher(kept) == [before]
    assert cypher("MATCH (:Team)-[:OWNS]->(a) RETURN a.name, labels(a)") == [["7", []]]
    assert copy.path(1, 12).length == 1
    pairs = [(1, 0), (8, 4), (99, 6)]
    for strategy in ("greedy", "landmark"):
        assert copy.paths(pairs, strategy, engine="cypher").equals(
            copy.paths(pairs, strategy, engine="memory")
        )
    assert "Nothing has changed." in copy.refresh().notes


@pytest.mark.parametrize("options", [BY_LABEL, BY_QUERY])
def test_links_and_nodes_that_were_added_to_a_copy_by_hand_stay(db, cypher, chain, options):
    copy = db.load(name="copy", **options)
    cypher("""
        MATCH (a:NavNode {name: '1'}), (b:NavNode {name: '9'}), (gone:NavNode {name: '7'})
        CREATE (a)-[:LINK {type: 'KNOWS'}]->(b)-[:LINK]->(:NavNode {name: 'mine'})-[:LINK]->(gone)
    """)
    cypher(CHANGES[3])
    assert "Removed 1 node and 3 links." in copy.refresh().notes
    assert copy.path(1, "mine").nodes == ["1", "9", "mine"]
    assert "Nothing has changed." in copy.refresh().notes


def test_the_mark_on_copied_links_stays_out_of_results(db, chain):
    copy = db.load(name="copy", **BY_LABEL)
    assert copy.to_networkx().edges["1", "2"] == {"type": "KNOWS", "since": 1}
    assert "nav_copied" not in copy.path(1, 2).links[0]


def test_a_query_of_bare_keys_never_feeds_on_its_own_copy(db, cypher):
    cypher("CREATE (:Person {name: 'a'})-[:KNOWS]->(:Person {name: 'b'})")
    copy = db.load(name="copy", query="MATCH (a)-->(b) RETURN a.name, b.name")
    with pytest.raises(InputError, match="no label or type"):
        copy.refresh()
    assert db.load(name="typed", query="MATCH (a)-[:KNOWS]->(b) RETURN a.name, b.name").info().links == 1


def test_a_copy_says_when_it_was_read_and_refuses_an_update(db, cypher, chain):
    copy = db.load(name="copy", **BY_LABEL)
    cypher("MATCH (e:NavNetwork) SET e.copy_read_at = '2020-01-02T03:04:05+00:00'")
    assert "2020-01-02 03:04:05 UTC" in copy.path(1, 2).notes[0]
    assert copy.refresh().read_at == copy.info().read_at > "2021"
    with pytest.raises(InputError, match="graphnav refresh copy"):
        copy.update(add=pd.DataFrame({"source": [1], "target": [5]}))


@pytest.mark.parametrize(
    ("change", "cause"),
    [("MATCH (:Person)-[r]->() DELETE r", "Nothing at"), ("CREATE (:Bot {id: 1})", "unique")],
)
def test_a_source_that_cannot_be_copied_changes_nothing(db, cypher, chain, change, cause):
    copy = db.load(name="copy", **BY_LABEL)
    cypher(change)
    before = everything(cypher)
    with pytest.raises(InputError, match=cause):
        copy.refresh()
    assert everything(cypher) == before


def test_a_copy_from_another_server_is_read_there_and_stores_no_password(db, cypher, chain, server, cli):
    with graphnav.connect(server.uri, (server.username, server.password)) as other:
        copy = db.load(name="copy", from_database=other, **BY_LABEL)
    cypher(CHANGES[0])
    with pytest.raises(InputError, match="from_database"):
        copy.refresh()
    variables = {"NEO4J_FROM_PASSWORD": server.password, "GRAPHNAV_CACHE": str(cli.folder / "cache")}
    assert "--from-uri" in cli("refresh copy", status=1, **variables).stderr
    assert cli.json(f"refresh copy --from-uri {copy.info().copied_from}", **variables)["links"] == 13
    assert cli.json("refresh copy", **variables)["links"] == 13
    assert server.password not in repr(everything(cypher))


def test_write_back_covers_every_label_and_knows_its_own_properties_after_a_reload(db, cypher, chain):
    for _ in range(2):
        copy = db.load(name="copy", replace=True, **BY_LABEL)
        copy.learn(pairs=50, engine="memory")
        assert copy.write_back().matched == 13
    cypher(CHANGES[2])
    copy.refresh()
    assert copy.write_back().matched == 14
    assert cypher("MATCH (n:Person|Bot) RETURN count(n.graphnav_flag)") == [[14]]
