"""Proportional growth by one link a newcomer, without keeping any power up to date.

This is the urn method of Batagelj and Brandes (2005), for power in place of degree. A node is in the urn once
for each edge that leaves its ball, so a uniform entry is a proportional leader. A new leaf removes no entry. It
adds its own, and one for each node then at distance exactly k from its parent. Only those two counts are
recorded; an entry's node is worked out when it is drawn.

The graph is a *core*, then nodes that each hang from one older node. Every node lists its descendants down
to depth k, so a sphere is a few such lists, and only the core is ever searched.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Adjacency, Counts, Indices
from graphnav.core.randomness import draw
from graphnav.growth.evocut.draws import leader_draw, shell_draw
from graphnav.growth.evocut.kernels.node_lists import BallSearch, NodeLists, append, item, search_ball, size
from graphnav.growth.evocut.kernels.powers import pulling_powers
from graphnav.growth.evocut.plan import EMPTY_SHELL, POWERLESS, PlainRule, Plan

_CACHED_NODES = 1 << 25


class Core(NamedTuple):
    """The core, and the balls in it that were searched last. Centre `c` uses slot `c % len(centres)`."""

    neighbours: NodeLists
    search: BallSearch
    centres: Indices
    balls: Indices
    """By slot: the ball's nodes, nearest first."""
    ends: Counts
    """By slot and distance: where that ring ends in the ball."""
    arrivals: Counts
    """By slot and distance: how many edges reach that ring from the one before."""

    @classmethod
    def of(cls, core: Adjacency, radius: int) -> "Core":
        slots = min(core.nodes, 1 + _CACHED_NODES // core.nodes)
        ends, arrivals = np.zeros((2, slots, radius + 1), np.int64)
        neighbours = NodeLists.of(core.nodes, core.tails, core.neighbours)
        balls = np.empty((slots, core.nodes), np.int32)
        return cls(
            neighbours, BallSearch.allocate(core.nodes), np.full(slots, -1, np.int32), balls, ends, arrivals
        )


class Urn(NamedTuple):
    """The graph so far, and the urn's entries."""

    core: Core
    radius: int
    parents: Indices
    """-1 in the core."""
    descendants: NodeLists
    """Row `node × radius + depth - 1` lists the descendants at that depth."""
    own_entries: Counts
    totals: Counts
    """Node `v` added the entries from `totals[v]` up to `totals[v + 1]`, its own first."""

    @classmethod
    def of(cls, start: Adjacency, nodes: int, radius: int) -> "Urn":
        """The smallest core that the start allows, so that a grown graph has the core that its start had.

        The rest of the start has its parents set, and must still pass through `grow_from_urn`.
        """
        tails, heads = start.tails, start.neighbours
        younger, older = tails[tails > heads], heads[tails > heads]
        core_size = 1 + int(np.flatnonzero(np.bincount(younger, minlength=start.nodes) != 1)[-1])
        inner = younger < core_size
        core = Adjacency.of(core_size, younger[inner], older[inner])
        parents = np.full(nodes, -1, np.int32)
        parents[younger[~inner]] = older[~inner]
        own_entries, totals = np.zeros((2, nodes + 1), np.int64)
        own_entries[:core_size] = pulling_powers(core, radius)
        totals[1 : core_size + 1] = np.cumsum(own_entries[:core_size])
        descendants = NodeLists.empty(nodes * radius, (nodes - core_size) * radius)
        return cls(Core.of(core, radius), radius, parents, descendants, own_entries, totals)

    @property
    def core_size(self) -> int:
        return int(self.core.balls.shape[1])


@kernel
def grow_from_urn(urn: Urn, rule: PlainRule, plan: Plan, begin: int, end: int) -> int:
    """Add the nodes from index `begin` up to `end`, and return `end`. The start's have their parents."""
    for node in range(begin, end):
        if node >= plan.first:
            plan.fallbacks[POWERLESS] += urn.totals[node] == 0
            target = leader = _draw_leader(urn, rule.key, node)
            if rule.to_shell:
                target = _draw_from_sphere(urn, leader, node, shell_draw(rule.key, node, 0))
                # The boundary is asked for only at radius 0, where it is the sphere unless the power is 0.
                if target < 0 or not (rule.whole_sphere or urn.totals[node]):
                    target = leader
                    plan.fallbacks[EMPTY_SHELL] += 1
            plan.leaders[node - plan.first] = leader
            plan.targets[node - plan.first, 0] = urn.parents[node] = target

        _, sphere, own = measure_sphere(urn, urn.parents[node])
        urn.own_entries[node], urn.totals[node + 1] = own, urn.totals[node] + own + sphere
        ancestor, depth = urn.parents[node], 0
        while ancestor >= 0 and depth < urn.radius:
            append(urn.descendants, ancestor * urn.radius + depth, node)
            ancestor, depth = urn.parents[ancestor], depth + 1
    return end


@helper
def _draw_leader(urn: Urn, key: int, newcomer: int) -> int:
    ticket: int = leader_draw(key, newcomer, 0)
    if not urn.totals[newcomer]:
        return ticket % newcomer
    entry = ticket % urn.totals[newcomer]
    added_by, span = 0, newcomer
    while span > 1:
        half = span >> 1
        added_by += half * (urn.totals[added_by + half] <= entry)
        span -= half
    if entry - urn.totals[added_by] < urn.own_entries[added_by]:
        return added_by
    return _draw_from_sphere(urn, urn.parents[added_by], added_by, leader_draw(key, newcomer, 1))


@kernel
def _draw_from_sphere(urn: Urn, centre: int, before: int, key: int) -> int:
    """A uniform node of the sphere around `centre` among those older than `before`; -1 if it is empty."""
    candidates, sphere, _ = measure_sphere(urn, centre)
    attempt = 0
    while sphere:
        node = candidate(urn, centre, draw(key, attempt) % candidates)
        if 0 <= node < before:
            return node
        attempt += 1
    return -1


@helper
def measure_sphere(urn: Urn, centre: int) -> tuple[int, int, int]:
    """Count the sphere's candidates, its nodes, and the edges that reach it from inside.

    The candidates are the descendants, at the right depth, of each ancestor and of each core node in reach.
    They include those that lie back down the branch by which an ancestor was reached.
    """
    node, left = centre, urn.radius
    candidates, doubled_back = _count_below(urn, node, left), 0
    while left and urn.parents[node] >= 0:
        left -= 1
        if left:
            doubled_back += _count_below(urn, node, left - 1)
        node = urn.parents[node]
        candidates += _count_below(urn, node, left)
    extra_edges = 0
    if left:
        core, slot = urn.core, _search_core(urn.core, node, urn.radius)
        for distance in range(1, left):
            for at in range(core.ends[slot, distance - 1], core.ends[slot, distance]):
                candidates += _count_below(urn, core.balls[slot, at], left - distance)
        last_ring = core.ends[slot, left] - core.ends[slot, left - 1]
        candidates += last_ring
        extra_edges = core.arrivals[slot, left] - last_ring
    return candidates, candidates - doubled_back, candidates - doubled_back + extra_edges


@helper
def candidate(urn: Urn, centre: int, rank: int) -> int:
    """The candidate of that rank, or -1 if it lies back down the branch. Each sphere node has one rank."""
    node, branch, left = centre, -1, urn.radius
    while rank >= _count_below(urn, node, left) and urn.parents[node] >= 0:
        rank -= _count_below(urn, node, left)
        node, branch, left = urn.parents[node], node, left - 1
    if rank >= _count_below(urn, node, left):
        core, slot = urn.core, _search_core(urn.core, node, urn.radius)
        at, distance, branch = 0, 0, -1
        while rank >= _count_below(urn, core.balls[slot, at], left - distance):
            rank -= _count_below(urn, core.balls[slot, at], left - distance)
            at += 1
            distance += at == core.ends[slot, distance]
        node, left = core.balls[slot, at], left - distance
    if not left:
        return node
    found = ancestor = item(urn.descendants, node * urn.radius + left - 1, rank)
    for _ in range(left - 1 if branch >= 0 else 0):
        ancestor = urn.parents[ancestor]
    return -1 if ancestor == branch else found


@helper
def _count_below(urn: Urn, node: int, depth: int) -> int:
    return size(urn.descendants, node * urn.radius + depth - 1) if depth else 1


@helper
def _search_core(core: Core, centre: int, radius: int) -> int:
    """The slot that holds the ball around a core node."""
    slot = centre % len(core.centres)
    if core.centres[slot] != centre:
        core.centres[slot] = centre
        found, distance, arrivals = core.search
        at, count = 0, search_ball(core.neighbours, centre, radius, core.search)
        for ring in range(radius + 1):
            core.arrivals[slot, ring] = 0
            while at < count and distance[found[at]] == ring:
                core.balls[slot, at] = found[at]
                core.arrivals[slot, ring] += arrivals[found[at]]
                at += 1
            core.ends[slot, ring] = at
    return slot
