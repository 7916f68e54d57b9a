"""The inner loops of the random models. Each does one span of the work, so that Ctrl-C is handled promptly."""

import math

import numpy as np
from numpy.typing import NDArray

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Indices
from graphnav.core.randomness import draw


@helper
def _fraction(key: int, position: int) -> float:
    """A uniform number in [0, 1)."""
    return float(draw(key, position) >> 9) / 2.0**53


@kernel
def attach_preferentially(
    targets: Indices, chosen_by: Indices, start: int, stop: int, attractiveness: float, oldest: int, key: int
) -> None:
    """Give each newcomer a row of distinct targets, drawn in proportion to links received + attractiveness.

    The first newcomer's row is filled already. Nodes before `oldest` have no attractiveness.
    """
    links = targets.shape[1]
    for node in range(start, stop):
        received = (node - links) * links
        own_key, tries, found = draw(key, node), 0, 0
        while found < links:
            ticket = _fraction(own_key, tries) * (received + attractiveness * (node - oldest))
            tries += 1
            if ticket < received:
                target = targets[int(ticket) // links, int(ticket) % links]
            else:
                target = min(oldest + int((ticket - received) / attractiveness), node - 1)
            if chosen_by[target] != node:
                chosen_by[target] = node
                targets[node - links, found] = target
                found += 1


@helper
def _add_edge(heads: Indices, earlier: Indices, latest: Indices, arcs: int, source: int, target: int) -> int:
    heads[arcs], earlier[arcs], latest[source] = target, latest[source], arcs
    heads[arcs + 1], earlier[arcs + 1], latest[target] = source, latest[target], arcs + 1
    return arcs + 2


@kernel
def duplicate_nodes(
    heads: Indices,
    earlier: Indices,
    latest: Indices,
    chosen_by: Indices,
    start: int,
    arcs: int,
    deletion: float,
    mutation: float,
    key: int,
) -> tuple[int, int]:
    """Add copies of random nodes until all exist or the arcs might not fit. Return both counts.

    Each node's arcs form a linked list from `latest[node]` through `earlier`. Arcs 2e and 2e + 1 are edge e.
    """
    if arcs == 0:
        for node in range(start):
            arcs = _add_edge(heads, earlier, latest, arcs, node, (node + 1) % start)
    for node in range(start, len(latest)):
        if arcs + 2 * node > len(heads):
            return node, arcs
        own_key, used = draw(key, node), 1
        arc = latest[draw(own_key, 0) % node]
        while arc >= 0:
            if _fraction(own_key, used) >= deletion:
                chosen_by[heads[arc]] = node
                arcs = _add_edge(heads, earlier, latest, arcs, node, heads[arc])
            arc, used = earlier[arc], used + 1
        # Geometric gaps stand for one coin toss for each older node.
        other, log_miss = -1.0, math.log1p(-min(mutation / node, 1.0))
        while mutation > 0:
            other += 1 + np.floor(math.log1p(-_fraction(own_key, used)) / log_miss)
            used += 1
            if other >= node:
                break
            if chosen_by[int(other)] != node:
                arcs = _add_edge(heads, earlier, latest, arcs, node, int(other))
    return len(latest), arcs


@kernel
def expected_duplicated_edges(start: int, nodes: int, deletion: float, mutation: float) -> float:
    """The mean number of edges that `duplicate_nodes` ends with, from a ring of `start` nodes."""
    edges = float(start)
    for present in range(start, nodes):
        chance = min(mutation / present, 1.0)
        edges += chance * present + (1 - deletion) * (1 - chance) * 2 * edges / present
    return edges


@kernel
def balance_triads(friendly: NDArray[np.bool_], start: int, stop: int, probability: float, key: int) -> None:
    """Pick random triads and flip one link of each unbalanced one. Only entries below the diagonal count."""
    nodes = len(friendly)
    for step in range(start, stop):
        own_key = draw(key, step)
        a, b, c = draw(own_key, 0) % nodes, draw(own_key, 1) % nodes, draw(own_key, 2) % nodes
        if a in (b, c) or b == c:
            continue
        low, high = min(a, b, c), max(a, b, c)
        middle = a + b + c - low - high
        links = ((middle, low), (high, low), (high, middle))
        hostile = 3 - int(friendly[links[0]]) - int(friendly[links[1]]) - int(friendly[links[2]])
        if hostile == 3:
            friendly[links[draw(own_key, 3) % 3]] = True
        elif hostile == 1:
            flip = 0 if not friendly[links[0]] else 1 if not friendly[links[1]] else 2
            if _fraction(own_key, 3) >= probability:
                flip = (flip + 1 + draw(own_key, 4) % 2) % 3
            friendly[links[flip]] = not friendly[links[flip]]
