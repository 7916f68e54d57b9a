"""Every query file: its opening comment, its use, and its plan."""

import re
from pathlib import Path

import networkx as nx
import pytest

import graphnav
from graphnav.store import connection

ROOT = Path(graphnav.__file__).parent.parent
QUERIES = {
    f"{file.parent.name}/{file.stem}": file.read_text("utf-8") for file in ROOT.glob("cypher/*/*.cypher")
}
SCANNING = {"network/edited_nodes", "network/strays"}
"""A node that was added by hand may be in no index."""


@pytest.mark.parametrize("name", sorted(QUERIES))
def test_a_query_opens_with_a_comment_that_names_its_parameters(name):
    comment = re.match(r"(//.*\n)+", QUERIES[name]).group()
    assert set(re.findall(r"\$\w+", QUERIES[name])) == set(re.findall(r"\$\w+", comment))


def test_no_query_scans_the_nodes_of_other_networks(db, driver):
    db.load(nx.path_graph(5), "first")  # The first write creates the indexes.

    scans = []
    with driver.session() as session:
        for name, text in QUERIES.items():
            if ":NavNode" in text and not name.startswith("schema/") and name not in SCANNING:
                plan = session.run(f"EXPLAIN {text}").consume().plan
                scans += [(name, kind) for kind, details in operators(plan) if is_wide_scan(kind, details)]
    assert scans == []


def is_wide_scan(kind, details):
    return kind == "AllNodesScan" or (kind.endswith("Scan") and ("NavNode" in details or "LINK" in details))


def test_deleting_reads_the_index_backwards_and_sorts_nothing(db, driver):
    db.load(nx.path_graph(5), "first")
    with driver.session() as session:
        plan = session.run(f"EXPLAIN {QUERIES['writing/delete']}").consume().plan
    assert not [kind for kind, _ in operators(plan) if "Sort" in kind or "Top" in kind]


def test_the_server_is_asked_for_the_runtime_that_keeps_the_order_of_rows(db, monkeypatch):
    monkeypatch.setattr(connection, "query_text", lambda _: "SHOW TRANSACTIONS YIELD currentQuery")
    [(sent,)] = db.connection.read("any")
    assert sent.startswith("CYPHER runtime=slotted ")


def operators(plan):
    yield plan["operatorType"].split("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", []):
        yield from operators(child)
