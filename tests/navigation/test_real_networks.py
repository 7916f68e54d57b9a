"""Every strategy on real networks and awkward shapes. The default suite works in memory; `stress` stores them."""

import csv

import literal_navigation as literal
import networkx as nx
import numpy as np
import pytest

from graphnav.formats.reading import read_graph
from graphnav.learning.learn import walked
from graphnav.learning.learned import LearnedGraph
from graphnav.navigation.evaluation.scoring import candidates, sample_pairs
from graphnav.navigation.inputs import Inputs
from graphnav.navigation.strategies import STRATEGIES

BASELINES = [name for name, strategy in STRATEGIES.items() if strategy.step_budget]
QUALITY = [
    "facebook_combined.txt.gz",
    "email-Enron.txt.gz",
    "musae_git_edges.csv",
    "soc-Slashdot0902.txt.gz",
    "ca-CondMat.txt",
    "p2p-Gnutella31.txt",
    "power.gml",
    "tech-RL-caida.edges.gz",
]


def real_networks(data):
    with (data / "expected.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["nodes"]]
    return [data / row["path"] for row in rows if row["path"].startswith("networks/")]


def as_networkx(graph):
    source = nx.empty_graph(len(graph.names))
    source.add_edges_from(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))
    return source


def test_paths_are_valid_on_every_real_network_and_landmark_meets_its_goal(data):
    stretches = []
    for file in real_networks(data):
        columns = {"source_column": 3, "target_column": 5} if "openflights" in file.name else {}
        graph = read_graph(file, **columns)
        totals = walked(graph, min(10 * len(graph.names), 100_000))
        learned, source = LearnedGraph.of(graph, totals.flags, totals.rewards, 100), as_networkx(graph)
        for strategy, candidate in (rows := candidates(Inputs.of_learned(learned), 0)).items():
            ends = sample_pairs(graph, 3 if strategy in BASELINES else 40, 0)
            for pair, path in zip(ends.tolist(), candidate.find(ends).split(), strict=True):
                literal.assert_valid(source, path, *pair)
                assert strategy != "shortest" or len(path) - 1 == nx.shortest_path_length(source, *pair)
        if file.name in QUALITY:
            ends = sample_pairs(graph, 20_000, 0)
            lengths = rows["landmark"].find(ends).sizes - 1
            stretches.append(np.mean(lengths / (rows["shortest"].find(ends).sizes - 1)))
    assert len(stretches) == len(QUALITY)
    assert np.mean(stretches) <= 1.03
    assert max(stretches) <= 1.12


def assert_navigable(network):
    """With default options, in both engines."""
    network.learn()
    graph = network.graph()
    source = as_networkx(graph)
    ends = sample_pairs(graph, 12, 0).tolist()
    pairs = [(graph.names[a], graph.names[b]) for a, b in ends]
    for strategy in STRATEGIES:
        count = 2 if strategy in BASELINES else len(pairs)
        tables = [network.paths(pairs[:count], strategy, engine=engine) for engine in ("memory", "cypher")]
        assert tables[0]["length"].equals(tables[1]["length"])
        for pair, *paths in zip(ends, tables[0]["path"], tables[1]["path"], strict=False):
            if paths[0] is None and strategy in BASELINES:
                continue  # They are bounded, and give up on a long line.
            for path in paths:
                literal.assert_valid(source, [graph.positions[name] for name in path], *pair)
            assert strategy != "shortest" or len(paths[0]) - 1 == nx.shortest_path_length(source, *pair)
    assert network.path(*pairs[0]).shortest_length == nx.shortest_path_length(source, *ends[0])


@pytest.mark.stress
def test_every_real_network_is_navigable_when_stored(db, data):
    for file in real_networks(data):
        assert_navigable(
            db.load(
                file,
                "real",
                directed=False,
                weight="hops",
                **({"source": 3, "target": 5} if "openflights" in file.name else {}),
            )
        )
        db.drop("real")


@pytest.mark.stress
@pytest.mark.parametrize("shape", ["path", "grid", "star", "crumbs"])
def test_awkward_shapes_are_navigable(db, shape):
    if shape == "crumbs":
        edges = [(5 * crumb + a, 5 * crumb + b) for crumb in range(10_000) for a, b in nx.house_graph().edges]
        assert_navigable(db.load(nx.Graph(edges), shape))
    else:
        assert_navigable(db.generate(shape, shape, nodes=250_000 if shape == "grid" else 100_000))
