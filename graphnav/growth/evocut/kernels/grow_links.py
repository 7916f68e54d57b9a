"""Growth by several links a newcomer, with every power kept up to date.

A newcomer can now be a shortcut. For a node whose nearest target is d edges away, at radius k:

- d > k: nothing changes.
- d = k: the newcomer is just outside the ball, and its links to targets inside join the cut.
- d = k - 1: the newcomer is on the ball's edge, and its links to targets outside join the cut.
- d < k - 1: nothing changes unless some target is more than d + 2 away. Then the power is *stale*, and is
  counted afresh.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.growth.evocut.draws import shell_draw
from graphnav.growth.evocut.kernels.cuts import LANES, Sweep, count_cuts
from graphnav.growth.evocut.kernels.leaders import Field, all_powerless, list_shell, pick_leader, rerank
from graphnav.growth.evocut.kernels.ranking import set_weight
from graphnav.growth.evocut.kernels.rows import append, search_ball
from graphnav.growth.evocut.plan import EMPTY_SHELL, POWERLESS, Attachment, Plan


class Ledger(NamedTuple):
    """Working space for one newcomer."""

    leaders: Indices
    led: Indices
    """By node: the last newcomer that it led."""
    linked: Indices
    """By node: the last newcomer that linked to it."""
    near: Indices
    """The nodes within the radius of some target."""
    hits: Indices
    """By node: how many targets its ball holds. `nearest` and `farthest` are their distances."""
    nearest: Indices
    farthest: Indices
    stale: Indices
    """The nodes whose power is stale. The last cell holds their number."""
    sweep: Sweep
    cuts: Counts
    no_trees: Counts

    @classmethod
    def among(cls, nodes: int) -> "Ledger":
        leaders, led, linked, near, hits, nearest, farthest, stale = np.zeros((8, nodes + 1), np.int32)
        cuts, no_trees = np.zeros((1, LANES), np.int64), np.zeros((nodes, 0), np.int64)
        return cls(
            leaders, led, linked, near, hits, nearest, farthest, stale, Sweep.among(nodes), cuts, no_trees
        )


@kernel
def grow_links(field: Field, ledger: Ledger, rule: Attachment, plan: Plan, begin: int, end: int) -> int:
    """Add newcomers from index `begin`, and return the next one's index.

    Recounting 64 stale powers takes the turn of a newcomer, so this may stop short of `end`.
    """
    newcomer, stale = begin, ledger.stale
    for _ in range(begin, end):
        if stale[-1]:
            centres = stale[max(0, stale[-1] - LANES) : stale[-1]]
            stale[-1] -= len(centres)
            count_cuts(field.neighbours, centres, rule.radius, ledger.no_trees, ledger.sweep, ledger.cuts)
            for lane in range(len(centres)):
                field.power[centres[lane]], ledger.cuts[0, lane] = ledger.cuts[0, lane], 0
                rerank(field, centres[lane])
        else:
            links = _choose_targets(field, ledger, rule, plan, newcomer)
            _attach(field, ledger, rule.radius, newcomer, plan.targets[newcomer - plan.first, :links])
            newcomer += 1
    return newcomer


@helper
def _choose_targets(field: Field, ledger: Ledger, rule: Attachment, plan: Plan, newcomer: int) -> int:
    """Write a newcomer's row of the plan, and return how many distinct targets it has."""
    plan.fallbacks[POWERLESS] += all_powerless(field)
    chosen = attempt = links = 0
    while chosen < min(rule.links, newcomer):
        leader = pick_leader(field, rule, newcomer, attempt)
        attempt += 1
        if ledger.led[leader] != newcomer:
            ledger.leaders[chosen], ledger.led[leader] = leader, newcomer
            set_weight(field.ranking, leader, 0)
            chosen += 1
    plan.leaders[newcomer - plan.first] = ledger.leaders[0]

    for link in range(chosen):
        target = ledger.leaders[link]
        rerank(field, target)
        if rule.to_shell:
            shell_size = list_shell(field, rule, target)
            if shell_size:
                target = field.shell[shell_draw(rule.key, newcomer, link) % shell_size]
            else:
                plan.fallbacks[EMPTY_SHELL] += 1
        if ledger.linked[target] != newcomer:
            plan.targets[newcomer - plan.first, links], ledger.linked[target] = target, newcomer
            links += 1
    return links


@helper
def _attach(field: Field, ledger: Ledger, radius: int, newcomer: int, targets: Indices) -> None:
    found, distance, _ = field.search
    hits, nearest, farthest, stale = ledger.hits, ledger.nearest, ledger.farthest, ledger.stale
    near = 0
    for target in targets:
        for at in range(search_ball(field.neighbours, target, radius, field.search)):
            node = found[at]
            if not hits[node]:
                ledger.near[near], nearest[node], farthest[node] = node, radius, 0
                near += 1
            hits[node] += 1
            nearest[node] = min(nearest[node], distance[node])
            farthest[node] = max(farthest[node], distance[node])

    stale[0], stale[-1] = newcomer, 1
    for at in range(near):
        node = ledger.near[at]
        outside = len(targets) - hits[node]
        if nearest[node] >= radius - 1:
            field.power[node] += hits[node] if nearest[node] == radius else outside
            rerank(field, node)
        elif outside or farthest[node] > nearest[node] + 2:
            stale[stale[-1]] = node
            stale[-1] += 1
        hits[node] = 0
    for target in targets:
        append(field.neighbours, target, newcomer)
        append(field.neighbours, newcomer, target)
