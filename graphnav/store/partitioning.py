"""Recursive graph bisection, so that two sessions can store a graph without waiting for each other's locks."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from graphnav.core.graph import Counts, Graph, Indices, count_degrees
from graphnav.store.sizing import row_sizes

ROUNDS = 4
ITERATIONS = 20
CUT_BATCH_DIVISOR = 4
"""Neo4j also locks an older link at each end of a new one. Smaller batches seldom want the same one at once."""


class Batch(NamedTuple):
    """The nodes and links that one transaction creates."""

    nodes: Counts
    links: Counts


def partition(graph: Graph, budget: int) -> Iterator[list[list[Batch]]]:
    """A few rounds, each with a queue of batches for either session. The queues of a round share no node.

    Each round bisects what is left, and passes the cut on to the next. The first creates the nodes: a
    link comes with its later node, which being new needs no lock and no look-up. `budget` is how many plain
    links make a batch; nodes, properties and long texts count for more.
    """
    link_costs = row_sizes(graph.edge_properties, len(graph.sources))
    node_costs = row_sizes(graph.node_properties, len(graph.names)).clip(min=2)

    def batches(nodes: Counts, edges: Counts, size: int) -> list[Batch]:
        later = np.maximum(graph.sources[edges], graph.targets[edges]).astype(np.int64)
        # One sort puts each link after its later node. From the top: that node, a bit for links, the item.
        items = np.sort(np.concatenate([nodes << 33 | nodes, later << 33 | 1 << 32 | edges]))
        links = items & 1 << 32 > 0
        items &= 0xFFFFFFFF
        costs = np.empty(len(items), np.int64)
        costs[links], costs[~links] = link_costs[items[links]], node_costs[items[~links]]
        spent, total = np.cumsum(costs), costs.sum()
        cuts = np.unique(spent.searchsorted(np.linspace(0, total, -(-total // size) + 1), "right"))
        return [Batch(items[a:b][~links[a:b]], items[a:b][links[a:b]]) for a, b in pairwise(cuts)]

    nodes, edges, size = np.arange(len(graph.names)), np.arange(len(graph.sources)), budget
    sources, targets = graph.sources, graph.targets
    for rounds_left in reversed(range(ROUNDS)):
        degrees = count_degrees(len(graph.names), sources, targets)
        costs = (link_costs[edges].mean() if len(edges) else 0) * degrees / 2 + (
            node_costs if len(nodes) else 0
        )
        is_split = rounds_left and costs.sum() > size
        sides = _bisect(sources, targets, degrees, costs) if is_split else np.zeros(len(costs), bool)
        here, there = sides[sources], sides[targets]
        yield [
            batches(nodes[sides[nodes] == side], edges[(here == side) & (there == side)], size)
            for side in (False, True)
        ]
        if not len(between := np.flatnonzero(here != there)):
            return
        nodes, edges, size = nodes[:0], edges[between], max(1, budget // CUT_BATCH_DIVISOR)
        sources, targets = sources[between], targets[between]


def _bisect(
    sources: Indices, targets: Indices, degrees: Counts, costs: NDArray[np.float64]
) -> NDArray[np.bool_]:
    """Two sides that cost about the same, and have few edges between them.

    Mean-field annealing: each node's spin starts at random and follows the mean of
    its neighbours' as the temperature falls. The cut is under a third of a sparse random graph's edges.
    """
    nodes = len(costs)
    shares, divisors = np.array([costs / costs.sum(), np.maximum(degrees, 1)], np.float32)
    links = coo_array((np.ones(len(sources), np.float32), (sources, targets)), shape=(nodes, nodes))
    backward = links.T
    spins = np.random.default_rng(0).standard_normal(nodes, np.float32)
    previous = np.zeros_like(spins)
    for iteration in range(ITERATIONS):
        field = (links @ spins + backward @ spins) / divisors
        field += 0.3 * (spins - previous)  # Momentum halves the iterations.
        field -= (field * shares).sum()  # A zero mean keeps the sides balanced.
        inverse_temperature = 0.2 + iteration / ITERATIONS
        previous, spins = spins, np.tanh(inverse_temperature / ((abs(field) * shares).sum() + 1e-9) * field)
    order = np.argsort(spins)
    sides = np.empty(nodes, bool)
    sides[order] = np.cumsum(shares[order], dtype=np.float64) > 0.5
    return sides
