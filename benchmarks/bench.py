"""The server, the networks and the stopwatch that the benchmarks share."""

import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

import neo4j
import numpy as np

import graphnav
from graphnav.growth.models import generate_graph
from graphnav.navigation.evaluation.scoring import sample_pairs
from graphnav.server.release import ALLOWLIST, APOC, DEFAULT_RELEASE

HERE = Path(__file__).parent
RUNS = 3
RUN_NUMBERS = count(1)
REAL = {
    "facebook": "networks/facebook_combined.txt.gz",
    "Enron": "networks/email-Enron.txt.gz",
    "GitHub": "networks/musae_git_edges.csv",
    "Slashdot": "networks/soc-Slashdot0902.txt.gz",
    "CondMat": "networks/ca-CondMat.txt",
    "Gnutella": "networks/p2p-Gnutella31.txt",
    "power grid": "networks/power.gml",
    "CAIDA": "networks/tech-RL-caida.edges.gz",
    "OpenFlights": "networks/openflights_routes.dat",
    "email-Eu-core": "networks/email-Eu-core.txt.gz",
    "AS routers": "networks/as20graph.txt",
    "wiki-Vote": "networks/wiki-Vote.txt.gz",
    "Gnutella08": "networks/p2p-Gnutella08.txt.gz",
    "GrQc": "networks/ca-GrQc.txt",
    "Minnesota roads": "networks/road-minnesota.mtx",
    "CollegeMsg": "timed/CollegeMsg.txt.gz",
    "Bremen": "roads/bremen_time.gr.gz",
    "Chicago": "roads/ChicagoRegional_net.tntp.gz",
    "Seattle": "roads/south_seattle_car.gr.gz",
}
GENERATED = {
    "BA 500k": ("ba", 100_000, {"links": 5}),
    "tree 300k": ("ba", 300_000, {"links": 1}),
    "BA 1M": ("ba", 100_000, {"links": 10}),
    "BA 10M": ("ba", 1_000_000, {"links": 10}),
    "grid": ("grid", 250_000, {}),
    "path": ("path", 100_000, {}),
    "star": ("star", 100_000, {}),
    "BA small": ("ba", 500, {"links": 3}),
}


class Bench:
    """A Neo4j with GDS that holds nothing else, and ways to use it."""

    def __init__(self, folder, address, driver, db):
        self.folder, self.address, self.driver, self.db = folder, address, driver, db
        self.environment = os.environ | {
            "NEO4J_URI": address.uri,
            "NEO4J_USERNAME": address.username,
            "NEO4J_PASSWORD": address.password,
        }

    @classmethod
    @contextmanager
    def started(cls):
        logging.getLogger("graphnav").setLevel(logging.WARNING)
        with tempfile.TemporaryDirectory() as folder:
            release = replace(DEFAULT_RELEASE, plugins=(HERE / "gds.lock", APOC))
            settings = {
                ALLOWLIST: "gds.*,apoc.algo.dijkstra",
                "dbms.security.procedures.unrestricted": "gds.*",
            }
            server = graphnav.ManagedServer(Path(folder) / "home", release, settings)
            try:
                address = server.start()
                auth = address.username, address.password
                with (
                    neo4j.GraphDatabase.driver(
                        address.uri, auth=auth, notifications_min_severity="OFF"
                    ) as driver,
                    graphnav.connect(address.uri, auth) as db,
                ):
                    yield cls(Path(folder), address, driver, db)
            finally:
                server.stop()

    def files(self, *names):
        """Each network's name and edge list. The real ones are left out, with a note, where they are absent."""
        for name in names:
            if name in GENERATED:
                model, nodes, parameters = GENERATED[name]
                graph, file = generate_graph(model, nodes, seed=1, **parameters), self.folder / f"{name}.txt"
                np.savetxt(file, np.column_stack([graph.sources, graph.targets]), fmt="%d")
                yield name, file
            elif folder := os.environ.get("GRAPHNAV_TEST_DATA"):
                yield name, Path(folder).resolve() / REAL[name]
            else:
                print(
                    f"Skipping {name}: set GRAPHNAV_TEST_DATA to a folder of real networks.", file=sys.stderr
                )

    def networks(self, *names):
        """Each network, stored alone in the database, and undirected."""
        for name, file in self.files(*names):
            yield self.db.load(file, name, directed=False)
            self.db.drop(name)

    def peer(self, query, **parameters):
        """Run one of the queries in peers/."""
        return self.run((HERE / "peers" / f"{query}.cypher").read_text(), **parameters)

    def run(self, text, **parameters):
        with self.driver.session(fetch_size=-1) as session:
            return session.run(text, parameters).values()

    @contextmanager
    def projected(self, network):
        """The network in GDS's own memory. Projecting it is never counted against GDS."""
        self.peer("gds_project", network=network.name)
        yield
        self.peer("gds_drop")

    def python(self, *words, **variables):
        """Run a whole Python process, and throw its output away."""
        options = {"env": self.environment | variables, "cwd": self.folder, "stdout": subprocess.DEVNULL}
        done = subprocess.run(
            [sys.executable, *map(str, words)], stderr=subprocess.PIPE, text=True, **options
        )
        if done.returncode:
            raise RuntimeError(done.stderr)

    def command(self, *words, **variables):
        self.python("-m", "graphnav", *words, **variables)


def named_pairs(graph, pairs):
    """Random connected pairs, as names."""
    return [(graph.names[a], graph.names[b]) for a, b in sample_pairs(graph, pairs, 1).tolist()]


def seconds(work):
    began = time.perf_counter()
    result = work()  # Held until the clock has stopped, so that freeing it is not counted.
    elapsed = time.perf_counter() - began
    del result
    return elapsed


def race(*contenders, runs=RUNS):
    """Each contender's median seconds. They take turns, after one round that only warms them up."""
    times = [[] for _ in contenders]
    for _ in range(runs + 1):
        for taken, work in zip(times, contenders, strict=True):
            taken.append(seconds(work))
    return [statistics.median(taken[1:]) for taken in times]


def table(*titles):
    """Print a table's head, and return the function that prints a row."""

    def row(*cells):
        print("| " + " | ".join(map(cell, cells)) + " |", flush=True)

    print()
    row(*titles)
    print("|" + "---|" * len(titles))
    return row


def ratio(value, goal):
    """A ratio, set in bold where it falls short of its goal."""
    return f"{cell(value)}×" if value >= goal else f"**{cell(value)}×**"


def cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
