"""Random walks on arrays."""

from typing import NamedTuple

import numpy as np

from graphnav.engines.memory.kernels import helper, kernel
from graphnav.engines.memory.search import as_array
from graphnav.engines.memory.stepping import Tracks, begin, step
from graphnav.engines.shapes import Meetings, Routes
from graphnav.graph import Adjacency, Counts, Indices
from graphnav.rules.walks import first_meeting, note_exits

TRACKS = 8
WINDOW = 1 << 16
"""How many steps of a walk are kept. A longer one is walked again, which its random numbers allow."""
STRIDE = 16
"""How many steps the walkers take between looks for a meeting."""


class _Watch(NamedTuple):
    """For each track: the pair that is on it, and what `first_meeting` needs to look for their meeting."""

    pairs: Counts
    marks: Counts
    visitors: np.ndarray
    """A byte a node, to stay in the cache. The marks run out every 127 pairs, and the row is wiped."""


def walk(adjacency: Adjacency, start: int, key: int, steps: int) -> Indices:
    """The nodes of one walk, as the first walker of a pair with this key would take it."""
    tracks = Tracks.blank(1, steps)
    begin(tracks, 0, np.array([start, start]), key)
    step(adjacency, tracks, np.arange(1), 1, steps)
    return tracks.walks[0, :, 0]


def meet(adjacency: Adjacency, starts: Indices, keys: Counts, allowance: Counts, movers: int = 2) -> Meetings:
    """Walk each pair of `starts` until the walkers meet. With one mover, the second stays where it is.

    A pair is given up after `allowance[0]` steps. Another thread may lower that number meanwhile.
    """
    found, exits = _blank(adjacency, len(starts), 1 << 16)
    busy = np.arange(min(TRACKS, len(starts)))
    watch = _Watch(busy.copy(), np.full(len(busy), 2), np.zeros((len(busy), adjacency.nodes), np.uint8))
    tracks = Tracks.blank(len(busy), WINDOW)
    arcs = _meet(adjacency, starts, keys, allowance, movers, tracks, busy, watch, exits, found)
    return found._replace(arcs=arcs)


def met_routes(
    adjacency: Adjacency, ends: Indices, keys: Counts, most_steps: int, movers: int
) -> tuple[Routes, Counts]:
    """The path that each pair's walks leave between its ends, if they meet in time, and the steps they took."""
    found = meet(adjacency, ends, keys, np.array([most_steps]), movers)
    sizes = np.zeros(len(ends), np.int32)
    nodes = _met_routes(adjacency.neighbours, ends, found, sizes)
    return Routes(sizes, nodes), np.where(found.steps < 0, most_steps, found.steps)


def settle(adjacency: Adjacency, walks: Indices, moves: Counts) -> Meetings:
    """Find the meetings in walks that were taken elsewhere, and are laid out like Tracks with a pair on each."""
    found, exits = _blank(adjacency, len(walks), moves.size)
    visitors = np.zeros(adjacency.nodes, np.int32)
    _settle(np.ascontiguousarray(walks), np.ascontiguousarray(moves), visitors, exits, found)
    return found._replace(arcs=found.arcs[: found.spans.max()])


def _blank(adjacency: Adjacency, pairs: int, arcs: int) -> tuple[Meetings, Counts]:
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
def _retrace(
    adjacency: Adjacency,
    tracks: Tracks,
    alone: Counts,
    movers: int,
    starts: Indices,
    key: int,
    place: int,
    exits: Counts,
) -> None:
    """Note the exits of the pair on track `alone[0]`, which met at `place`. Steps before the window are retaken."""
    track, arrived = alone[0], 0
    windows = tracks.skipped[track] // WINDOW + 1
    if windows > 1:
        begin(tracks, track, starts, key)
    for _ in range(windows):
        if windows > 1:
            step(adjacency, tracks, alone, movers, tracks.moves.shape[1])
        for walker in range(2):
            if not arrived >> walker & 1:
                nodes, moves = tracks.walks[track, :, walker], tracks.moves[track, :, walker]
                arrived |= note_exits(nodes, moves, place, exits[walker]) << walker


@helper
def _watch_anew(watch: _Watch, track: int, pair: int) -> None:
    watch.pairs[track] = pair
    watch.marks[track] += 2
    if watch.marks[track] > 254:
        watch.marks[track] = 2
        for node in range(watch.visitors.shape[1]):
            watch.visitors[track, node] = 0


@kernel
def _meet(
    adjacency: Adjacency,
    starts: Indices,
    keys: Counts,
    allowance: Counts,
    movers: int,
    tracks: Tracks,
    busy: Counts,
    watch: _Watch,
    exits: Counts,
    found: Meetings,
) -> Indices:
    arcs: Indices
    steps, places, spans, arcs = found
    for track in busy:
        begin(tracks, track, starts[track], keys[track])
    used, waiting = 0, len(busy)
    stride = min(STRIDE, tracks.moves.shape[1])  # For a constant, Numba would compile `step` a second time.
    while len(busy):
        step(adjacency, tracks, busy, movers, stride)
        for position in range(len(busy) - 1, -1, -1):
            track = busy[position]
            pair, skipped, filled = watch.pairs[track], tracks.skipped[track], tracks.filled[track]
            unseen = filled - STRIDE + (filled > STRIDE)
            turn = first_meeting(
                tracks.walks[track], unseen, filled + 1, watch.visitors[track], watch.marks[track]
            )
            if turn >= 0:
                places[pair] = place = tracks.walks[track, turn // 2, turn % 2]
                steps[pair] = skipped * 2 + turn - 1 if movers == 2 else skipped + turn // 2
                _retrace(
                    adjacency,
                    tracks,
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
            elif movers * (skipped + filled) <= allowance[0]:
                continue
            if waiting < len(starts):
                begin(tracks, track, starts[waiting], keys[waiting])
                _watch_anew(watch, track, waiting)
                waiting += 1
            else:
                busy[position] = busy[-1]
                busy = busy[:-1]
    return arcs


@kernel
def _settle(walks: Indices, moves: Counts, visitors: Indices, exits: Counts, found: Meetings) -> None:
    steps, places, spans, arcs = found
    used = 0
    for pair in range(len(walks)):
        turn = first_meeting(walks[pair], 0, walks.shape[1], visitors, 2 * pair + 2)
        if turn >= 0:
            steps[pair], places[pair] = turn - 1, walks[pair, turn // 2, turn % 2]
            for walker in range(2):
                note_exits(walks[pair, :, walker], moves[pair, :, walker], places[pair], exits[walker])
            used = _record_paths(exits, walks[pair, 0], places[pair], spans[pair], arcs, used)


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
