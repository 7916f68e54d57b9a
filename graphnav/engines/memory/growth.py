"""Plan EvoCut growth in memory, by whichever exact method suits the rule."""

from collections.abc import Callable
from time import perf_counter

from graphnav.engines.growth_plan import Attachment, Plan
from graphnav.engines.memory.grow_leaves import grow_leaves
from graphnav.engines.memory.grow_links import Ledger, grow_links
from graphnav.engines.memory.grow_tokens import Forest, grow_tokens
from graphnav.engines.memory.leaders import Field
from graphnav.graph import Adjacency
from graphnav.progress import progress

_MOST_ROUNDS = 2048
_SECONDS_A_SLICE = 0.1


def plan_growth(start: Adjacency, nodes: int, rule: Attachment) -> Plan:
    """Choose the leaders and targets of the newcomers that bring `start` up to `nodes`."""
    plan = Plan.blank(start.nodes, nodes, rule.links)
    if rule.uses_tokens:
        forest = Forest.of(start, nodes, rule.radius)
        _in_slices(lambda *span: grow_tokens(forest, rule, plan, *span), forest.core_size, nodes)
    elif rule.links == 1:
        field = Field.of(start, nodes, rule)
        _in_slices(lambda *span: grow_leaves(field, rule, plan, *span), start.nodes, nodes)
    else:
        field, ledger = Field.of(start, nodes, rule), Ledger.among(nodes)
        _in_slices(lambda *span: grow_links(field, ledger, rule, plan, *span), start.nodes, nodes)
    return plan


def _in_slices(work: Callable[[int, int], int], node: int, nodes: int) -> None:
    """Call `work(begin, end)`, which returns how far it got, in slices short enough to let Ctrl-C through."""
    rounds = 1
    with progress("Growing", nodes - node, "nodes") as advance:
        while node < nodes:
            began = perf_counter()
            reached = work(node, min(node + rounds, nodes))
            advance(reached - node)
            affordable = int(rounds * _SECONDS_A_SLICE / (perf_counter() - began))
            node, rounds = reached, max(1, min(affordable, 2 * rounds, _MOST_ROUNDS))
