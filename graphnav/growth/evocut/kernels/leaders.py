"""A growing graph that knows every node's power, and how a newcomer chooses from it.

With one link a newcomer, most nodes are leaves, and the leaves of one parent have equal power. They are
*folded*: their parent lists them apart from its neighbours and holds their one power, so no search visits
them.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import MAX_NODES, Adjacency, Counts, Indices
from graphnav.growth.evocut.draws import leader_draw
from graphnav.growth.evocut.kernels.powers import pulling_powers
from graphnav.growth.evocut.kernels.ranking import Ranking, locate, overall, set_weight
from graphnav.growth.evocut.kernels.rows import Rows, Search, entry, search_ball, size
from graphnav.growth.evocut.plan import Attachment

# Under `max` a node weighs power × _PLACES + (_PLACES - 1 - index), so the lowest index wins a tie.
_PLACES = 1 << MAX_NODES.bit_length()


class Field(NamedTuple):
    """The graph so far. Slot `v` of the ranking stands for node `v` and then its folded leaves."""

    neighbours: Rows
    leaves: Rows
    folded_into: Indices
    """A folded leaf's parent, or -1."""
    power: Counts
    leaf_power: Counts
    ranking: Ranking
    search: Search
    shell: Indices
    """The shell that was listed last, by index."""

    @classmethod
    def of(cls, start: Adjacency, nodes: int, rule: Attachment) -> "Field":
        """The start, with room for `nodes` in all. Which leaves are folded depends on the graph alone."""
        tails, heads = start.tails, start.neighbours
        to_leaf = (start.degrees[heads] == 1) & (tails < heads) & (rule.links == 1)
        parents, leaves = tails[to_leaf], heads[to_leaf]
        newcomers = nodes - start.nodes
        folded_into = np.full(nodes, -1, np.int32)
        folded_into[leaves] = parents
        power, leaf_power = np.zeros((2, nodes), np.int64)
        power[: start.nodes] = pulling_powers(start, rule.radius)
        leaf_power[parents] = power[leaves]
        field = cls(
            Rows.of(nodes, tails[~to_leaf], heads[~to_leaf], 2 * rule.links * newcomers + len(leaves)),
            Rows.of(nodes, parents, leaves, newcomers),
            folded_into,
            power,
            leaf_power,
            Ranking.of(nodes, summed=rule.proportional),
            Search.among(nodes),
            np.empty(nodes, np.int32),
        )
        _rank_start(field, np.flatnonzero(folded_into[: start.nodes] < 0))
        return field


@kernel
def _rank_start(field: Field, nodes: Counts) -> None:
    for node in nodes:
        rerank(field, node)


@helper
def rerank(field: Field, node: int) -> None:
    """Bring the ranking up to date with the power of a node and of its folded leaves."""
    leaves = size(field.leaves, node)
    if field.ranking.summed:
        weight = field.power[node] + leaves * field.leaf_power[node]
    else:
        weight = (field.power[node] + 1) * _PLACES - 1 - node
        if leaves:
            weight = max(weight, (field.leaf_power[node] + 1) * _PLACES - 1 - entry(field.leaves, node, 0))
    set_weight(field.ranking, node, weight)


@helper
def all_powerless(field: Field) -> bool:
    return overall(field.ranking) < (1 if field.ranking.summed else _PLACES)


@helper
def pick_leader(field: Field, rule: Attachment, newcomer: int, attempt: int) -> int:
    """The strongest node, or one drawn in proportion to power, or uniformly where no power is left."""
    weight = overall(field.ranking)
    if not rule.proportional:
        return _PLACES - 1 - weight % _PLACES
    ticket: int = leader_draw(rule.key, newcomer, attempt)
    if not weight:
        return ticket % newcomer
    node, ticket = locate(field.ranking, ticket % weight)
    if ticket < field.power[node]:
        return node
    return entry(field.leaves, node, (ticket - field.power[node]) // field.leaf_power[node])


@helper
def list_shell(field: Field, rule: Attachment, leader: int) -> int:
    """Put a leader's shell in `field.shell`, and return its size."""
    found, distance, _ = field.search
    count = 0
    for at in range(search_ball(field.neighbours, leader, rule.radius, field.search)):
        node = found[at]
        if distance[node] == rule.radius and (rule.whole_sphere or _touches_cut(field, leader, node)):
            field.shell[count] = node
            count += 1
        elif distance[node] == rule.radius - 1 and rule.whole_sphere:
            for place in range(size(field.leaves, node)):
                field.shell[count] = entry(field.leaves, node, place)
                count += field.shell[count] != leader
    field.shell[:count].sort()
    return count


@helper
def _touches_cut(field: Field, leader: int, node: int) -> bool:
    """Whether a node on the last ring of the leader's ball has a neighbour outside it."""
    outside = size(field.leaves, node) > (field.folded_into[leader] == node)
    place = 0
    while not outside and place < size(field.neighbours, node):
        outside = field.search.distance[entry(field.neighbours, node, place)] < 0
        place += 1
    return bool(outside)
