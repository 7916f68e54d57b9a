"""Plan EvoCut growth in memory, by whichever exact method suits the rule."""

from functools import partial

from graphnav.core.graph import Adjacency
from graphnav.growth.evocut.kernels.grow_from_urn import Urn, grow_from_urn
from graphnav.growth.evocut.kernels.grow_leaves import grow_leaves
from graphnav.growth.evocut.kernels.grow_links import Workspace, grow_links
from graphnav.growth.evocut.kernels.growing_graph import GrowingGraph
from graphnav.growth.evocut.plan import PlainRule, Plan
from graphnav.growth.evocut.timed_batches import in_timed_batches


def plan_growth(start: Adjacency, nodes: int, rule: PlainRule) -> Plan:
    """Choose the leaders and targets of the newcomers that bring `start` up to `nodes`."""
    plan, first = Plan.blank(start.nodes, nodes, rule.links), start.nodes
    if rule.uses_urn:
        urn = Urn.of(start, nodes, rule.radius)
        grow, first = partial(grow_from_urn, urn, rule, plan), urn.core_size
    elif rule.links == 1:
        grow = partial(grow_leaves, GrowingGraph.of(start, nodes, rule), rule, plan)
    else:
        grow = partial(grow_links, GrowingGraph.of(start, nodes, rule), Workspace.allocate(nodes), rule, plan)
    in_timed_batches("Growing", range(first, nodes), grow, seconds=0.1, most=2048)
    return plan
