"""Random walks on arrays."""

from typing import NamedTuple

import numpy as np

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.loops import note_exits
from graphnav.learning.walks.meetings import Meetings, first_meeting
from graphnav.learning.walks.stepping import WalkBuffers, begin, step

SLOTS = 8
WINDOW = 1 << 16
"""How many steps of a walk are kept. A longer one is walked again, which its random numbers allow."""
STRIDE = 16
"""How many steps the walkers take between looks for a meeting."""


class _Visits(NamedTuple):
    """For each slot: the pair that is on it, and what `first_meeting` needs to look for their meeting."""

    pairs: Counts
    marks: Counts
    visitors: np.ndarray
    """A byte a node, to stay in the cache. The marks run out every 127 pairs, and the row is wiped."""


def walk(adjacency: Arcs, start: int, key: int, steps: int) -> Indices:
    """The nodes of one walk, as the first walker of a pair with this key would take it."""
    buffers = WalkBuffers.blank(1, steps)
    begin(buffers, 0, np.array([start, start]), key)
    step(adjacency, buffers, np.arange(1), 1, steps)
    return buffers.walks[0, :, 0]


def meet(adjacency: Arcs, starts: Indices, keys: Counts, step_limit: Counts, movers: int = 2) -> Meetings:
    """Walk each pair of `starts` until the walkers meet. With one mover, the second stays where it is.

    A pair is given up after `step_limit[0]` steps. Another thread may lower that number meanwhile.
    """
    found, exits = _blank(adjacency, len(starts), 1 << 16)
    busy = np.arange(min(SLOTS, len(starts)))
    visits = _Visits(busy.copy(), np.full(len(busy), 2), np.zeros((len(busy), adjacency.nodes), np.uint8))
    buffers = WalkBuffers.blank(len(busy), WINDOW)
    arcs = _meet(adjacency, starts, keys, step_limit, movers, buffers, busy, visits, exits, found)
    return found._replace(arcs=arcs)


def find_meetings(adjacency: Arcs, walks: Indices, moves: Counts) -> Meetings:
    """Find the meetings in walks from Cypher, laid out like WalkBuffers with a slot for each pair."""
    found, exits = _blank(adjacency, len(walks), moves.size)
    visitors = np.zeros(adjacency.nodes, np.int32)
    _find_meetings(np.ascontiguousarray(walks), np.ascontiguousarray(moves), visitors, exits, found)
    return found._replace(arcs=found.arcs[: found.spans.max()])


def _blank(adjacency: Arcs, pairs: int, arcs: int) -> tuple[Meetings, Counts]:
    found = Meetings(
        np.full(pairs, -1),
        np.zeros(pairs, np.int32),
        np.zeros((pairs, 2, 2), np.int64),
        np.empty(arcs, np.int32),
    )
    return found, np.empty((2, adjacency.nodes), np.int64)


@helper
def _record_paths(exits: Counts, starts: Indices, place: int, spans: Counts, arcs: Indices, used: int) -> int:
    """Append both walkers' loop-erased paths to `arcs[:used]`, note their spans, and give the new length."""
    for walker in range(2):
        node, spans[walker, 0] = starts[walker], used
        while node != place:
            move = exits[walker, node]
            node, arcs[used] = move >> 32, move & 0xFFFFFFFF
            used += 1
        spans[walker, 1] = used
    return used


@helper
def _replay(
    adjacency: Arcs,
    buffers: WalkBuffers,
    alone: Counts,
    movers: int,
    starts: Indices,
    key: int,
    place: int,
    exits: Counts,
) -> None:
    """Note the exits of the pair on slot `alone[0]`, which met at `place`. Steps before the window are retaken."""
    slot, arrived = alone[0], 0
    windows = buffers.skipped[slot] // WINDOW + 1
    if windows > 1:
        begin(buffers, slot, starts, key)
    for _ in range(windows):
        if windows > 1:
            step(adjacency, buffers, alone, movers, buffers.moves.shape[1])
        for walker in range(2):
            if not arrived >> walker & 1:
                nodes, moves = buffers.walks[slot, :, walker], buffers.moves[slot, :, walker]
                arrived |= note_exits(nodes, moves, place, exits[walker]) << walker


@helper
def _assign_slot(visits: _Visits, slot: int, pair: int) -> None:
    visits.pairs[slot] = pair
    visits.marks[slot] += 2
    if visits.marks[slot] > 254:
        visits.marks[slot] = 2
        for node in range(visits.visitors.shape[1]):
            visits.visitors[slot, node] = 0


@kernel
def _meet(
    adjacency: Arcs,
    starts: Indices,
    keys: Counts,
    step_limit: Counts,
    movers: int,
    buffers: WalkBuffers,
    busy: Counts,
    visits: _Visits,
    exits: Counts,
    found: Meetings,
) -> Indices:
    arcs: Indices
    steps, places, spans, arcs = found
    for slot in busy:
        begin(buffers, slot, starts[slot], keys[slot])
    used, waiting = 0, len(busy)
    while len(busy):
        step(adjacency, buffers, busy, movers, int(STRIDE))  # A literal would compile `step` twice.
        for position in range(len(busy) - 1, -1, -1):
            slot = busy[position]
            pair, skipped, filled = visits.pairs[slot], buffers.skipped[slot], buffers.filled[slot]
            unseen = filled - STRIDE + (filled > STRIDE)
            turn = first_meeting(
                buffers.walks[slot], unseen, filled + 1, visits.visitors[slot], visits.marks[slot]
            )
            if turn >= 0:
                places[pair] = place = buffers.walks[slot, turn // 2, turn % 2]
                steps[pair] = skipped * 2 + turn - 1 if movers == 2 else skipped + turn // 2
                _replay(
                    adjacency,
                    buffers,
                    busy[position : position + 1],
                    movers,
                    starts[pair],
                    keys[pair],
                    place,
                    exits,
                )
                needed = used + min(steps[pair], exits.shape[1])
                if needed > len(arcs):
                    arcs = _grown(arcs, used, 2 * needed)
                used = _record_paths(exits, starts[pair], place, spans[pair], arcs, used)
            elif movers * (skipped + filled) <= step_limit[0]:
                continue
            if waiting < len(starts):
                begin(buffers, slot, starts[waiting], keys[waiting])
                _assign_slot(visits, slot, waiting)
                waiting += 1
            else:
                busy[position] = busy[-1]
                busy = busy[:-1]
    return arcs


@kernel
def _find_meetings(walks: Indices, moves: Counts, visitors: Indices, exits: Counts, found: Meetings) -> None:
    steps, places, spans, arcs = found
    used = 0
    for pair in range(len(walks)):
        turn = first_meeting(walks[pair], 0, walks.shape[1], visitors, 2 * pair + 2)
        if turn >= 0:
            steps[pair], places[pair] = turn - 1, walks[pair, turn // 2, turn % 2]
            for walker in range(2):
                note_exits(walks[pair, :, walker], moves[pair, :, walker], places[pair], exits[walker])
            used = _record_paths(exits, walks[pair, 0], places[pair], spans[pair], arcs, used)


@helper
def _grown(array: Indices, used: int, size: int) -> Indices:
    larger = np.empty(size, np.int32)
    for position in range(used):
        larger[position] = array[position]
    return larger
