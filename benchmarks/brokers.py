"""How well and how fast flags find the top of exact betweenness, beside degree and sampled betweenness."""

import random
from functools import partial
from statistics import fmean

import networkit
import networkx as nx
import numpy as np

from benchmarks.bench import race, table
from graphnav.learning.centrality.measures import betweenness, pagerank, sample_sources
from graphnav.learning.hotspots import ranking
from graphnav.learning.learn import walked

TOP, SEEDS, FEW_PAIRS, SOURCES = 50, range(3), 10_000, 100
REAL = [
    "email-Eu-core",
    "AS routers",
    "wiki-Vote",
    "Gnutella08",
    "facebook",
    "GrQc",
    "power grid",
    "Minnesota roads",
]


def planted(shortcuts, seed=1):
    """Ten teams of 200 in a ring, of mean degree 10. Each of the last ten nodes has 4 links into each of two."""
    rng = random.Random(seed)
    graph = nx.disjoint_union_all(nx.gnm_random_graph(200, 1000, rng) for _ in range(10))
    for broker in range(10):
        for team in (broker, (broker + 1) % 10):
            graph.add_edges_from((2000 + broker, 200 * team + member) for member in rng.sample(range(200), 4))
    graph.add_edges_from(rng.sample(range(2000), 2) for _ in range(shortcuts))
    return graph


def inputs(bench):
    yield from ((f"Planted, {count} shortcuts", planted(count)) for count in (0, 100))
    yield from bench.files(*REAL)


def methods(graph):
    """Each takes a seed, and returns the nodes that it ranks highest. All ignore direction."""
    arcs, peer = graph.adjacency, networkit.Graph(len(graph.names))
    for low, high in np.transpose(graph.edge_ends).tolist():
        peer.addEdge(low, high)

    def estimate(seed):
        networkit.setSeed(seed, useThreadId=True)
        return np.array(networkit.centrality.EstimateBetweenness(peer, SOURCES, parallel=True).run().scores())

    scores = {
        "Degree": lambda _: arcs.degrees,
        "PageRank": lambda _: pagerank(arcs),
        f"Flags, {FEW_PAIRS:,} pairs": lambda seed: walked(graph, FEW_PAIRS, seed).flags,
        "Flags, default": lambda seed: walked(graph, None, seed).flags,
        f"Brandes, {SOURCES} sources": lambda seed: betweenness(arcs, sample_sources(arcs, SOURCES, seed)),
        f"NetworKit, {SOURCES}": estimate,
    }
    return {name: lambda seed, score=score: ranking(score(seed))[:TOP] for name, score in scores.items()}


def exact_top(graph):
    return ranking(betweenness(graph.adjacency, sample_sources(graph.adjacency, len(graph.names))))[:TOP]


def recall(method, exact):
    return f"{fmean(len(np.intersect1d(method(seed), exact)) / TOP for seed in SEEDS):.0%}"


def run(bench):
    def in_gds(seed):
        return np.ravel(bench.peer("gds_betweenness", sources=SOURCES, seed=seed, top=TOP))

    row = None
    for name, data in inputs(bench):
        network = bench.db.load(data, "peer", directed=False, replace=True)
        graph = network.graph()
        tried, exact = methods(graph) | {f"GDS, {SOURCES}": in_gds}, exact_top(graph)
        with bench.projected(network):
            recalls = [recall(method, exact) for method in tried.values()]
            times = race(*(partial(method, 0) for method in tried.values()), runs=2)
        row = row or table(f"Share of the top {TOP} found, ms", *tried)
        row(name, *(f"{found}, {1000 * time:,.1f}" for found, time in zip(recalls, times, strict=True)))
