"""Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).

Nodes become hubs one at a time. Each searches forward and backward, adds itself to the labels of the nodes that it
reaches, and goes no further where earlier hubs already give the cost.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.heap import pop, push
from graphnav.navigation.index.labels import HOPS_SHIFT, NODE_SHIFT, Costs, HubLabels

BLOCK = 16
HUBS, ENTRIES, BLOCKS = range(3)


class Labelling(NamedTuple):
    """Labels that are still growing, in the rows of HubLabels. Row `r` is a chain of blocks, from block `r`."""

    arcs: Arcs
    arc_costs: Costs
    ranks: Indices
    """By node: its place in the order, or -1 while it is not a hub."""
    hubs: Indices
    hub_costs: Costs
    steps: Counts
    next_block: Indices
    last_block: Indices
    sizes: Indices
    totals: Counts
    """The HUBS, ENTRIES and BLOCKS so far."""

    @classmethod
    def blank(cls, arcs: Arcs, arc_costs: Costs, most_entries: int) -> "Labelling":
        """Room for `most_entries` and one more hub. Memory is only taken up as it is written."""
        rows = arcs.nodes + arcs.reverse
        blocks = rows + (most_entries + rows) // BLOCK + 1
        return cls(
            arcs,
            arc_costs,
            np.full(arcs.nodes, -1, np.int32),
            np.empty(blocks * BLOCK, np.int32),
            np.empty(blocks * BLOCK),
            np.empty(blocks * BLOCK, np.int64),
            np.empty(blocks, np.int32),
            np.arange(rows, dtype=np.int32),
            np.zeros(rows, np.int32),
            np.array([0, 0, rows]),
        )

    def finished(self) -> HubLabels:
        slots = np.empty(self.totals[ENTRIES], np.int32)
        _list_slots(self.sizes, self.next_block, slots)
        offsets = np.concatenate([[0], np.cumsum(self.sizes, dtype=np.int64)])
        return HubLabels(
            offsets, self.hubs[slots], self.hub_costs[slots], self.steps[slots], self.arcs.reverse
        )


class Search(NamedTuple):
    """The tree that the last search left, and its working space."""

    nodes: Indices
    """The tree's nodes, nearest first."""
    costs: Costs
    parents: Indices
    """Each one's parent, as a place among `nodes`; -1 for the root."""
    distances: Costs
    """By node; infinite between searches."""
    reached_from: Indices
    reached: Indices
    root_costs: Costs
    """By rank: the root's cost to or from that hub; infinite between searches."""
    heap_keys: Costs
    heap_nodes: Indices

    @classmethod
    def on(cls, arcs: Arcs) -> "Search":
        nodes, parents, reached_from, reached = np.empty((4, arcs.nodes + 1), np.int32)
        costs, distances, root_costs = np.full((3, arcs.nodes), np.inf)
        room = len(arcs.neighbours) + 1
        return cls(
            nodes,
            costs,
            parents,
            distances,
            reached_from,
            reached,
            root_costs,
            np.empty(room),
            np.empty(room, np.int32),
        )


@kernel
def pruned_search(labelling: Labelling, search: Search, root: int, backward: bool) -> int:
    """Dijkstra's search from a root, over the nodes whose cost no hub gives yet. Returns the size of its tree."""
    (offsets, neighbours, reverse), arc_costs, ranks, hubs, hub_costs, _, next_block, _, sizes, _ = labelling
    nodes, costs, parents, distances, reached_from, reached, root_costs, keys, queue = search
    own_side, far_side = (reverse, 0) if backward else (0, reverse)
    _spread(labelling, root + own_side, root_costs, 0)
    keys[0], queue[0], distances[root], reached_from[root], reached[0] = 0, root, 0, -1, root
    queued, seen, size = 1, 1, 0
    while queued:
        cost, node = keys[0], queue[0]
        pop(keys, queue, queued)
        queued -= 1
        if cost > distances[node]:
            continue
        block, left, covered = node + far_side, sizes[node + far_side] if size else 0, False
        while left > 0 and not covered:
            first = np.uintp(block * BLOCK)
            for entry in range(first, first + np.uintp(min(left, BLOCK))):
                covered |= root_costs[np.uint32(hubs[entry])] + hub_costs[entry] <= cost
            block, left = next_block[block], left - BLOCK
        if covered:
            continue
        nodes[size], costs[size], parents[size] = node, cost, reached_from[node]
        for arc in range(offsets[node + own_side], offsets[node + own_side + 1]):
            neighbour, further = neighbours[arc], cost + arc_costs[arc]
            if further < distances[neighbour] and ranks[neighbour] < 0:
                reached[seen] = neighbour
                seen += distances[neighbour] == np.inf
                distances[neighbour], reached_from[neighbour] = further, size
                push(keys, queue, queued, further, neighbour)
                queued += 1
        size += 1
    for at in range(seen):
        distances[reached[at]] = np.inf
    _spread(labelling, root + own_side, root_costs, np.inf)
    return size


@helper
def _spread(labelling: Labelling, row: int, by_rank: Costs, extra: float) -> None:
    """Write each cost of a label, plus `extra`, under its hub's rank."""
    block = row
    for at in range(labelling.sizes[row]):
        if at and not at % BLOCK:
            block = labelling.next_block[block]
        entry = block * BLOCK + at % BLOCK
        by_rank[labelling.hubs[entry]] = labelling.hub_costs[entry] + extra


@kernel
def add_hub(labelling: Labelling, search: Search, hub: int) -> None:
    """Make a node the next hub."""
    arcs, _, ranks, hubs, hub_costs, steps, next_block, last_block, sizes, totals = labelling
    ranks[hub] = totals[HUBS]
    totals[HUBS] += 1
    for side in range(2 if arcs.reverse else 1):
        shift = 0 if side else arcs.reverse  # A forward search fills in-labels.
        for at in range(pruned_search(labelling, search, hub, side == 1)):
            row, step = search.nodes[at] + shift, 0
            if at:
                parent = search.nodes[search.parents[at]]
                place = sizes[parent + shift] - 1
                hops = (steps[last_block[parent + shift] * BLOCK + place % BLOCK] >> HOPS_SHIFT) + 1
                step = hops << HOPS_SHIFT | np.int64(parent) << NODE_SHIFT | place
            if sizes[row] and not sizes[row] % BLOCK:
                next_block[last_block[row]] = totals[BLOCKS]
                last_block[row] = totals[BLOCKS]
                totals[BLOCKS] += 1
            entry = last_block[row] * BLOCK + sizes[row] % BLOCK
            hubs[entry], hub_costs[entry], steps[entry] = ranks[hub], search.costs[at], step
            sizes[row] += 1
            totals[ENTRIES] += 1


@kernel
def add_hubs(labelling: Labelling, search: Search, order: Indices, most_entries: int) -> None:
    """Go on making hubs of the nodes in `order`, until the labels pass `most_entries`."""
    while labelling.totals[HUBS] < len(order) and labelling.totals[ENTRIES] <= most_entries:
        add_hub(labelling, search, order[labelling.totals[HUBS]])


@kernel
def _list_slots(sizes: Indices, next_block: Indices, slots: Indices) -> None:
    filled = 0
    for row in range(len(sizes)):
        block = row
        for at in range(sizes[row]):
            if at and not at % BLOCK:
                block = next_block[block]
            slots[filled] = block * BLOCK + at % BLOCK
            filled += 1
