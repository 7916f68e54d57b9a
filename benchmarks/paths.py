"""Batch paths, names in and names out, in both engines."""

from functools import partial

import igraph
import networkx as nx
import numpy as np

from benchmarks.bench import named_pairs, race, ratio, table
from benchmarks.route_peers import NetworKit
from graphnav.navigation.cost_graph import CostGraph

PAIRS, CYPHER_PAIRS, SLOW_PAIRS, GDS_PAIRS = 100_000, 10_000, 1_000, 30


def igraph_finder(graph):
    peer = igraph.Graph(
        len(graph.names), list(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))
    )
    names, positions = graph.names, graph.positions
    return lambda source, target: [
        names[n] for n in peer.get_shortest_path(positions[source], positions[target])
    ]


def each(find, pairs):
    return [find(*pair) for pair in pairs]


def in_python(network, graph):
    pairs = named_pairs(graph, PAIRS)
    plain = nx.Graph(zip(graph.name_array[graph.sources], graph.name_array[graph.targets], strict=True))
    *ours, best, slow, slower = race(
        *(partial(network.paths, pairs, strategy) for strategy in ("greedy", "landmark", "shortest")),
        partial(NetworKit(CostGraph.of(graph, np.ones(len(graph.sources)), directed=False)).routes, pairs),
        partial(each, partial(nx.bidirectional_shortest_path, plain), pairs[:SLOW_PAIRS]),
        partial(each, igraph_finder(graph), pairs[:SLOW_PAIRS]),
    )
    cells = [
        f"{time / PAIRS * 1e6:.2f} ({ratio(best / time, goal)})"
        for time, goal in zip(ours, (4, 4, 2), strict=True)
    ]
    return *cells, best / PAIRS * 1e6, slow / SLOW_PAIRS * 1e6, slower / SLOW_PAIRS * 1e6


def in_cypher(bench, network, graph):
    pairs = named_pairs(graph, CYPHER_PAIRS)
    with bench.projected(network):
        *ours, peer, gds = race(
            *(
                partial(network.paths, pairs, strategy, engine="cypher")
                for strategy in ("greedy", "landmark")
            ),
            partial(bench.peer, "shortest_paths", network=network.name, pairs=pairs),
            partial(bench.peer, "gds_dijkstra", network=network.name, pairs=pairs[:GDS_PAIRS]),
        )
    cells = [
        f"{time / len(pairs) * 1e6:.0f} ({ratio(peer / time, goal)})"
        for time, goal in zip(ours, (2, 1), strict=True)
    ]
    return *cells, peer / len(pairs) * 1e6, gds / GDS_PAIRS * 1e6


def run(bench):
    cypher_rows = []
    row = table(
        "µs a pair, Python",
        "`greedy` (goal 4×)",
        "`landmark` (4×)",
        "`shortest` (2×)",
        "NetworKit",
        "NetworkX",
        "igraph",
    )
    for network in bench.networks("facebook", "Enron", "Slashdot", "BA 500k"):
        network.learn()
        graph = network.graph()
        row(network.name, *in_python(network, graph))
        cypher_rows.append((network.name, *in_cypher(bench, network, graph)))

    row = table(
        "µs a pair, Cypher", "`greedy` (goal 2×)", "`landmark` (1×)", "`shortestPath`", "GDS Dijkstra"
    )
    for cells in cypher_rows:
        row(*cells)
