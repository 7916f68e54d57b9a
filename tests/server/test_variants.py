"""The other servers that the suite and the benchmarks run on."""

from dataclasses import replace
from pathlib import Path

import neo4j
import psutil
import pytest
from servers import NEO4J_2026, ask, real_neo4j

from graphnav.server.release import DEFAULT_RELEASE

pytestmark = pytest.mark.stress


def test_neo4j_2026_broadcasts_nothing(make_server):
    address = make_server(release=NEO4J_2026).start()
    assert ["2026.08.1"] in ask(address, "CALL dbms.components() YIELD versions RETURN versions[0]")
    assert psutil.Process(address.pid).net_connections("udp") == []


def test_gds_loads_as_a_plugin(make_server):
    release = replace(DEFAULT_RELEASE, plugins=Path(__file__).parents[2] / "benchmarks" / "gds.lock")
    address = make_server(
        release=release, settings={"dbms.security.procedures.unrestricted": "gds.*"}
    ).start()
    assert ask(address, "RETURN gds.version()") == [["2.13.9"]]
    ask(address, "CREATE ()-[:R]->()-[:R]->()")
    assert ask(address, "CALL gds.graph.project('g', '*', '*') YIELD relationshipCount") == [[2]]
    assert ask(address, "CALL gds.wcc.stats('g') YIELD componentCount") == [[1]]


def test_cypher_25_is_the_default_of_its_variant(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_TEST_SERVER", "cypher25")
    with real_neo4j(tmp_path) as server:
        assert ask(server, "LET x = 1 RETURN x") == [[1]]


def test_routing(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_TEST_SERVER", "routing")
    with real_neo4j(tmp_path) as server:
        assert server.uri.startswith("neo4j://")
        assert ask(server, "RETURN 1") == [[1]]


def test_tls_is_required(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHNAV_TEST_SERVER", "tls")
    with real_neo4j(tmp_path) as server:
        assert server.uri.startswith("bolt+ssc://")
        assert ask(server, "RETURN 1") == [[1]]
        with pytest.raises(neo4j.exceptions.ServiceUnavailable):
            ask(replace(server, uri=server.uri.replace("+ssc", "")), "RETURN 1")
