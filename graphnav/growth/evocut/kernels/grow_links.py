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
from graphnav.growth.evocut.kernels.growing_graph import GrowingGraph, list_shell, pick_leader, update_weight
from graphnav.growth.evocut.kernels.multi_source_search import WORD_BITS, MultiSearch, count_cuts
from graphnav.growth.evocut.kernels.node_lists import append, search_ball
from graphnav.growth.evocut.kernels.segment_tree import set_weight
from graphnav.growth.evocut.plan import EMPTY_SHELL, PlainRule, Plan


class Workspace(NamedTuple):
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
    search: MultiSearch
    cuts: Counts
    no_trees: Counts

    @classmethod
    def allocate(cls, nodes: int) -> "Workspace":
        leaders, led, linked, near, hits, nearest, farthest, stale = np.zeros((8, nodes + 1), np.int32)
        cuts, no_trees = np.zeros((1, WORD_BITS), np.int64), np.zeros((nodes, 0), np.int64)
        search = MultiSearch.allocate(nodes)
        return cls(leaders, led, linked, near, hits, nearest, farthest, stale, search, cuts, no_trees)


@kernel
def grow_links(
    graph: GrowingGraph, work: Workspace, rule: PlainRule, plan: Plan, begin: int, end: int
) -> int:
    """Add newcomers from index `begin`, and return the next one's index.

    Recounting 64 stale powers counts as one iteration, so this may stop short of `end`.
    """
    newcomer, stale = begin, work.stale
    for _ in range(begin, end):
        if stale[-1]:
            centres = stale[max(0, stale[-1] - WORD_BITS) : stale[-1]]
            stale[-1] -= len(centres)
            count_cuts(graph.neighbours, centres, rule.radius, work.no_trees, work.search, work.cuts)
            for bit in range(len(centres)):
                graph.power[centres[bit]], work.cuts[0, bit] = work.cuts[0, bit], 0
                update_weight(graph, centres[bit])
        else:
            links = _choose_targets(graph, work, rule, plan, newcomer)
            _attach(graph, work, rule.radius, newcomer, plan.targets[newcomer - plan.first, :links])
            newcomer += 1
    return newcomer


@helper
def _choose_targets(graph: GrowingGraph, work: Workspace, rule: PlainRule, plan: Plan, newcomer: int) -> int:
    """Write a newcomer's row of the plan, and return how many distinct targets it has."""
    chosen = attempt = links = 0
    while chosen < min(rule.links, newcomer):
        leader = pick_leader(graph, rule, plan, newcomer, attempt)
        attempt += 1
        if work.led[leader] != newcomer:
            work.leaders[chosen], work.led[leader] = leader, newcomer
            set_weight(graph.weights, leader, 0)
            chosen += 1
    plan.leaders[newcomer - plan.first] = work.leaders[0]

    for link in range(chosen):
        target = work.leaders[link]
        update_weight(graph, target)
        if rule.to_shell:
            shell_size = list_shell(graph, rule, target)
            if shell_size:
                target = graph.shell[shell_draw(rule.key, newcomer, link) % shell_size]
            else:
                plan.fallbacks[EMPTY_SHELL] += 1
        if work.linked[target] != newcomer:
            plan.targets[newcomer - plan.first, links], work.linked[target] = target, newcomer
            links += 1
    return links


@helper
def _attach(graph: GrowingGraph, work: Workspace, radius: int, newcomer: int, targets: Indices) -> None:
    found, distance, _ = graph.search
    hits, nearest, farthest, stale = work.hits, work.nearest, work.farthest, work.stale
    near = 0
    for target in targets:
        for at in range(search_ball(graph.neighbours, target, radius, graph.search)):
            node = found[at]
            if not hits[node]:
                work.near[near], nearest[node], farthest[node] = node, radius, 0
                near += 1
            hits[node] += 1
            nearest[node] = min(nearest[node], distance[node])
            farthest[node] = max(farthest[node], distance[node])

    stale[0], stale[-1] = newcomer, 1
    for at in range(near):
        node = work.near[at]
        outside = len(targets) - hits[node]
        if nearest[node] >= radius - 1:
            graph.power[node] += hits[node] if nearest[node] == radius else outside
            update_weight(graph, node)
        elif outside or farthest[node] > nearest[node] + 2:
            stale[stale[-1]] = node
            stale[-1] += 1
        hits[node] = 0
    for target in targets:
        append(graph.neighbours, target, newcomer)
        append(graph.neighbours, newcomer, target)
