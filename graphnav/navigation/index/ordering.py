"""Choosing hubs from a sample of shortest-path trees, after Delling, Goldberg, Pajor and Werneck (2014).

The trees hold only paths that no hub covers yet. The next hub is the node with the most descendants in them, with
square roots summed so that no one tree decides. Its subtrees are then covered, and leave the sample.
"""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.heap import pop, push
from graphnav.navigation.index.labelling import ENTRIES, Labelling, Search, add_hub, pruned_search
from graphnav.navigation.index.labels import Costs

MEMBERS_A_NODE = 16
SHARE_LEFT = 0.25
"""A new sample is drawn when this much of the last is left."""


class Sample(NamedTuple):
    """Trees end to end. A member is one node of one tree, and comes after its parent."""

    nodes: Indices
    parents: Indices
    first_children: Indices
    siblings: Indices
    descendants: Indices
    """How many members of its subtree are left, itself included."""
    namesakes: Indices
    """The previous member that is the same node, or -1."""
    latest: Indices
    """By node: its last member, or -1."""
    scores: Costs
    stack: Indices
    roots: Counts
    """The rows of the arcs, shuffled."""
    cursor: Counts
    """How many roots have been tried."""

    @classmethod
    def blank(cls, nodes: int, rows: int) -> "Sample":
        members = np.empty((6, (MEMBERS_A_NODE + 1) * nodes), np.int32)
        latest, stack = np.empty((2, nodes), np.int32)
        roots = np.random.default_rng(0).permutation(rows)
        return cls._make([*members, latest, np.empty(nodes), stack, roots, np.zeros(1, np.int64)])


def add_sampled_hubs(labelling: Labelling, search: Search, sample: Sample, most_entries: int) -> None:
    """Draw a sample, and add hubs until it is mostly covered or the labels pass `most_entries`."""
    members, has_every_root = _draw(labelling, search, sample)
    keys, queue = np.empty(len(sample.scores)), np.empty(len(sample.scores), np.int32)
    _cover(
        labelling,
        search,
        sample,
        keys,
        queue,
        members,
        0 if has_every_root else int(SHARE_LEFT * members),
        most_entries,
    )


@kernel
def _draw(labelling: Labelling, search: Search, sample: Sample) -> tuple[int, bool]:
    nodes, parents, first_children, siblings, descendants, namesakes, latest, scores, _, roots, cursor = (
        sample
    )
    for node in range(len(latest)):
        latest[node], scores[node] = -1, 0
    members = tried = 0
    while members < MEMBERS_A_NODE * len(latest) and tried < len(roots):
        row = roots[(cursor[0] + tried) % len(roots)]
        tried += 1
        nodes[members] = row % len(latest)
        if labelling.ranks[nodes[members]] >= 0:
            continue
        size = pruned_search(labelling, search, nodes[members], row >= len(latest))
        for at in range(size):
            member, node = members + at, search.nodes[at]
            nodes[member], parents[member] = node, members + search.parents[at]
            first_children[member], descendants[member] = -1, 1
            namesakes[member], latest[node] = latest[node], member
        parents[members] = -1
        for member in range(members + size - 1, members - 1, -1):
            scores[nodes[member]] += np.sqrt(descendants[member])
            parent = parents[member]
            if parent >= 0:
                descendants[parent] += descendants[member]
                siblings[member], first_children[parent] = first_children[parent], member
        members += size
    cursor[0] += tried
    return members, tried == len(roots)


@kernel
def _cover(
    labelling: Labelling,
    search: Search,
    sample: Sample,
    keys: Costs,
    queue: Indices,
    members: int,
    enough: int,
    most_entries: int,
) -> None:
    """Scores only fall, so a heap of earlier ones finds the highest."""
    scores, queued = sample.scores, 0
    for node in range(len(scores)):
        if scores[node] > 0:
            push(keys, queue, queued, -scores[node], node)
            queued += 1
    while queued and members > enough and labelling.totals[ENTRIES] <= most_entries:
        key, node = keys[0], queue[0]
        pop(keys, queue, queued)
        if key != -scores[node]:
            push(keys, queue, queued - 1, -scores[node], node)
            continue
        queued -= 1
        add_hub(labelling, search, node)
        member = sample.latest[node]
        while member >= 0:
            members -= _remove_subtree(sample, member)
            member = sample.namesakes[member]


@helper
def _remove_subtree(sample: Sample, top: int) -> int:
    """Take a member and what is left below it out of the scores, and return how many those were."""
    nodes, parents, first_children, siblings, descendants, _, _, scores, stack, _, _ = sample
    removed = int(descendants[top])
    ancestor = parents[top] if removed else -1
    while ancestor >= 0:
        scores[nodes[ancestor]] -= np.sqrt(descendants[ancestor]) - np.sqrt(descendants[ancestor] - removed)
        descendants[ancestor] -= removed
        ancestor = parents[ancestor]
    stack[0], height = top, 1 if removed else 0
    while height:
        height -= 1
        member = stack[height]
        scores[nodes[member]] -= np.sqrt(descendants[member])
        descendants[member], child = 0, first_children[member]
        while child >= 0:
            if descendants[child]:
                stack[height] = child
                height += 1
            child = siblings[child]
    return removed
