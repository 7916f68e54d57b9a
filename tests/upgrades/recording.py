"""Record what the graphnav on the path stores, and its answers: `python tests/upgrades/recording.py VERSION`.

It needs an empty database. A release that changes what is stored adds its record to this folder.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import neo4j
import networkx as nx
import pandas as pd

import graphnav
from graphnav.store.lease import Lease

FOLDER = Path(__file__).parent


def store(db):
    """Leave networks that are learned, grown and indexed, and one whose writer stopped before publishing."""
    source = nx.DiGraph(nx.barabasi_albert_graph(16, 2, seed=1).edges)
    source.add_edges_from([(1, 0, {"toll": 2.5}), ("Zürich", "007", {"toll": 1.0})])
    source.nodes[0]["city"] = "Oslo"
    db.load(source, "learned").learn(pairs=200, hotspots=3, seed=1)
    db.grow("grown", nodes=16, radius=1, choice="proportional", seed=1)
    roads = nx.MultiDiGraph()
    roads.add_weighted_edges_from(
        [*((a, (a * step + 1) % 8, a / step) for a in range(8) for step in (1, 3)), (0, 1, 9)]
    )
    db.load(roads, "indexed", weight="weight").learn(pairs=200, hotspots=2, seed=1)
    db["indexed"].index()
    db["indexed"].update(add=pd.DataFrame({"source": [0], "target": [1], "weight": [5.0]}))
    db.load(source, "interrupted").learn(pairs=200, hotspots=3, seed=1)
    with patch.object(Lease, "_publish", side_effect=KeyboardInterrupt), suppress(KeyboardInterrupt):
        db["interrupted"].learn(pairs=300, hotspots=2, seed=2)


def answers(db, engine):
    """What users can ask of those networks, as JSON would hold it."""
    db.grow("grown", nodes=24, extend=True)
    found = {}
    for name in ("interrupted", "learned", "grown"):
        network = db[name]
        graph = network.to_networkx()
        found[name] = {"nodes": list(graph.nodes(data=True)), "edges": sorted(graph.edges(data=True))}
        if name != "grown":
            pairs = [(a, b) for a in range(0, 16, 5) for b in range(16)]
            for strategy in ("greedy", "landmark"):
                found[name][strategy] = network.paths(pairs, strategy, engine=engine)["path"].tolist()
    if "indexed" in db:
        network, pairs = db["indexed"], [(a, b) for a in range(8) for b in range(8)]
        found["indexed"] = {
            "stale": [index["stale"] for index in network.info().indexes],
            "links": network.to_pandas()[1]
            .sort_values(["source", "target", "weight"])
            .to_json(orient="records"),
            "greedy": network.paths(pairs, "greedy", engine=engine)["path"].tolist(),
            "shortest": network.paths(pairs, engine=engine)[["path", "cost"]].to_json(),
        }
    return json.loads(json.dumps(found))


def dump(driver):
    """Every node and link. Bytes are written as {"hex": …}."""
    nodes = driver.execute_query("MATCH (n) RETURN elementId(n), labels(n), properties(n)").records
    links = driver.execute_query(
        "MATCH (a)-[r]->(b) RETURN elementId(a), elementId(b), properties(r)"
    ).records
    places = {node[0]: place for place, node in enumerate(nodes)}
    return {
        "nodes": [node[1:] for node in nodes],
        "links": [(places[a], places[b], values) for a, b, values in links],
    }


if __name__ == "__main__":
    server = graphnav.ManagedServer().start()
    with neo4j.GraphDatabase.driver(server.uri, auth=(server.username, server.password)) as driver:
        db = graphnav.connect(driver)
        if db.list():
            sys.exit("The database holds networks. Set GRAPHNAV_HOME to a new folder.")
        store(db)
        record = dump(driver) | {"answers": answers(db, "memory")}
    text = json.dumps(record, default=lambda data: {"hex": data.hex()}, separators=(",", ":"))
    (FOLDER / f"{sys.argv[1]}.json").write_text(text + "\n")
