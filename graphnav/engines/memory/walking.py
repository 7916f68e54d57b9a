"""Random walks on arrays."""

import numpy as np

from graphnav.engines.memory.kernels import helper, kernel
from graphnav.engines.memory.search import as_array
from graphnav.engines.shapes import Meetings, Routes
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

    A pair is given up after `allowance[0]` steps. Another thread may lower that number meanwhile.
    """
    found, visitors, exits = _blank(adjacency, len(starts), 1 << 16)
    walks, moves = np.empty((WINDOW + 1, 2), np.int32), np.empty((WINDOW, 2), np.int32)
    arcs = _meet(adjacency, starts, keys, allowance, movers, walks, moves, visitors, exits, found)
    return found._replace(arcs=arcs)


def met_routes(
    adjacency: Adjacency, ends: Indices, keys: Counts, most_steps: int, movers: int
) -> tuple[Routes, Counts]:
    """The path that each pair's walks leave between its ends, if they meet in time, and the steps they took."""
    found = meet(adjacency, ends, keys, np.array([most_steps]), movers)
    sizes = np.zeros(len(ends), np.int32)
    nodes = _met_routes(adjacency.neighbours, ends, found, sizes)
    return Routes(sizes, nodes), np.where(found.steps < 0, most_steps, found.steps)


def settle(adjacency: Adjacency, walks: Indices, moves: Indices) -> Meetings:
    """Find the meetings in walks that were taken elsewhere: their nodes and arcs by pair, step and walker."""
    found, visitors, exits = _blank(adjacency, len(walks), moves.size)
    _settle(adjacency, np.ascontiguousarray(walks), np.ascontiguousarray(moves), visitors, exits, found)
    return found._replace(arcs=found.arcs[: found.spans.max()])


def _blank(adjacency: Adjacency, pairs: int, arcs: int) -> tuple[Meetings, Indices, Indices]:
    found = Meetings(
        np.full(pairs, -1),
        np.zeros(pairs, np.int32),
        np.zeros((pairs, 2, 2), np.int64),
        np.empty(arcs, np.int32),
    )
    return found, np.zeros(adjacency.nodes, np.int32), np.empty((2, adjacency.nodes), np.int32)


@helper
def _record_paths(
    neighbours: Indices, exits: Indices, starts: Indices, place: int, spans: Counts, arcs: Indices, used: int
) -> int:
    """Append both walkers' loop-erased paths to `arcs[:used]`, note their spans, and give the new length."""
    for walker in range(2):
        node, spans[walker, 0] = starts[walker], used
        while node != place:
            arcs[used] = exits[walker, node]
            node = neighbours[arcs[used]]
            used += 1
        spans[walker, 1] = used
    return used


@helper
def _step(
    adjacency: Adjacency,
    key: int,
    movers: int,
    walks: Indices,
    moves: Indices,
    skipped: int,
    start: int,
    stop: int,
) -> None:
    """Fill rows `start + 1` to `stop` of a window that begins `skipped` steps into the walks."""
    offsets, neighbours = adjacency
    for row in range(start, stop):
        for walker in range(2):
            node = walks[row, walker]
            if walker < movers:
                number = np.uint32(short_draw(draw(key, walker), skipped + row))
                moves[row, walker] = arc = offsets[node] + number % np.uint32(
                    offsets[node + 1] - offsets[node]
                )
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
    walks: Indices,
    moves: Indices,
    visitors: Indices,
    exits: Indices,
    found: Meetings,
) -> Indices:
    arcs: Indices
    steps, places, spans, arcs = found
    used = 0
    for pair in range(len(starts)):
        walks[0, 0], walks[0, 1] = starts[pair, 0], starts[pair, 1]
        skipped = filled = 0
        turn = -1
        while turn < 0 and movers * (skipped + filled) <= allowance[0]:
            if filled == WINDOW:
                walks[0, 0], walks[0, 1] = walks[WINDOW, 0], walks[WINDOW, 1]
                skipped, filled = skipped + WINDOW, 0
            _step(adjacency, keys[pair], movers, walks, moves, skipped, filled, filled + STRIDE)
            turn = first_meeting(walks, filled + (filled > 0), filled + STRIDE + 1, visitors, 2 * pair + 2)
            filled += STRIDE
        if turn < 0:
            continue
        places[pair] = place = walks[turn // 2, turn % 2]
        steps[pair] = skipped * 2 + turn - 1 if movers == 2 else skipped + turn // 2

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
        used = _record_paths(adjacency.neighbours, exits, starts[pair], place, spans[pair], arcs, used)
    return arcs


@kernel
def _settle(
    adjacency: Adjacency, walks: Indices, moves: Indices, visitors: Indices, exits: Indices, found: Meetings
) -> None:
    steps, places, spans, arcs = found
    used = 0
    for pair in range(len(walks)):
        turn = first_meeting(walks[pair], 0, walks.shape[1], visitors, 2 * pair + 2)
        if turn >= 0:
            steps[pair], places[pair] = turn - 1, walks[pair, turn // 2, turn % 2]
            for walker in range(2):
                note_exits(walks[pair, :, walker], moves[pair, :, walker], places[pair], exits[walker])
            used = _record_paths(
                adjacency.neighbours, exits, walks[pair, 0], places[pair], spans[pair], arcs, used
            )


@kernel
def _met_routes(neighbours: Indices, ends: Indices, found: Meetings, sizes: Indices) -> Indices:
    nodes: list[int] = []
    for pair in range(len(ends)):
        if found.steps[pair] >= 0:
            halves = [[ends[pair, 0]], [ends[pair, 1]]]
            for walker in range(2):
                for position in range(found.spans[pair, walker, 0], found.spans[pair, walker, 1]):
                    halves[walker].append(neighbours[found.arcs[position]])
            path = halves[0] + halves[1][-2::-1]
            sizes[pair] = len(path)
            nodes.extend(path)
    return as_array(nodes)


@helper
def _grown(array: Indices, used: int, size: int) -> Indices:
    larger = np.empty(size, np.int32)
    for position in range(used):
        larger[position] = array[position]
    return larger
