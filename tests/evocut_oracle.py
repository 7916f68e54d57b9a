"""EvoCut's pseudocode in NetworkX: every power is counted afresh for every newcomer."""

import random
from itertools import count, product

import networkx as nx
import numpy as np

from graphnav.core.graph import Graph
from graphnav.core.randomness import stream
from graphnav.growth.evocut.draws import leader_draw, shell_draw
from graphnav.growth.evocut.rule import CHOICES, GrowthRule

VARIANTS = [
    {"model": model, "shell": shell, "choice": choice, "links": links}
    for (model, shell), choice, links in product(
        [("a", "boundary"), ("b", "boundary"), ("b", "sphere")], CHOICES, [1, 2, 3]
    )
]


def variant_id(variant):
    return "-".join(map(str, variant.values()))


def distances(graph, node, radius):
    return nx.single_source_shortest_path_length(graph, node, radius)


def cut(graph, node, radius):
    return list(nx.edge_boundary(graph, distances(graph, node, radius)))


def powers(graph, radius):
    return [len(cut(graph, node, radius)) for node in range(len(graph))]


def shell(graph, node, radius, kind):
    if kind == "boundary":
        return sorted({inside for inside, _ in cut(graph, node, radius)})
    return sorted(other for other, distance in distances(graph, node, radius).items() if distance == radius)


def pick_leaders(graph, power, rule: GrowthRule):
    newcomer, wanted = len(graph), min(rule.links, len(graph))
    if rule.choice == "max":
        return sorted(graph, key=lambda node: (-power[node], node))[:wanted]

    def place(node):
        """Tickets go by index, but with one link a leaf's come straight after its older neighbour's."""
        return (min(node, *graph[node]) if rule.links == 1 and len(graph[node]) == 1 else node), node

    leaders, attempts = [], count()
    while len(leaders) < wanted:
        tickets = [
            node for node in sorted(graph, key=place) if node not in leaders for _ in range(power[node])
        ]
        tickets = tickets or range(newcomer)
        leader = tickets[leader_draw(stream(rule.seed, "evocut"), newcomer, next(attempts)) % len(tickets)]
        if leader not in leaders:
            leaders.append(leader)
    return leaders


def grow(start, nodes, rule: GrowthRule):
    """Return the grown graph, each newcomer's first leader, and the counts of the two fallbacks."""
    graph, first_leaders, fallbacks = start.copy(), [], [0, 0]
    for newcomer in range(len(start), nodes):
        power = powers(graph, rule.radius)
        fallbacks[0] += not any(power)
        targets = pick_leaders(graph, power, rule)
        first_leaders.append(targets[0])
        if rule.model == "b":
            for link, leader in enumerate(targets):
                if members := shell(graph, leader, rule.radius, rule.shell):
                    targets[link] = members[
                        shell_draw(stream(rule.seed, "evocut"), newcomer, link) % len(members)
                    ]
                else:
                    fallbacks[1] += 1
        graph.add_edges_from((newcomer, target) for target in targets)
    return graph, first_leaders, fallbacks


def random_start(seed, most=14):
    """Trees, rings with chords, and sparse or dense random graphs, often in pieces and with lone nodes."""
    rng = random.Random(seed)
    nodes = rng.randint(1, most)
    graph = nx.empty_graph(nodes)
    if seed % 3:
        graph.add_edges_from((node, rng.randrange(max(0, node - 3), node)) for node in range(1, nodes))
    extra = rng.choice([0, 1, 2, nodes // 2, nodes]) if nodes > 1 else 0
    graph.add_edges_from(rng.sample(range(nodes), 2) for _ in range(extra))
    if seed % 2:
        graph = nx.relabel_nodes(graph, dict(enumerate(rng.sample(range(nodes), nodes))))
    return graph


def with_repeats(graph, seed):
    """The same edges as a directed multigraph, with parallel links, mirror images and self-loops."""
    rng, links = random.Random(seed), nx.empty_graph(len(graph), nx.MultiDiGraph)
    for ends in [*graph.edges, *((node, node) for node in graph if rng.random() < 0.3)]:
        for _ in range(rng.choice([1, 2, 3])):
            links.add_edge(*rng.sample(ends, 2), cost=rng.random())
    return links


def as_graph(graph):
    ends = np.array(graph.edges, np.int32).reshape(-1, 2)
    return Graph.numbered(len(graph), ends[:, 0], ends[:, 1])


def edge_set(edges):
    return {frozenset(edge) for edge in edges}


def edges_of(graph: Graph):
    return edge_set(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))
