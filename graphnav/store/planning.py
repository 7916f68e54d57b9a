"""Cutting a graph into batches that two sessions can store without waiting for each other's locks."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from graphnav.graph import Counts, Graph

ROUNDS = 16


class Batch(NamedTuple):
    """The nodes and edges that one transaction creates."""

    nodes: Counts
    edges: Counts


def plan(graph: Graph, budget: int) -> tuple[list[list[Batch]], list[Batch]]:
    """The batches of each half of the graph, and those of the links between the halves.

    A link is created with its later node, which being new needs no lock and no look-up. `budget` is how many
    plain links make a batch; nodes and properties count for more.
    """
    link_cost = max(1, len(graph.edge_properties.columns) // 2)
    node_cost = max(2, len(graph.node_properties.columns) // 2)
    later = np.maximum(graph.sources, graph.targets)

    def batches(has_node: NDArray[np.bool_], has_edge: NDArray[np.bool_]) -> list[Batch]:
        nodes, edges = np.flatnonzero(has_node), np.flatnonzero(has_edge)
        edges = edges[np.argsort(later[edges])]
        # What has been spent when each node, and each link, has its turn.
        node_turns = node_cost * np.arange(len(nodes)) + link_cost * later[edges].searchsorted(nodes)
        link_turns = link_cost * np.arange(len(edges)) + node_cost * nodes.searchsorted(later[edges], "right")
        total = node_cost * len(nodes) + link_cost * len(edges)
        cuts = np.linspace(0, total, -(-total // budget) + 1)
        bounds = np.column_stack([node_turns.searchsorted(cuts), link_turns.searchsorted(cuts)])
        return [Batch(nodes[a[0] : b[0]], edges[a[1] : b[1]]) for a, b in pairwise(bounds)]

    small = node_cost * len(graph.names) + link_cost * len(later) <= budget
    second = np.zeros(len(graph.names), bool) if small else _second_half(graph, node_cost, link_cost)
    halves = [batches(half, half[graph.sources] & half[graph.targets]) for half in (~second, second)]
    return halves, batches(np.zeros_like(second), second[graph.sources] != second[graph.targets])


def _second_half(graph: Graph, node_cost: int, link_cost: int) -> NDArray[np.bool_]:
    """Nodes that cost about as much as the others, and have few edges to them.

    Each node begins with a random leaning and then leans more and more as its neighbours do. That leaves
    between the halves a third of a random graph's edges, and far fewer of one with communities.
    """
    nodes, marks = len(graph.names), np.ones(len(graph.sources), np.float32)
    links = coo_array((marks, (graph.sources, graph.targets)), shape=(nodes, nodes))
    degrees = graph.degrees.astype(np.float32)
    costs = node_cost + link_cost * degrees / 2
    shares = costs / costs.sum()
    leanings = np.random.default_rng(0).standard_normal(nodes, np.float32)
    for _ in range(ROUNDS):
        leanings = 0.3 * leanings + (links @ leanings + links.T @ leanings) / np.maximum(degrees, 1)
        leanings -= (leanings * shares).sum()  # Neither side may win everyone over.
        leanings = np.tanh(leanings / (2 * (abs(leanings) * shares).sum() + 1e-9))
    order = np.argsort(leanings)
    second = np.empty(nodes, bool)
    second[order] = np.cumsum(shares[order], dtype=np.float64) > 0.5
    return second
