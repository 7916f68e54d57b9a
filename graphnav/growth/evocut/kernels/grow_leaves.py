"""Growth by one link a newcomer, with every power kept up to date.

A leaf changes no distance. It adds 1 to the power of the nodes at distance exactly k from its parent, and its
own power is its parent's cut at radius k - 1.
"""

from graphnav.core.compiling import helper, kernel
from graphnav.growth.evocut.draws import shell_draw
from graphnav.growth.evocut.kernels.leaders import Field, all_powerless, list_shell, pick_leader, rerank
from graphnav.growth.evocut.kernels.rows import append, remove, search_ball, size
from graphnav.growth.evocut.plan import EMPTY_SHELL, POWERLESS, Attachment, Plan


@kernel
def grow_leaves(field: Field, rule: Attachment, plan: Plan, begin: int, end: int) -> int:
    """Add the newcomers from index `begin` up to `end`, and return `end`."""
    listed, shell_size = -1, 0
    for newcomer in range(begin, end):
        plan.fallbacks[POWERLESS] += all_powerless(field)
        target = leader = pick_leader(field, rule, newcomer, 0)
        if rule.to_shell:
            # A leaf on a shell leaves that shell as it was.
            if leader != listed or not shell_size:
                listed, shell_size = leader, list_shell(field, rule, leader)
            if shell_size:
                target = field.shell[shell_draw(rule.key, newcomer, 0) % shell_size]
            else:
                plan.fallbacks[EMPTY_SHELL] += 1
        plan.leaders[newcomer - plan.first], plan.targets[newcomer - plan.first, 0] = leader, target
        if field.folded_into[target] >= 0:
            _unfold(field, target)
        _attach_leaf(field, rule.radius, newcomer, target)
    return end


@helper
def _unfold(field: Field, leaf: int) -> None:
    parent = field.folded_into[leaf]
    field.folded_into[leaf], field.power[leaf] = -1, field.leaf_power[parent]
    remove(field.leaves, parent, leaf)
    append(field.neighbours, parent, leaf)
    rerank(field, parent)


@helper
def _attach_leaf(field: Field, radius: int, leaf: int, parent: int) -> None:
    found, distance, arrivals = field.search
    own_power = 0
    for at in range(search_ball(field.neighbours, parent, radius, field.search)):
        node = found[at]
        if distance[node] == radius:
            own_power += arrivals[node]
            field.power[node] += 1
        elif distance[node] == radius - 1 and size(field.leaves, node):
            own_power += size(field.leaves, node)
            field.leaf_power[node] += 1
        else:
            continue
        rerank(field, node)
    field.folded_into[leaf], field.leaf_power[parent] = parent, own_power
    append(field.leaves, parent, leaf)
    append(field.neighbours, leaf, parent)
    rerank(field, parent)
