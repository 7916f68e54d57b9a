"""graphnav changes only what it created: not other people's graphs, nor other networks, nor newer formats."""

import socket

import networkx as nx
import pytest
from safety.witness import everything, holdings, node_count

import graphnav
from graphnav.errors import ConflictError, InputError, ServerError

GRAPH = nx.karate_club_graph()
THEIRS = """
CREATE (a:Person {network: 'n', name: '0', index: 0, power: 9, flag: 1})
  -[:LINK {reward: 5, reward_forward: 2}]->(b:Person {network: 'n', name: '1', index: 1})
  -[:LINK]->(c {network: 'n\\tstaged', name: 'n', index: 2, state: 'retiring', position: 0, token: 't'}),
  (c)-[:KNOWS]->(a), (a)-[:LINK]->(a), (:Network {name: 'n', format_version: 99})
"""


def commands(folder):
    """Every operation on a network called "n", in an order that works."""
    return [
        lambda db: db.load(GRAPH, "n", replace=True),
        lambda db: db.generate("ba", "n", nodes=30, replace=True),
        lambda db: db.load(name="n", label="Person", type="LINK", key="name", replace=True),
        lambda db: db.grow("n", nodes=20, radius=1, replace=True, engine="cypher"),
        lambda db: db.grow("n", nodes=30, extend=True, engine="memory"),
        lambda db: db["n"].refresh(),
        lambda db: db["n"].learn(pairs=50, engine="cypher"),
        lambda db: db["n"].learn(pairs=50, engine="memory"),
        lambda db: db["n"].power(1, engine="cypher"),
        lambda db: db["n"].info(),
        lambda db: db["n"].find("0"),
        lambda db: db["n"].hotspots(),
        lambda db: db["n"].rewards(),
        lambda db: db["n"].walk(0, 5),
        lambda db: db["n"].ball(0, 2),
        lambda db: db["n"].explain(0, 29),
        lambda db: db["n"].paths([(0, 29), (1, 28)], "landmark", engine="cypher"),
        lambda db: db["n"].evaluate(pairs=10),
        lambda db: db["n"].write_back(label="Person", key="name", dry_run=True),
        lambda db: db["n"].export(folder / "n.graphml"),
        lambda db: db.drop("n"),
    ]


def test_every_command_leaves_an_unrelated_graph_as_it_was(db, cypher, tmp_path):
    cypher("CREATE CONSTRAINT theirs FOR (p:Person) REQUIRE (p.network, p.name) IS UNIQUE")
    try:
        cypher(THEIRS)
        theirs = everything(cypher)
        for command in commands(tmp_path):
            command(db)
            for before, now in zip(theirs, everything(cypher), strict=True):
                assert all(row in now for row in before)
        assert everything(cypher) == theirs
    finally:
        cypher("DROP CONSTRAINT theirs")  # Fails if it is gone.


def test_a_newer_format_is_refused_untouched(db, cypher, tmp_path):
    db.load(GRAPH, "n")
    cypher("MATCH (e:NavNetwork) SET e.format_version = 3, e.state = 'retiring' REMOVE e.notes")
    cypher("CREATE (:NavFence {network: 'n'})")
    before = everything(cypher)
    for command in commands(tmp_path):
        with pytest.raises(ConflictError, match="Upgrade graphnav"):
            command(db)
    assert db.list() == []
    assert db.load(nx.path_graph(3), "older").path(0, 2, "shortest").length == 2
    db.drop("older")
    assert everything(cypher) == before


def test_a_handle_from_before_the_upgrade_refuses_too(db, cypher):
    network = db.load(GRAPH, "n")
    cypher("MATCH (e:NavNetwork) SET e.format_version = 3")
    before = everything(cypher)
    for command in (network.info, network.learn, network.refresh):
        with pytest.raises(ConflictError, match="Upgrade graphnav"):
            command()
    assert everything(cypher) == before


def test_the_first_write_beside_other_data_asks(db, cypher, cli):
    for (name,) in cypher("SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'graphnav_'"):
        cypher(f"DROP CONSTRAINT {name}")
    cypher(THEIRS)
    before = everything(cypher), cypher("SHOW CONSTRAINTS YIELD name")
    assert "--yes" in cli("generate path n --nodes 5", status=1).stderr
    assert (everything(cypher), cypher("SHOW CONSTRAINTS YIELD name")) == before
    assert db.connection.address in cli("generate path n --nodes 5 --yes").stderr
    assert cli.json("generate path second --nodes 5")["edges"] == 4


@pytest.mark.parametrize(
    "tie",
    [
        "(a)<-[:OWNS]-(:Person)",
        "(a)-[:LINK]->(:Person {network: 'n'})",
        "(a)-[:LIKES]->(a)",
        "(a)-[:LINK]->(:NavNode {network: 'another', name: '0'})",
        "(a)-[:LINK]->(:NavNode)<-[:OWNS]-(:Person)",
    ],
)
def test_foreign_relationships_stop_drop_and_replace(db, cypher, tie):
    db.grow("n", nodes=10, radius=1, engine="memory")
    cypher(f"MATCH (a:NavNode {{name: '3'}}) CREATE {tie}")
    before = everything(cypher)
    for command in (
        lambda: db.drop("n"),
        lambda: db.load(GRAPH, "n", replace=True),
        lambda: db.grow("n", nodes=20, radius=1, replace=True),
    ):
        with pytest.raises(ConflictError, match="did not create"):
            command()
    assert everything(cypher) == before


def test_learning_and_refreshing_keep_what_people_have_attached(db, cypher):
    network = db.load(GRAPH, "n")
    cypher("MATCH (a:NavNode {name: '3'}) SET a:Favourite, a.note = 'mine' CREATE (a)<-[:OWNS]-(:Person)")
    network.learn(pairs=50, engine="memory")
    cypher("MATCH (a:NavNode {name: '0'}) DETACH DELETE a")
    network.refresh()
    assert cypher("MATCH (:Person)-[:OWNS]->(a:Favourite) RETURN a.name, a.note") == [["3", "mine"]]


def test_a_relationship_attached_in_the_middle_of_a_drop_survives(db, cypher, paused):
    db.load(GRAPH, "n")
    finish = paused(lambda db: db.drop("n"), lambda: not cypher("MATCH (e:NavNetwork) RETURN e"))
    cypher("MATCH (a:NavNode {name: '3'}) CREATE (a)<-[:OWNS]-(:Person)")
    finish()
    assert cypher("MATCH (:Person)-[:OWNS]->(a) RETURN a.name, labels(a)") == [["3", []]]
    assert node_count(cypher) == 2


def test_dropping_one_of_two_networks_with_the_same_names(db, cypher):
    for name in ("n", "n2"):
        db.load(GRAPH, name).learn(pairs=50, engine="memory")
    kept = holdings(cypher, "n2")
    db.drop("n")
    assert (holdings(cypher, "n2"), node_count(cypher)) == (kept, len(kept[0]))


def test_loading_and_learning_again_change_nothing(db, cypher):
    db.load(GRAPH, "n").learn(pairs=500, engine="memory")
    first = holdings(cypher, "n")
    with pytest.raises(ConflictError, match="--replace"):
        db.load(GRAPH, "n")
    db["n"].learn(pairs=500, engine="memory")
    assert holdings(cypher, "n") == first
    db.load(GRAPH, "n", replace=True).learn(pairs=500, engine="memory")
    assert holdings(cypher, "n") == first
    db.drop("n")
    db.load(GRAPH, "n").learn(pairs=500, engine="memory")
    assert holdings(cypher, "n") == first


def test_awkward_names_survive(db, tmp_path):
    names = [
        "O'Neil",
        'say "hi"',
        "`tick`",
        "two\nlines",
        "東京\u3000駅",
        "می\u200cرود",
        "$network",
        "a\\u0041",
        "🙂}) //",
    ]
    title = " ".join(names)
    network = db.load(nx.path_graph(names), title)
    network.learn(pairs=50, engine="memory")
    assert list(db) == [title]
    for engine in ("cypher", "memory"):
        assert network.path(names[0], names[-1], engine=engine).nodes == names
    assert [network.find(name, by="name")["name"][0] for name in names] == names
    for ending in ("csv", "graphml", "gexf", "json"):
        file = network.export(tmp_path / f"out.{ending}")[0]
        copy = db.load(file, "copy", replace=True)
        assert copy.path(names[0], names[-1], "shortest").nodes == names, ending
    db.drop(title)


@pytest.mark.parametrize("name", ["", " ", "n\tstaged", "\x1b[31m", "n" * 201])
def test_unfit_network_names_are_refused(db, name):
    with pytest.raises(InputError, match="name is 1 to 200"):
        db.load(GRAPH, name)


def test_the_longest_names_fit_and_longer_ones_are_refused(db, cypher):
    db.load(nx.Graph([("🙂" * 1500, "b")]), "🙂" * 200).refresh()
    db.load(nx.Graph([("🙂" * 1500, "b")]), "🙂" * 200, replace=True)
    with pytest.raises(InputError, match="1,500"):
        db.load(nx.Graph([("a" * 1501, "b")]), "n")
    assert node_count(cypher) == 3


def test_a_wrong_password_is_named_and_not_shown(server, cli):
    error = cli("list", status=1, NEO4J_PASSWORD="not-the-password").stderr
    assert "rejected the user name or password" in error
    assert "not-the-password" not in error


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down_is_named(scheme):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ServerError, match="does not answer"):
            graphnav.connect(f"{scheme}://127.0.0.1:{reserved.getsockname()[1]}")
