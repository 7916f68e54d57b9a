"""The navigation paper's rules, as literally as NetworkX allows. Nodes are 0, 1, 2… so that ties go by index.

Only the random numbers are graphnav's.
"""

from collections import Counter
from fractions import Fraction
from itertools import count, pairwise

import networkx as nx
import numpy as np

from graphnav.core.graph import Graph
from graphnav.core.randomness import draw, short_draw, stream
from graphnav.learning.pairs import Pairs


def as_graph(graph):
    ends = np.array(graph.edges, np.int32).reshape(-1, 2)
    return Graph.numbered(len(graph), ends[:, 0], ends[:, 1])


def random_graph(seed):
    """Small, and often with several components, leaves and nodes without edges."""
    graph = nx.gnm_random_graph(8 + seed * 7 % 33, 7 + seed * 13 % 50, seed=seed)
    graph.add_edge(0, 1)
    return graph


def erase_loops(walk):
    path = []
    for node in walk:
        path = [*path[: path.index(node)], node] if node in path else [*path, node]
    return path


def two_walks(graph, u, v, key):
    """In a DiGraph the second walker goes against the arrows."""
    ways = graph, graph.reverse(copy=False) if graph.is_directed() else graph
    walks, visited = ([u], [v]), ({u}, {v})
    for step in count():
        for walker in (0, 1):
            neighbours = sorted(ways[walker][walks[walker][-1]])
            node = neighbours[short_draw(draw(key, walker), step) % len(neighbours)]
            walks[walker].append(node)
            visited[walker].add(node)
            if node in visited[1 - walker]:
                return node, walks
    raise AssertionError


def learn(graph, pairs, seed):
    """Algorithm 1: flags, exact rewards by arc, and the steps of each pair."""
    flags, rewards, steps = Counter(), Counter(), []
    sequence = Pairs(as_graph(graph).components, pairs, stream(seed, "pairs"))[:].tolist()
    for number, (u, v) in enumerate(sequence):
        h, walks = two_walks(graph, u, v, draw(stream(seed, "walks"), number))
        flags[h] += 1
        steps.append(sum(map(len, walks)) - 2)
        for walk in walks:
            path = erase_loops(walk[: walk.index(h) + 1])
            for arc in pairwise(path):
                rewards[arc] += Fraction(1, len(path) - 1)
    return flags, rewards, steps


def strong_parts(multigraph):
    """The arcs that lie within a strongly connected component, without loops or repeats."""
    graph = nx.DiGraph(multigraph)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if a == b or not nx.has_path(graph, b, a)])
    return graph


def learn_directed(graph, pairs, seed):
    """Flags, and the rewards of the walkers from sources and from targets, each by the way that they moved."""
    parts = sorted(nx.strongly_connected_components(graph), key=min)
    components = np.array(
        [next(at for at, part in enumerate(parts) if node in part) for node in sorted(graph)]
    )
    flags, rewards = Counter(), (Counter(), Counter())
    for number, (u, v) in enumerate(Pairs(components, pairs, stream(seed, "pairs"))[:].tolist()):
        h, walks = two_walks(graph, u, v, draw(stream(seed, "walks"), number))
        flags[h] += 1
        for walk, earned in zip(walks, rewards, strict=True):
            path = erase_loops(walk[: walk.index(h) + 1])
            earned.update(dict.fromkeys(pairwise(path), 1 / max(len(path) - 1, 1)))
    return flags, *rewards


def greedy_directed(graph, forward, backward, hotspots, source, target):
    up, down = climb(graph, forward, hotspots, source), climb(graph.reverse(), backward, hotspots, target)
    middles = list(nx.all_shortest_paths(graph, up[-1], down[-1]))
    from_lower_ranked = hotspots.index(up[-1]) > hotspots.index(down[-1])
    return erase_loops(
        up + min(middles, key=lambda path: path if from_lower_ranked else path[::-1]) + down[::-1]
    )


def climb(graph, rewards, hotspots, start):
    path, visited = [start], {start}
    while path[-1] not in hotspots:
        options = [node for node in sorted(graph[path[-1]]) if node not in visited]
        if options:
            path.append(max(options, key=lambda node: rewards[path[-1], node]))
            visited.add(path[-1])
        else:
            path.pop()
    return path


def greedy(graph, rewards, hotspots, source, target):
    """`hotspots` is in order of rank. The lookup's ties go to the lowest indices, from the lower-ranked end."""
    up, down = (climb(graph, rewards, hotspots, end) for end in (source, target))
    high, low = sorted([up[-1], down[-1]], key=hotspots.index)
    middle = min(nx.all_shortest_paths(graph, low, high))
    return erase_loops(up + (middle if low == up[-1] else middle[::-1]) + down[::-1])


def landmark_length(graph, rewards, roots, source, target):
    """Through each of the four nearest roots, the shortest path on the nodes of the two climbs."""
    depths = [nx.single_source_shortest_path_length(graph, root) for root in roots]
    usable = [depth for depth in depths if source in depth]
    lengths = []
    for depth in sorted(usable, key=lambda depth: depth[source] + depth[target])[:4]:
        nodes = set()
        for node in (source, target):
            nodes.add(node)
            while depth[node]:
                parents = [other for other in sorted(graph[node]) if depth[other] < depth[node]]
                node = max(parents, key=lambda other, node=node: rewards[node, other])
                nodes.add(node)
        lengths.append(nx.shortest_path_length(graph.subgraph(nodes), source, target))
    return min(lengths)


def assert_valid(graph, path, source, target):
    assert (path[0], path[-1]) == (source, target)
    assert len(set(path)) == len(path)
    assert all(graph.has_edge(*hop) for hop in pairwise(path))


def stored_learning(network):
    """Flags, rewards by arc and ranked hotspots, as the database holds them, with whole numbers for names."""
    graph = network.to_networkx()
    flags = Counter({int(node): flag for node, flag in graph.nodes(data="flag")})
    rewards = Counter({(int(a), int(b)): reward for a, b, reward, _ in network.rewards().to_numpy()})
    return flags, rewards, [int(name) for name in network.hotspots()["name"]]
