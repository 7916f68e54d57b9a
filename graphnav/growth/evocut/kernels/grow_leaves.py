"""Growth by one link a newcomer, with every power kept up to date.

A leaf changes no distance. It adds 1 to the power of the nodes at distance exactly k from its parent, and its
own power is its parent's cut at radius k - 1.
"""

from graphnav.core.compiling import helper, kernel
from graphnav.growth.evocut.draws import shell_draw
from graphnav.growth.evocut.kernels.growing_graph import GrowingGraph, list_shell, pick_leader, update_weight
from graphnav.growth.evocut.kernels.node_lists import append, remove, search_ball, size
from graphnav.growth.evocut.plan import EMPTY_SHELL, PlainRule, Plan


@kernel
def grow_leaves(graph: GrowingGraph, rule: PlainRule, plan: Plan, begin: int, end: int) -> int:
    """Add the newcomers from index `begin` up to `end`, and return `end`."""
    listed, shell_size = -1, 0
    for newcomer in range(begin, end):
        target = leader = pick_leader(graph, rule, plan, newcomer, 0)
        if rule.to_shell:
            # Attaching a leaf to a shell does not change that shell.
            if leader != listed or not shell_size:
                listed, shell_size = leader, list_shell(graph, rule, leader)
            if shell_size:
                target = graph.shell[shell_draw(rule.key, newcomer, 0) % shell_size]
            else:
                plan.fallbacks[EMPTY_SHELL] += 1
        plan.leaders[newcomer - plan.first], plan.targets[newcomer - plan.first, 0] = leader, target
        if graph.contracted_into[target] >= 0:
            _uncontract(graph, target)
        _attach_leaf(graph, rule.radius, newcomer, target)
    return end


@helper
def _uncontract(graph: GrowingGraph, leaf: int) -> None:
    parent = graph.contracted_into[leaf]
    graph.contracted_into[leaf], graph.power[leaf] = -1, graph.leaf_power[parent]
    remove(graph.leaves, parent, leaf)
    append(graph.neighbours, parent, leaf)
    update_weight(graph, parent)


@helper
def _attach_leaf(graph: GrowingGraph, radius: int, leaf: int, parent: int) -> None:
    found, distance, arrivals = graph.search
    own_power = 0
    for at in range(search_ball(graph.neighbours, parent, radius, graph.search)):
        node = found[at]
        if distance[node] == radius:
            own_power += arrivals[node]
            graph.power[node] += 1
        elif distance[node] == radius - 1 and size(graph.leaves, node):
            own_power += size(graph.leaves, node)
            graph.leaf_power[node] += 1
        else:
            continue
        update_weight(graph, node)
    graph.contracted_into[leaf], graph.leaf_power[parent] = parent, own_power
    append(graph.leaves, parent, leaf)
    append(graph.neighbours, leaf, parent)
    update_weight(graph, parent)
