"""After an edit in Browser, graphnav says that the network has changed, and `refresh` takes it in."""

from contextlib import suppress
from itertools import pairwise

import networkx as nx
import pytest
from safety.witness import everything, holdings, node_count

from graphnav.errors import ConflictError, NetworkChangedError, NoPathError, NotFoundError
from graphnav.store import snapshot

GRAPH = nx.lollipop_graph(5, 7)  # A clique of 0 to 4, then a tail from 4 to 11.
ENDS = "MATCH (a:NavNode {network: 'n', name: '2'}), (b:NavNode {network: 'n', name: '11'}) "
CUT = "MATCH (:NavNode {network: 'n', name: '7'})-[r]-(:NavNode {name: '8'}) DELETE r WITH 1 AS _ "
BEHEAD = "MATCH (x:NavNode {network: 'n', name: '11'}) DETACH DELETE x WITH 1 AS _ "
TEN = "MATCH (a:NavNode {network: 'n', name: '10'}) "

EDITS = {
    "edge added": ENDS + "CREATE (a)-[:LINK]->(b)",
    "edge deleted": CUT + "RETURN 1",
    "self-loop and repeat": TEN + "MATCH (a)--(b {name: '9'}) CREATE (a)-[:LINK]->(a), (a)-[:LINK]->(b)",
    "node deleted": "MATCH (x:NavNode {network: 'n', name: '6'}) DETACH DELETE x",
    "hotspots deleted": "MATCH (x:NavHotspot {network: 'n'}) DETACH DELETE x",
    "lone node": "CREATE (:NavNode {network: 'n', name: 'new'})",
    "lone node with only an index": "CREATE (:NavNode {network: 'n', index: 40})",
    "nodes with odd indices": ENDS + "CREATE (a)-[:LINK]->(:NavNode {network: 'n', name: 'x', index: -1})"
    "-[:LINK]->(:NavNode {network: 'n', name: 77, index: 12.0})"
    "-[:LINK]->(:NavNode {network: 'n', name: 'y', index: 'twelve'})-[:LINK]->(b)",
    "node without a name": ENDS + "CREATE (a)-[:LINK]->(:NavNode {network: 'n'})-[:LINK]->(b)",
    "nodes without a network": ENDS
    + "CREATE (a)<-[:LINK]-(:NavNode {name: 'x', index: 3})-[:LINK]->(:NavNode)-[:LINK]->(:NavNode {name: 'z'})",
    "name removed": TEN + "REMOVE a.name",
    "index removed": TEN + "REMOVE a.index",
    "edge moved": CUT + ENDS + "CREATE (a)-[:LINK]->(b)",
    "edge moved to a loop": CUT + ENDS + "CREATE (a)-[:LINK]->(a)",
    "edge moved to a repeat": CUT + TEN + "MATCH (a)--(b {name: '9'}) CREATE (a)-[:LINK]->(b)",
    "node swapped": BEHEAD + TEN + "CREATE (a)-[:LINK]->(:NavNode {network: 'n', name: 'new', index: 11})",
    "node swapped for a shortcut": BEHEAD
    + "MATCH (:NavNode {network: 'n', name: '1'})-[r]-(:NavNode {name: '2'}) DELETE r WITH 1 AS _ "
    + TEN
    + "MATCH (b:NavNode {network: 'n', name: '0'}) CREATE (a)-[:LINK]->(:NavNode {network: 'n', name: 'new'})"
    "-[:LINK]->(b)",
}
PAIRS = [("0", "10"), ("9", "1"), ("5", "10"), ("11", "3")]
SINGLE_QUERIES = [
    lambda network: network.info(),
    lambda network: network.find("1"),
    lambda network: network.hotspots(),
    lambda network: network.rewards(),
    lambda network: network.rewards("10"),
    lambda network: network.explain("0", "10", "greedy"),
    lambda network: network.ball("10", 2),
]
BULK_JOBS = [
    lambda network: network.paths(PAIRS, "greedy", engine="cypher"),
    lambda network: network.paths(PAIRS, "greedy", engine="memory"),
    lambda network: network.walk("0", 5),
    lambda network: network.evaluate(pairs=10),
    lambda network: network.ball("10", 2, engine="memory"),
    lambda network: network.to_networkx(),
    lambda network: network.learn(pairs=10),
    lambda network: network.power(1),
]


def learned(db):
    """A learned network whose handle has it in memory."""
    network = db.load(GRAPH, "n", replace=True)
    network.learn(pairs=200, hotspots=2, engine="memory")
    network.paths(PAIRS, "greedy", engine="memory")
    return network


def stored_graph(cypher):
    graph = nx.Graph(
        cypher("MATCH (a:NavNode)-[:LINK]->(b) RETURN coalesce(a.name, '?'), coalesce(b.name, '?')")
    )
    return nx.relabel_nodes(graph, str)


def check_paths(network, graph):
    for strategy, engine in [
        (one, two) for one in ("greedy", "landmark", "shortest") for two in ("cypher", "memory")
    ]:
        for source, target in PAIRS[::3]:
            with suppress(NetworkChangedError, NotFoundError):
                try:
                    path = network.path(source, target, strategy, engine=engine)
                except NoPathError:
                    assert not nx.has_path(graph, source, target)
                    continue
                for nodes in (path.nodes, path.shortest):
                    assert (nodes[0], nodes[-1]) == (source, target)
                    assert all(graph.has_edge(*hop) for hop in pairwise(nodes)), (strategy, engine, nodes)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_noticed_and_taken_in(db, cypher, edit):
    network = learned(db)
    pairs = network.info().learning["pairs"]
    cypher(EDITS[edit])
    edited = everything(cypher)
    for command in SINGLE_QUERIES + BULK_JOBS:
        with pytest.raises(NetworkChangedError, match="graphnav refresh n"):
            command(network)

    check_paths(network, stored_graph(cypher))
    assert everything(cypher) == edited

    summary = network.refresh()
    links = {frozenset((a, b)) for _, a, b, _, _ in edited[1] if a != b}
    assert [row[:4] for row in everything(cypher)[1]] == [row[:4] for row in edited[1]]
    indices = cypher("MATCH (n:NavNode) WITH n ORDER BY n.index RETURN collect(n.index)")[0][0]
    assert indices == list(range(len(edited[0]) - 1))
    assert (summary.nodes, summary.edges, summary.learning["pairs"]) == (len(indices), len(links), pairs)
    assert nx.utils.edges_equal(nx.Graph(network.to_networkx()).edges, stored_graph(cypher).edges)
    check_paths(network, stored_graph(cypher))


def test_an_edit_that_cancels_out_in_a_really_large_network(db, cypher):
    network = db.generate("path", "n", nodes=snapshot.QUICK_TO_SCAN)
    assert network.path(0, 11, "shortest", engine="memory").length == 11
    cypher(EDITS["edge moved"])
    with pytest.raises(NetworkChangedError):
        network.path(0, 11, "shortest", engine="memory")
    network.refresh()
    assert network.path(0, 11, "shortest", engine="memory").nodes == ["0", "1", "2", "11"]


@pytest.mark.parametrize("way", ["drop", "replace"])
def test_every_edited_network_can_go_and_leaves_nothing(db, cypher, way):
    db.load(GRAPH, "n")
    clean = holdings(cypher, "n")
    more = ["CREATE (:NavNode {network: 'n'})", "MATCH (n:NavNode) DETACH DELETE n"]
    for edit in [*EDITS.values(), *more]:
        cypher(edit)
        if way == "drop":
            db.drop("n")
            assert node_count(cypher) == 0, edit
        db.load(GRAPH, "n", replace=True)
        assert (holdings(cypher, "n"), node_count(cypher)) == (clean, len(clean[0])), edit


def test_a_renamed_node_has_its_new_name_in_a_handle_that_knew_the_old(db, cypher):
    network = learned(db)
    cypher(TEN + "SET a.name = 'ten'")
    assert network.paths([("9", "11")], engine="memory")["path"][0] == ["9", "ten", "11"]


def test_a_link_that_was_deleted_and_put_back_breaks_nothing(db, cypher):
    network = learned(db)
    cypher("MATCH (a:NavNode {name: '9'})-[r]->(b {name: '10'}) DELETE r CREATE (a)-[:LINK]->(b)")
    for command in SINGLE_QUERIES + BULK_JOBS[:-2]:
        command(network)
    check_paths(network, stored_graph(cypher))


def test_refresh_keeps_the_learning_of_an_unedited_network(db, cypher):
    network = learned(db)
    before = everything(cypher)
    assert network.refresh().learning["hotspots"] == 2
    assert everything(cypher) == before


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (TEN + "CREATE (a)-[:LINK]->(:NavNode {name: '3'})", "2 nodes of 'n' are called '3'"),
        (TEN + "CREATE (a)<-[:LINK]-(:Person)", "a node outside it"),
        ("MATCH (n:NavNode) DETACH DELETE n", "no nodes left"),
    ],
)
def test_refresh_names_what_it_cannot_take_in(db, cypher, edit, cause):
    network = db.load(GRAPH, "n")
    cypher(edit)
    before = everything(cypher)
    with pytest.raises(ConflictError, match=cause):
        network.refresh()
    assert everything(cypher) == before


def test_a_name_is_free_again_after_its_entry_was_deleted(db, cypher):
    db.load(GRAPH, "n")
    cypher("MATCH (e:NavNetwork) DELETE e")
    assert db.load(nx.path_graph(3), "n").to_networkx().number_of_edges() == 2
    assert node_count(cypher) == 4


def test_the_command_line_names_the_command_that_helps(db, cypher, cli):
    learned(db)
    cypher(EDITS["edge added"])
    assert "`graphnav refresh n`" in cli("path n 0 11", status=1).stderr
    assert cli.json("refresh n")["edges"] == GRAPH.number_of_edges() + 1
    assert db["n"].path(0, 11, "shortest").length == 2
