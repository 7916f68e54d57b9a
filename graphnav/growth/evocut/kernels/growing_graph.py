"""A growing graph that knows every node's power, and how a newcomer chooses from it.

With one link per newcomer, most nodes are leaves, and the leaves of one parent have equal power. They are
contracted into the parent, which lists them apart and holds their common power, so no search visits them.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import MAX_NODES, Adjacency, Counts, Indices
from graphnav.growth.evocut.draws import leader_draw
from graphnav.growth.evocut.kernels.node_lists import BallSearch, NodeLists, item, search_ball, size
from graphnav.growth.evocut.kernels.powers import pulling_powers
from graphnav.growth.evocut.kernels.segment_tree import ROOT, SegmentTree, find_slot, set_weight
from graphnav.growth.evocut.plan import POWERLESS, PlainRule, Plan

# Under `max` a node weighs power × _INDEX_RANGE + (_INDEX_RANGE - 1 - index), so the lowest index wins a tie.
_INDEX_RANGE = 1 << MAX_NODES.bit_length()


class GrowingGraph(NamedTuple):
    """The graph so far. Slot `v` of `weights` stands for node `v` and then its contracted leaves."""

    neighbours: NodeLists
    leaves: NodeLists
    contracted_into: Indices
    """A contracted leaf's parent, or -1."""
    power: Counts
    leaf_power: Counts
    weights: SegmentTree
    search: BallSearch
    shell: Indices
    """The shell that was listed last, by index."""

    @classmethod
    def of(cls, start: Adjacency, nodes: int, rule: PlainRule) -> "GrowingGraph":
        """The start, with arrays sized for `nodes` in all. Which leaves are contracted depends on the graph alone."""
        tails, heads = start.tails, start.neighbours
        to_leaf = (start.degrees[heads] == 1) & (tails < heads) & (rule.links == 1)
        parents, leaves = tails[to_leaf], heads[to_leaf]
        newcomers = nodes - start.nodes
        contracted_into = np.full(nodes, -1, np.int32)
        contracted_into[leaves] = parents
        power, leaf_power = np.zeros((2, nodes), np.int64)
        power[: start.nodes] = pulling_powers(start, rule.radius)
        leaf_power[parents] = power[leaves]
        graph = cls(
            NodeLists.of(nodes, tails[~to_leaf], heads[~to_leaf], 2 * rule.links * newcomers + len(leaves)),
            NodeLists.of(nodes, parents, leaves, newcomers),
            contracted_into,
            power,
            leaf_power,
            SegmentTree.of(nodes, summed=rule.proportional),
            BallSearch.allocate(nodes),
            np.empty(nodes, np.int32),
        )
        _weigh_start(graph, np.flatnonzero(contracted_into[: start.nodes] < 0))
        return graph


@kernel
def _weigh_start(graph: GrowingGraph, nodes: Counts) -> None:
    for node in nodes:
        update_weight(graph, node)


@helper
def update_weight(graph: GrowingGraph, node: int) -> None:
    """Update `weights` with the power of a node and of its contracted leaves."""
    leaves = size(graph.leaves, node)
    if graph.weights.summed:
        weight = graph.power[node] + leaves * graph.leaf_power[node]
    else:
        weight = (graph.power[node] + 1) * _INDEX_RANGE - 1 - node
        if leaves:
            weight = max(
                weight, (graph.leaf_power[node] + 1) * _INDEX_RANGE - 1 - item(graph.leaves, node, 0)
            )
    set_weight(graph.weights, node, weight)


@helper
def pick_leader(graph: GrowingGraph, rule: PlainRule, plan: Plan, newcomer: int, attempt: int) -> int:
    """The strongest node, or one drawn in proportion to power, or uniformly where no power is left."""
    weight = graph.weights.cells[ROOT]
    if not attempt:
        plan.fallbacks[POWERLESS] += weight < (1 if rule.proportional else _INDEX_RANGE)
    if not rule.proportional:
        return int(_INDEX_RANGE - 1 - weight % _INDEX_RANGE)
    ticket: int = leader_draw(rule.key, newcomer, attempt)
    if not weight:
        return ticket % newcomer
    node, ticket = find_slot(graph.weights, ticket % weight)
    if ticket < graph.power[node]:
        return node
    return item(graph.leaves, node, (ticket - graph.power[node]) // graph.leaf_power[node])


@helper
def list_shell(graph: GrowingGraph, rule: PlainRule, leader: int) -> int:
    """Put a leader's shell in `graph.shell`, and return its size."""
    found, distance, _ = graph.search
    count = 0
    for at in range(search_ball(graph.neighbours, leader, rule.radius, graph.search)):
        node = found[at]
        if distance[node] == rule.radius and (rule.whole_sphere or _touches_cut(graph, leader, node)):
            graph.shell[count] = node
            count += 1
        elif distance[node] == rule.radius - 1 and rule.whole_sphere:
            for place in range(size(graph.leaves, node)):
                graph.shell[count] = item(graph.leaves, node, place)
                count += graph.shell[count] != leader
    graph.shell[:count].sort()
    return count


@helper
def _touches_cut(graph: GrowingGraph, leader: int, node: int) -> bool:
    """Whether a node on the last ring of the leader's ball has a neighbour outside it."""
    outside = size(graph.leaves, node) > (graph.contracted_into[leader] == node)
    place = 0
    while not outside and place < size(graph.neighbours, node):
        outside = graph.search.distance[item(graph.neighbours, node, place)] < 0
        place += 1
    return bool(outside)
