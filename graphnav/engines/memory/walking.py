"""Random walks on arrays."""

import numpy as np

from graphnav.engines.memory.kernels import helper, kernel
from graphnav.engines.shapes import Meetings
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.rules.randomness import draw, short_draw
from graphnav.rules.walks import first_meeting, note_exits

WINDOW = 1 << 16
"""How many steps of a walk are kept. A longer one is walked again, which its random numbers allow."""
STRIDE = 16
"""How many steps the walkers take between looks for a meeting."""


def walk(adjacency: Adjacency, start: int, key: int, steps: int) -> Indices:
    """The nodes of one walk, as the first walker of a pair with this key would take it."""
    walks, arcs = np.full((steps + 1, 2), start, np.int32), np.empty((steps, 2), np.int32)
    _walk(adjacency, key, walks, arcs)
    return walks[:, 0]


def meet(adjacency: Adjacency, starts: Indices, keys: Counts, allowance: Counts, movers: int = 2) -> Meetings:
    """Walk each pair of `starts` until the walkers meet. With one mover, the second stays where it is.

    The batch ends early once it has taken more than `allowance[0]` steps, which another thread may lower.
    """
    steps, places = np.full(len(starts), -1), np.zeros(len(starts), np.int32)
    spans = np.zeros((len(starts), 2, 2), np.int64)
    visitors, exits = np.zeros(adjacency.nodes, np.int32), np.empty((2, adjacency.nodes), np.int32)
    walks, moves = np.empty((WINDOW + 1, 2), np.int32), np.empty((WINDOW, 2), np.int32)
    scratch = visitors, exits, walks, moves
    arcs = _meet(adjacency, starts, keys, allowance, movers, scratch, steps, places, spans)
    return Meetings(steps, places, spans, arcs)


@helper
def follow_exits(neighbours: Indices, exits: Indices, node: int, end: int, arcs: Indices, used: int) -> int:
    """Append the loop-erased path from `node` to `end` to `arcs[:used]`, and give the new length."""
    while node != end:
        arcs[used] = exits[node]
        node = neighbours[arcs[used]]
        used += 1
    return used


@helper
def _step(
    adjacency: Adjacency, key: int, movers: int, walks: Indices, moves: Indices, skipped: int, start: int, stop: int
) -> None:
    """Fill rows `start + 1` to `stop` of a window that begins `skipped` steps into the walks."""
    offsets, neighbours = adjacency
    for row in range(start, stop):
        for walker in range(2):
            node = walks[row, walker]
            if walker < movers:
                number = np.uint32(short_draw(draw(key, walker), skipped + row))
                moves[row, walker] = arc = offsets[node] + number % np.uint32(offsets[node + 1] - offsets[node])
                node = neighbours[arc]
            walks[row + 1, walker] = node


@kernel
def _walk(adjacency: Adjacency, key: int, walks: Indices, moves: Indices) -> None:
    _step(adjacency, key, 1, walks, moves, 0, 0, len(moves))


@kernel
def _meet(
    adjacency: Adjacency,
    starts: Indices,
    keys: Counts,
    allowance: Counts,
    movers: int,
    scratch: tuple[Indices, Indices, Indices, Indices],
    steps: Counts,
    places: Indices,
    spans: Counts,
) -> Indices:
    visitors, exits, walks, moves = scratch
    arcs, used, spent = np.empty(1 << 16, np.int32), 0, 0
    for pair in range(len(starts)):
        walks[0, 0], walks[0, 1] = starts[pair, 0], starts[pair, 1]
        skipped = filled = 0
        turn = -1
        while turn < 0:
            if spent + movers * (skipped + filled) > allowance[0]:
                return arcs
            if filled == WINDOW:
                walks[0, 0], walks[0, 1] = walks[WINDOW, 0], walks[WINDOW, 1]
                skipped, filled = skipped + WINDOW, 0
            _step(adjacency, keys[pair], movers, walks, moves, skipped, filled, filled + STRIDE)
            turn = first_meeting(walks, filled + (filled > 0), filled + STRIDE + 1, visitors, 2 * pair + 2)
            filled += STRIDE
        places[pair] = place = walks[turn // 2, turn % 2]
        steps[pair] = skipped * 2 + turn - 1 if movers == 2 else skipped + turn // 2
        spent += steps[pair]

        arrived = 0
        for window in range(0, skipped + 1, WINDOW):
            if skipped:
                for walker in range(2):
                    walks[0, walker] = walks[WINDOW, walker] if window else starts[pair, walker]
                _step(adjacency, keys[pair], movers, walks, moves, window, 0, WINDOW)
            for walker in range(2):
                if not arrived >> walker & 1:
                    arrived |= note_exits(walks[:, walker], moves[:, walker], place, exits[walker]) << walker

        needed = used + min(steps[pair], len(visitors))
        if needed > len(arcs):
            arcs = _grown(arcs, used, 2 * needed)
        for walker in range(2):
            spans[pair, walker, 0] = used
            used = follow_exits(adjacency.neighbours, exits[walker], starts[pair, walker], place, arcs, used)
            spans[pair, walker, 1] = used
    return arcs


@helper
def _grown(array: Indices, used: int, size: int) -> Indices:
    larger = np.empty(size, np.int32)
    for position in range(used):
        larger[position] = array[position]
    return larger
