"""Hub labels in memory, and the questions that they answer.

A node's out-label lists hubs that it can reach, and its in-label hubs that reach it, each with the cost. A cheapest
path from s to t passes through a hub that is in both the out-label of s and the in-label of t.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphnav.core.batches import spans
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.core.parallel import in_parallel
from graphnav.core.paths import PathArray

Costs = NDArray[np.float64]

HOPS_SHIFT, NODE_SHIFT = 42, 16
NODE_MASK, PLACE_MASK = (1 << HOPS_SHIFT - NODE_SHIFT) - 1, (1 << NODE_SHIFT) - 1
PAIRS_A_JOB = 20_000


class HubLabels(NamedTuple):
    """Compressed sparse rows. Row `v` is the out-label of node v, and row `v + reverse` its in-label."""

    offsets: Counts
    hubs: Indices
    """Each hub's rank in the order of importance. A row is sorted."""
    hub_costs: Costs
    steps: Counts
    """The way to the hub: hops left << HOPS_SHIFT | next node << NODE_SHIFT | the hub's place in that node's label."""
    reverse: int

    @property
    def nodes(self) -> int:
        return len(self.offsets) - 1 - self.reverse

    @property
    def mean_hubs(self) -> float:
        return len(self.hubs) / (len(self.offsets) - 1)

    def costs(self, ends: Indices) -> Costs:
        """The cost for each pair, NaN where there is no path."""
        costs, entries = np.empty(len(ends)), np.empty((len(ends), 2), np.int64)
        list(
            in_parallel(
                lambda span: _merge(self, ends[span], costs[span], entries[span]),
                spans(len(ends), PAIRS_A_JOB),
            )
        )
        return costs

    def paths(self, ends: Indices) -> PathArray:
        """The path and the cost for each pair."""
        costs, entries = np.empty(len(ends)), np.zeros((len(ends), 2), np.int64)
        _merge(self, ends, costs, entries)
        sizes = np.where(np.isnan(costs), 0, (self.steps[entries] >> HOPS_SHIFT).sum(axis=1) + 1).astype(
            np.int32
        )
        nodes, places = np.empty(sizes.sum(), np.int32), np.zeros(self.nodes, np.int64)
        return PathArray(sizes, nodes[: _unpack(self, ends, entries, sizes, places, nodes)], costs=costs)

    def table(self, sources: Indices, targets: Indices) -> Costs:
        """A row of costs for each source, and a column for each target."""
        costs = np.empty((len(sources), len(targets)))

        def fill(span: slice) -> None:
            _fill_table(self, sources[span], targets, np.full(self.nodes, np.inf), costs[span])

        list(in_parallel(fill, spans(len(sources), 1 + 10 * PAIRS_A_JOB // (len(targets) + 1))))
        return costs


@kernel
def _merge(labels: HubLabels, ends: Indices, costs: Costs, entries: Counts) -> None:
    """Find each pair's cost, and the entries of the best common hub in its two labels."""
    offsets, hubs, hub_costs, _, reverse = labels
    for pair in range(len(ends)):
        source, target = ends[pair, 0], ends[pair, 1] + reverse
        # Unsigned positions spare every look-up the test for a negative one.
        out, out_stop = np.uintp(offsets[source]), np.uintp(offsets[source + 1])
        into, in_stop = np.uintp(offsets[target]), np.uintp(offsets[target + 1])
        best, best_out, best_in = np.inf, out, into
        while out < out_stop and into < in_stop:
            out_hub, in_hub = hubs[out], hubs[into]
            cost = hub_costs[out] + hub_costs[into] if out_hub == in_hub else np.inf
            if cost < best:
                best, best_out, best_in = cost, out, into
            out, into = out + np.uintp(out_hub <= in_hub), into + np.uintp(in_hub <= out_hub)
        costs[pair], entries[pair, 0], entries[pair, 1] = best if best < np.inf else np.nan, best_out, best_in


@helper
def _next(labels: HubLabels, step: int, shift: int) -> tuple[int, int]:
    """The node that a step leads to, and its own step toward the same hub."""
    node = step >> NODE_SHIFT & NODE_MASK
    return node, labels.steps[labels.offsets[node + shift] + (step & PLACE_MASK)]


@kernel
def _unpack(
    labels: HubLabels, ends: Indices, entries: Counts, sizes: Indices, places: Counts, nodes: Indices
) -> int:
    """Write the paths end to end, and return their total size. `places[node]` is where a node was last written."""
    start = 0
    for pair in range(len(ends)):
        if not sizes[pair]:
            continue
        stop = start + sizes[pair]
        out, into = labels.steps[entries[pair, 0]], labels.steps[entries[pair, 1]]
        up, down = start, stop - 1
        nodes[up], nodes[down] = ends[pair, 0], ends[pair, 1]
        while (
            out >> HOPS_SHIFT or into >> HOPS_SHIFT
        ):  # Side by side, so that their waits for memory overlap.
            if out >> HOPS_SHIFT:
                up += 1
                nodes[up], out = _next(labels, out, 0)
            if into >> HOPS_SHIFT:
                down -= 1
                nodes[down], into = _next(labels, into, labels.reverse)
        # Over links that cost nothing, the two climbs can share nodes. Erase that loop.
        kept = start
        for at in range(start, stop):
            node = nodes[at]
            if start <= places[node] < kept and nodes[places[node]] == node:
                kept = places[node]
            nodes[kept], places[node] = node, kept
            kept += 1
        sizes[pair], start = kept - start, kept
    return start


@kernel
def _fill_table(labels: HubLabels, sources: Indices, targets: Indices, to_hub: Costs, costs: Costs) -> None:
    offsets, hubs, hub_costs, _, reverse = labels
    for row, source in enumerate(sources):
        for entry in range(offsets[source], offsets[source + 1]):
            to_hub[hubs[entry]] = hub_costs[entry]
        for column, target in enumerate(targets):
            best = np.inf
            for entry in range(offsets[target + reverse], offsets[target + reverse + 1]):
                best = min(best, to_hub[np.uint32(hubs[np.uintp(entry)])] + hub_costs[np.uintp(entry)])
            costs[row, column] = best if best < np.inf else np.nan
        for entry in range(offsets[source], offsets[source + 1]):
            to_hub[hubs[entry]] = np.inf
