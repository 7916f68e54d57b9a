"""Random walks inside the database. Cypher steps the walkers; the shared rules find where they met."""

from math import ceil, log, sqrt

import numpy as np

from graphnav.core.graph import Counts, Indices
from graphnav.core.randomness import draw, short_draw
from graphnav.learning.walk_graph import WalkGraph
from graphnav.learning.walks.meetings import Meetings
from graphnav.store import changes
from graphnav.store.snapshot import Snapshot

FEWEST_STEPS, MOST_STEPS = 1_000_000, 5_000_000
QUERY_COST = 20_000
"""In steps. Collecting the network adds about one and a half for each edge."""
LONGEST_REDUCE = 4_096
"""Appending to a Cypher list takes time in proportion to its length."""


def steps_a_query(snapshot: Snapshot) -> int:
    """Enough to dwarf the cost of collecting the network, and few enough for a small heap."""
    return min(max(FEWEST_STEPS, 12 * snapshot.edges), MOST_STEPS)


def step(snapshot: Snapshot, starts: Indices, numbers: Counts, components: Indices | None) -> Indices:
    """Step many walkers at once. `numbers` has a row for each step, and so has the result.

    With `components`, walkers stand on the rows of directed Arcs, and stay in their component.
    """
    rows = []
    # Collecting every node's neighbours first pays only if the walkers would look at more than that.
    many = numbers.size * (20 + snapshot.entry.mean_neighbour_degree) > 1.5 * snapshot.edges
    queries = max(round(numbers.size / steps_a_query(snapshot)), -(-len(numbers) // LONGEST_REDUCE))
    for block in np.array_split(numbers, min(queries, len(numbers))):
        if components is not None:
            query, sent = (
                "step_directed_walkers",
                {"numbers": block.tolist(), "components": components.tolist()},
            )
        elif many:
            query, sent = "step_walkers", {"numbers": _two_steps_a_row(block)}
        else:
            query, sent = "step_few_walkers", {"numbers": block.tolist()}
        [(reached,)] = snapshot.read(f"navigation/{query}", starts=starts.tolist(), **sent)
        try:
            rows.append(np.array(reached, np.int32)[1:])
        except TypeError as error:  # A walker met a node without an index, or without neighbours.
            raise changes.changed(snapshot.name) from error
        starts = rows[-1][-1]
    return np.concatenate(rows)


def walk(snapshot: Snapshot, start: int, key: int, steps: int, *, directed: bool) -> Indices:
    """The nodes of one walk, as the first walker of a pair with this key would take it. It stays at a sink."""
    numbers = short_draw(draw(key, 0), np.arange(steps))
    starts, anywhere = np.array([start], np.int32), np.zeros(snapshot.nodes, np.int32) if directed else None
    return np.concatenate([starts, step(snapshot, starts, numbers[:, None], anywhere)[:, 0]])


def meet(
    snapshot: Snapshot, graph: WalkGraph, starts: Indices, keys: Counts, step_limit: Counts, expected: int
) -> Meetings:
    """Walk each pair of `starts`, in rounds, until the walkers meet. A pair takes about `expected` steps."""
    from graphnav.learning.walks.memory import find_meetings

    offsets, neighbours, reverse = graph.arcs
    degrees, components = np.diff(offsets), graph.components if graph.directed else None
    steps, places = np.full(len(starts), -1), np.zeros(len(starts), np.int32)
    spans, arcs = np.zeros((len(starts), 2, 2), np.int64), np.empty(0, np.int32)

    active = np.arange(len(starts))
    walker_keys = draw(keys[:, None], np.arange(2))
    walks, moves = starts[:, None, :], np.empty((len(starts), 0, 2), np.int64)  # By pair, step and walker.
    while len(active) and 2 * moves.shape[1] <= step_limit[0]:
        taken = moves.shape[1]
        length = _stride(snapshot, len(active), max(expected, 2 * taken))
        numbers = short_draw(walker_keys[active].ravel(), np.arange(taken, taken + length)[:, None])
        rows = (walks[:, -1] + np.array([0, reverse], np.int32)).ravel()
        reached = step(snapshot, rows, numbers, components)
        left, reached = np.vstack([rows, reached[:-1]]), reached % snapshot.nodes
        used = offsets[left] + numbers.astype(np.int32) % degrees[left]
        if not np.array_equal(neighbours[used], reached):
            raise changes.changed(snapshot.name)
        walks = np.concatenate([walks, _by_pair(reached)], axis=1)
        moves = np.concatenate([moves, _by_pair(reached.astype(np.int64) << 32 | used)], axis=1)

        met = find_meetings(graph.arcs, walks, moves)
        steps[active], places[active], spans[active] = met.steps, met.places, met.spans + len(arcs)
        arcs = np.concatenate([arcs, met.arcs])
        active, walks, moves = (array[met.steps < 0] for array in (active, walks, moves))
    return Meetings(steps, places, spans, arcs)


def _two_steps_a_row(numbers: Counts) -> list[list[int]]:
    even = len(numbers) // 2 * 2
    return [*(1 << 62 | numbers[:even:2] << 31 | numbers[1::2]).tolist(), *numbers[even:].tolist()]


def _stride(snapshot: Snapshot, pairs: int, steps_left: int) -> int:
    """How far each walker goes in a round. Long rounds walk on past the meetings; short ones pay for more queries.

    If meetings come at a steady rate, the cost is least where the round covers the share x of `steps_left` for
    which eˣ - 1 - x is the cost of a query over that of all the steps left.
    """
    cost = (QUERY_COST + 1.5 * snapshot.edges) / (pairs * steps_left)
    return ceil(log(1 + cost + sqrt(2 * cost)) * steps_left / 2)


def _by_pair(rows: Indices) -> Indices:
    return rows.reshape(len(rows), -1, 2).transpose(1, 0, 2)
