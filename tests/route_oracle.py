"""Random multigraphs, and route questions answered by NetworkX."""

import random
from itertools import pairwise

import networkx as nx
import pytest

COSTS = {"whole": [0, 0, 1, 1, 2, 5], "fractional": [0.0, 0.1, 0.2, 0.3, 1 / 3, 2.5], "tied": [1, 2]}


def random_multigraph(seed, *, directed=True, costs="whole", nodes=16):
    """With loops, parallel links, sinks, several components, and some links that lack the cost."""
    chance = random.Random(seed)
    graph = nx.MultiDiGraph() if directed else nx.MultiGraph()
    graph.add_nodes_from((str(node), {"zone": chance.choice("xxxy")}) for node in range(nodes))
    for group in (range(nodes - 4), range(nodes - 4, nodes - 1)):
        for _ in range(3 * len(group)):
            values = {"line": chance.choice("abc"), "toll": chance.choice(COSTS[costs])}
            if chance.random() < 0.08:
                del values["toll"]
            graph.add_edge(str(chance.choice(group)), str(chance.choice(group)), **values)
    return graph


def allowed(graph, weight, *, directed, keep=lambda link: True):
    """A DiGraph whose `cost` is that of the cheapest link that is kept and has the weight."""
    arcs = nx.DiGraph()
    arcs.add_nodes_from(graph.nodes(data=True))
    for a, b, link in graph.edges(data=True):
        cost = 1 if weight == "hops" else link.get(weight)
        for tail, head in [(a, b)] if directed else [(a, b), (b, a)]:
            if a != b and cost is not None and keep(link):
                arcs.add_edge(
                    tail, head, cost=min(cost, arcs.get_edge_data(tail, head, {"cost": cost})["cost"])
                )
    return arcs


def cheapest(arcs, source, target, blocked=()):
    """The cost, or None."""
    open_arcs = nx.restricted_view(arcs, set(blocked) - {source, target}, [])
    return nx.single_source_dijkstra_path_length(open_arcs, source, weight="cost").get(target)


def assert_route(arcs, nodes, cost, source, target, blocked=()):
    """It can be travelled, has no loop, costs what it says, and none is cheaper."""
    best = cheapest(arcs, source, target, blocked)
    if best is None:
        assert nodes is None
        return
    assert (nodes[0], nodes[-1], len(set(nodes))) == (source, target, len(nodes))
    assert not set(nodes[1:-1]) & set(blocked)
    assert sum(arcs.edges[hop]["cost"] for hop in pairwise(nodes)) == pytest.approx(best)
    assert cost == pytest.approx(best)


def assert_table(arcs, table, blocked=()):
    for row in table.itertuples():
        assert_route(arcs, row.path, row.cost, row.source, row.target, blocked)


def assert_costs(arcs, table, blocked=()):
    expected = [cheapest(arcs, row.source, row.target, blocked) for row in table.itertuples()]
    assert table["cost"].tolist() == pytest.approx(
        [float("nan") if c is None else c for c in expected], nan_ok=True
    )
