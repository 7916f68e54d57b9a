"""Servers with more than one database, or with a cap on their nodes."""

import networkx as nx
import pytest
from safety.witness import holdings, node_count

from graphnav.errors import ConflictError
from graphnav.store.failures import FullError


def cap_nodes(db, limit):
    """Refuse a transaction that adds nodes beyond the limit, as Aura does when it commits."""
    writing = db.connection.writing

    def capped(work, *tag):
        def checked(run):
            created = []

            def counting(query, **parameters):
                [(before,)] = run("schema/other_nodes")
                records = run(query, **parameters)
                created.append(run("schema/other_nodes")[0][0] > before)
                return records

            result = work(counting)
            if any(created) and run("schema/other_nodes")[0][0] > limit:
                raise FullError("full")
            return result

        return writing(checked, *tag)

    db.connection.writing = capped


def test_a_full_database_refuses_a_load_whole_and_still_drops(db, cypher):
    for name in ("kept", "dropped"):
        db.load(nx.path_graph(5), name)
    kept, both = holdings(cypher, "kept"), node_count(cypher)
    cap_nodes(db, both + 4)
    with pytest.raises(FullError):
        db.load(nx.path_graph(5), "third")
    assert node_count(cypher) == both

    cypher("UNWIND range(1, 4) AS i CREATE (:Own)")
    cypher("MATCH (own:Own), (node:NavNode {network: 'kept', index: 0}) CREATE (own)-[:LIKES]->(node)")
    with pytest.raises(ConflictError):
        db.drop("kept")
    db.drop("dropped")
    assert (list(db), holdings(cypher, "kept"), holdings(cypher, "dropped")) == (["kept"], kept, ([], []))


def test_a_writer_in_another_database_does_not_hold_up_repair(db, cypher, driver):
    db.load(nx.path_graph(5), "n")
    cypher("CREATE (:NavFence {network: 'n', token: 'of a dead writer', session: 0})")
    tag = {"graphnav": {"network": "n"}}
    with driver.session(database="system") as session, session.begin_transaction(metadata=tag) as other:
        other.run("SHOW DATABASES").consume()
        db.list()
    assert cypher("MATCH (fence:NavFence) RETURN count(fence)") == [[0]]
