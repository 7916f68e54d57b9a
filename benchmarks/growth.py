"""Pulling power, and EvoCut growth."""

import random
from functools import partial
from itertools import product

import networkx as nx

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav.growth.evocut import GrowthRule, cypher_balls, grow_graph
from graphnav.growth.evocut.kernels.powers import pulling_powers

SAMPLE, MILLION, STORED = 300, 1_000_000, 300_000


def networkx_powers(graph, nodes):
    return [nx.cut_size(graph, nx.single_source_shortest_path_length(graph, node, 2)) for node in nodes]


def powers(bench):
    row = table(
        "Power, k = 2, s", "memory", "NetworkX", "Ratio (goal 1,000×)", "cypher", "Node by node", "Ratio (5×)"
    )
    for network in bench.networks("Enron"):
        graph = network.graph()
        nodes, edges = len(graph.names), len(graph.sources)
        plain = nx.Graph(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))
        sample = random.Random(1).sample(sorted(plain), SAMPLE)
        memory, peer, cypher, naive = race(
            partial(pulling_powers, graph.adjacency, 2),
            partial(networkx_powers, plain, sample),
            partial(cypher_balls.pulling_powers, bench.db.connection, network.name, nodes, edges, 2),
            partial(bench.peer, "power_node_by_node", network=network.name, indices=sample),
        )
        peer, naive = peer * nodes / SAMPLE, naive * nodes / SAMPLE
        row(network.name, memory, peer, ratio(peer / memory, 1000), cypher, naive, ratio(naive / cypher, 5))


def planning():
    [peer] = race(partial(nx.barabasi_albert_graph, MILLION, 1, seed=1))
    row = table(
        f"A million nodes, s (NetworkX's BA: {peer:.1f}; goal 2×)", *(f"k = {radius}" for radius in range(5))
    )
    for model, choice in product("ab", ("max", "proportional")):
        rules = [GrowthRule(model=model, choice=choice, radius=radius) for radius in range(5)]
        times = race(*(partial(grow_graph, None, MILLION, rule) for rule in rules))
        row(f"{model.upper()}, {choice}", *(f"{time:.2f} ({ratio(peer / time, 2)})" for time in times))


def storing(bench):
    def store(method, *arguments, **options):
        return lambda: method(*arguments, name=f"run {next(RUN_NUMBERS)}", **options)

    [(_, file)] = bench.files("tree 300k")
    grow = partial(bench.db.grow, nodes=STORED, radius=2)
    times = race(store(grow), store(grow, choice="proportional"), store(bench.db.load, file))
    row = table("300,000 nodes, s", "`grow`, max", "`grow`, proportional", "`load` of a tree")
    row("Planned and stored", *times)


def run(bench):
    powers(bench)
    planning()
    storing(bench)
