"""Plan EvoCut growth in memory, by whichever exact method suits the rule."""

from functools import partial

from graphnav.core.graph import Adjacency
from graphnav.growth.evocut.kernels.grow_leaves import grow_leaves
from graphnav.growth.evocut.kernels.grow_links import Ledger, grow_links
from graphnav.growth.evocut.kernels.grow_tokens import Forest, grow_tokens
from graphnav.growth.evocut.kernels.leaders import Field
from graphnav.growth.evocut.pacing import in_slices
from graphnav.growth.evocut.plan import Attachment, Plan


def plan_growth(start: Adjacency, nodes: int, rule: Attachment) -> Plan:
    """Choose the leaders and targets of the newcomers that bring `start` up to `nodes`."""
    plan, first = Plan.blank(start.nodes, nodes, rule.links), start.nodes
    if rule.uses_tokens:
        forest = Forest.of(start, nodes, rule.radius)
        grow, first = partial(grow_tokens, forest, rule, plan), forest.core_size
    elif rule.links == 1:
        grow = partial(grow_leaves, Field.of(start, nodes, rule), rule, plan)
    else:
        grow = partial(grow_links, Field.of(start, nodes, rule), Ledger.among(nodes), rule, plan)
    in_slices("Growing", range(first, nodes), grow, seconds=0.1, most=2048)
    return plan
