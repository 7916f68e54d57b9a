"""Random walks inside the database. Cypher steps the walkers; the shared rules find where they met."""

import numpy as np

from graphnav.engines.shapes import Meetings
from graphnav.graph import Counts, Indices
from graphnav.rules.randomness import draw, short_draw
from graphnav.store import changes
from graphnav.store.snapshot import Snapshot

FEWEST_STEPS, MOST_STEPS = 1_000_000, 5_000_000
LONGEST_REDUCE = 4_096
"""Appending to a Cypher list takes time in proportion to its length."""


def steps_a_query(snapshot: Snapshot) -> int:
    """Each query first collects the whole network, which takes as long as about two steps for each edge."""
    return min(max(FEWEST_STEPS, 12 * snapshot.edges), MOST_STEPS)


def step(snapshot: Snapshot, starts: Indices, numbers: Counts) -> Indices:
    """Step many walkers at once. `numbers` has a row for each step, and so has the result."""
    rows = []
    # Collecting every node's neighbours first pays only if the walkers would look at more than that.
    query = (
        "navigation/step_walkers" if numbers.size > snapshot.edges // 50 else "navigation/step_few_walkers"
    )
    queries = max(round(numbers.size / steps_a_query(snapshot)), -(-len(numbers) // LONGEST_REDUCE))
    for block in np.array_split(numbers, min(queries, len(numbers))):
        [(reached,)] = snapshot.read(query, starts=starts.tolist(), numbers=block.tolist())
        try:
            rows.append(np.array(reached, np.int32)[1:])
        except TypeError as error:  # A walker met a node without an index, or without neighbours.
            raise changes.changed(snapshot.name) from error
        starts = rows[-1][-1]
    return np.concatenate(rows)


def walk(snapshot: Snapshot, start: int, key: int, steps: int) -> Indices:
    """The nodes of one walk, as the first walker of a pair with this key would take it."""
    numbers = short_draw(draw(key, 0), np.arange(steps))
    starts = np.array([start], np.int32)
    return np.concatenate([starts, step(snapshot, starts, numbers[:, None])[:, 0]])


def meet(snapshot: Snapshot, starts: Indices, keys: Counts, allowance: Counts, stride: int) -> Meetings:
    """Walk each pair of `starts` until the walkers meet, at least `stride` steps a round."""
    from graphnav.engines.memory.walking import settle

    offsets, neighbours = snapshot.adjacency
    degrees = snapshot.adjacency.degrees
    steps, places = np.full(len(starts), -1), np.zeros(len(starts), np.int32)
    spans, arcs = np.zeros((len(starts), 2, 2), np.int64), np.empty(0, np.int32)

    active = np.arange(len(starts))
    walker_keys = draw(keys[:, None], np.arange(2))
    walks, moves = starts[:, None, :], np.empty((len(starts), 0, 2), np.int64)  # By pair, step and walker.
    while len(active) and 2 * moves.shape[1] <= allowance[0]:
        taken = moves.shape[1]
        # The last few pairs take long strides, since a short query costs as much as a longer one.
        length = max(stride, taken // 3, min(snapshot.edges // len(active), 4 * taken))
        numbers = short_draw(walker_keys[active].ravel(), np.arange(taken, taken + length)[:, None])
        reached = step(snapshot, walks[:, -1].ravel(), numbers)
        left = np.vstack([walks[:, -1].ravel(), reached[:-1]])
        used = offsets[left] + numbers.astype(np.int32) % degrees[left]
        if not np.array_equal(neighbours[used], reached):
            raise changes.changed(snapshot.name)
        walks = np.concatenate([walks, _by_pair(reached)], axis=1)
        moves = np.concatenate([moves, _by_pair(reached.astype(np.int64) << 32 | used)], axis=1)

        met = settle(snapshot.adjacency, walks, moves)
        steps[active], places[active], spans[active] = met.steps, met.places, met.spans + len(arcs)
        arcs = np.concatenate([arcs, met.arcs])
        active, walks, moves = (array[met.steps < 0] for array in (active, walks, moves))
    return Meetings(steps, places, spans, arcs)


def _by_pair(rows: Indices) -> Indices:
    return rows.reshape(len(rows), -1, 2).transpose(1, 0, 2)
