import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import neo4j
import pytest
from servers import real_neo4j

import graphnav


def pytest_itemcollected(item):
    if "server" in item.fixturenames:
        item.add_marker(pytest.mark.database)
    if item.get_closest_marker("stress"):
        item.add_marker(pytest.mark.timeout(3600))


@pytest.fixture(scope="session")
def data():
    """The folder of real networks, which cannot ship with the project."""
    folder = os.environ.get("GRAPHNAV_TEST_DATA")
    if not folder:
        pytest.skip("set GRAPHNAV_TEST_DATA to a folder of real networks")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The one real Neo4j that the tests share."""
    with real_neo4j(tmp_path_factory.mktemp("neo4j")) as started:
        yield started


@pytest.fixture(scope="session")
def driver(server):
    auth = (server.username, server.password)
    with neo4j.GraphDatabase.driver(server.uri, auth=auth, notifications_min_severity="OFF") as opened:
        yield opened


@pytest.fixture(scope="session")
def cypher(driver):
    """Run a query as somebody else would, in Browser, and return its rows as lists."""

    def run(query, **parameters):
        with driver.session() as session:
            return session.run(query, parameters).values()

    return run


@pytest.fixture
def db(server, cypher):
    """A connection to an empty database."""
    cypher("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS")
    cypher("MATCH (n) CALL (n) { DELETE n } IN TRANSACTIONS")
    with graphnav.connect(server.uri, (server.username, server.password)) as database:
        yield database


@pytest.fixture
def cli(db, server, tmp_path):
    """The real command line, in its own process and a scratch folder, on the empty database."""
    variables = {
        "NEO4J_URI": server.uri,
        "NEO4J_USERNAME": server.username,
        "NEO4J_PASSWORD": server.password,
    }
    return CommandLine(tmp_path, os.environ | variables | {"GRAPHNAV_HOME": str(tmp_path / "home")})


class CommandLine:
    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment

    def command(self, words):
        return [sys.executable, "-m", "graphnav", *(shlex.split(words) if isinstance(words, str) else words)]

    def __call__(self, words, *, status=0, input="", **variables):
        done = subprocess.run(
            self.command(words),
            cwd=self.folder,
            env=self.environment | variables,
            input=input,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, words, **options):
        return json.loads(self([*self.command(words)[3:], "--json"], **options).stdout)
