"""Cutting a graph into batches that two sessions can store without waiting for each other's locks."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from graphnav.graph import Counts, Graph, Indices

ROUNDS = 4
SWEEPS = 20
SMALLER = 4
"""Neo4j also locks an older link at each end of a new one. Smaller batches seldom want the same one at once."""


class Batch(NamedTuple):
    """The nodes and edges that one transaction creates."""

    nodes: Counts
    edges: Counts


def plan(graph: Graph, budget: int) -> Iterator[list[list[Batch]]]:
    """ROUNDS rounds, each with a queue of batches for either session. The queues of a round share no node.

    Each round halves what is left, and passes on the edges between its halves. The first creates the nodes: a
    link comes with its later node, which being new needs no lock and no look-up. `budget` is how many plain
    links make a batch; nodes and properties count for more.
    """
    link_cost = max(1, len(graph.edge_properties.columns) // 2)
    node_cost = max(2, len(graph.node_properties.columns) // 2)

    def batches(nodes: Counts, edges: Counts, size: int) -> list[Batch]:
        later = np.maximum(graph.sources[edges], graph.targets[edges])
        order = np.argsort(later)
        edges, later = edges[order], later[order]
        # What has been spent when each node, and each link, has its turn.
        node_turns = node_cost * np.arange(len(nodes)) + link_cost * later.searchsorted(nodes)
        link_turns = link_cost * np.arange(len(edges)) + node_cost * nodes.searchsorted(later, "right")
        total = node_cost * len(nodes) + link_cost * len(edges)
        cuts = np.linspace(0, total, -(-total // size) + 1)
        bounds = np.column_stack([node_turns.searchsorted(cuts), link_turns.searchsorted(cuts)])
        return [Batch(nodes[a[0] : b[0]], edges[a[1] : b[1]]) for a, b in pairwise(bounds)]

    nodes, edges, size = np.arange(len(graph.names)), np.arange(len(graph.sources)), budget
    for to_come in reversed(range(ROUNDS)):
        sources, targets = graph.sources[edges], graph.targets[edges]
        degrees = np.bincount(np.append(sources, targets), minlength=len(graph.names))
        costs = link_cost * degrees / 2 + (node_cost if len(nodes) else 0)
        halved = to_come and costs.sum() > size
        sides = _sides(sources, targets, degrees, costs) if halved else np.zeros(len(costs), bool)
        here, there = sides[sources], sides[targets]
        yield [
            batches(nodes[sides[nodes] == side], edges[(here == side) & (there == side)], size)
            for side in (False, True)
        ]
        nodes, edges, size = nodes[:0], edges[here != there], max(1, budget // SMALLER)


def _sides(
    sources: Indices, targets: Indices, degrees: Counts, costs: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Two sides that cost about the same, and have few edges between them.

    Each node begins with a random leaning and then leans more and more as its neighbours do. That leaves
    between the sides under a third of a sparse random graph's edges, and far fewer of one with communities.
    """
    nodes = len(costs)
    shares, divisors = np.array([costs / costs.sum(), np.maximum(degrees, 1)], np.float32)
    links = coo_array((np.ones(len(sources), np.float32), (sources, targets)), shape=(nodes, nodes))
    backward = links.T
    leanings = np.random.default_rng(0).standard_normal(nodes, np.float32)
    before = np.zeros_like(leanings)
    for sweep in range(SWEEPS):
        pull = (links @ leanings + backward @ leanings) / divisors
        pull += 0.3 * (leanings - before)  # Momentum saves half of the sweeps.
        pull -= (pull * shares).sum()  # Neither side may win everyone over.
        firmness = 0.2 + sweep / SWEEPS
        before, leanings = leanings, np.tanh(firmness / ((abs(pull) * shares).sum() + 1e-9) * pull)
    order = np.argsort(leanings)
    sides = np.empty(nodes, bool)
    sides[order] = np.cumsum(shares[order], dtype=np.float64) > 0.5
    return sides
