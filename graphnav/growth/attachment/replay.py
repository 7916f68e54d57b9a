"""How likely each rule made each newcomer's choice, on the network as it stood before that newcomer."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphnav.core.graph import Counts, Indices, count_degrees
from graphnav.core.parallel import in_parallel
from graphnav.core.progress import progress
from graphnav.growth.attachment.rules import Floats, measure_name, rule_ratios
from graphnav.growth.attachment.timeline import Timeline
from graphnav.growth.evocut.kernels.node_lists import SIZE, NodeLists

MIN_SNAPSHOTS = 60
_BUDGET = 150_000_000_000
"""Snapshots × nodes × edges × radius, which bounds the work. It takes some seconds."""
_BINS = 64
"""Bin 0 holds the value 0. The others each span a factor of 2, and the middle one is centred on the mean."""


@dataclass(frozen=True, eq=False)
class Replay:
    """The choices that could be scored, in order of time."""

    ratios: pd.DataFrame
    """A row for each choice and a column for each rule: its probability over that of uniform choice."""
    newcomers: Indices
    times: Counts
    rates: pd.DataFrame
    """As `Attachment.rates`."""
    snapshots: int
    exact: bool
    """Whether each newcomer was scored on the network just before it."""


def replay(timeline: Timeline, choices: Counts, radius: int, snapshots: int | None) -> Replay:
    """Score each choice on the last snapshot before it. A choice of a node that this lacks is left out."""
    times = timeline.times[choices]
    if snapshots is None:
        work = len(timeline.arrivals) * len(timeline.times) * max(1, radius)
        snapshots = max(MIN_SNAPSHOTS, _BUDGET // work)
    moments = np.unique(times)
    exact = snapshots >= len(moments)
    if not exact:
        moments = np.unique(times[np.arange(snapshots) * len(times) // snapshots])
    # Each node's neighbours are in order of time, so a snapshot only shortens the lists.
    ends = np.column_stack([timeline.older, timeline.younger])
    final = NodeLists.of(len(timeline.arrivals), ends.ravel(), ends[:, ::-1].ravel())
    links = np.bincount(timeline.younger[choices])

    def score(job: tuple[int, Counts]) -> tuple[Counts, dict[str, Floats], Floats]:
        moment, edges = job
        nodes, known = (
            int(np.searchsorted(timeline.arrivals, moment)),
            np.searchsorted(timeline.times, moment),
        )
        headers = final.headers[:nodes].copy()
        headers[:, SIZE] = count_degrees(nodes, timeline.older[:known], timeline.younger[:known])
        edges = edges[timeline.older[edges] < nodes]
        targets = timeline.older[edges]
        together = links[timeline.younger[edges]]
        powers, ratios = rule_ratios(NodeLists(headers, final.pool), nodes, targets, together, radius)
        return edges, ratios, _histograms(powers, targets)

    jobs = zip(moments.tolist(), np.split(choices, np.searchsorted(times, moments[1:])), strict=True)
    scored, parts, histograms = [], [], np.zeros((radius + 1, 3, _BINS))
    with progress("Replaying", len(moments), "snapshots") as advance:
        for edges, ratios, histogram in in_parallel(score, jobs):
            scored.append(edges)
            parts.append(ratios)
            histograms += histogram
            advance(1)
    edges = np.concatenate(scored)
    table = pd.DataFrame({rule: np.concatenate([part[rule] for part in parts]) for rule in parts[0]})
    return Replay(
        table, timeline.younger[edges], timeline.times[edges], _rates(histograms), len(moments), exact
    )


def _histograms(powers: Counts, targets: Indices) -> Floats:
    """By radius and bin of relative power: the links received, those expected at random, and their power."""
    histograms = np.zeros((len(powers), 3, _BINS))
    for histogram, power in zip(histograms, powers, strict=True):
        if power.any():
            relative, per_node = power / power.mean(), len(targets) / len(power)
            octaves = np.log2(relative, out=np.full(len(power), -np.inf), where=power > 0)
            bins = (octaves + (_BINS + 1) / 2).clip(0, _BINS - 1).astype(int)
            histogram[0] = np.bincount(bins[targets], minlength=_BINS)
            histogram[1] = np.bincount(bins, minlength=_BINS) * per_node
            histogram[2] = np.bincount(bins, relative, _BINS) * per_node
    return histograms


def _rates(histograms: Floats) -> pd.DataFrame:
    radii, bins = np.nonzero(histograms[:, 1])
    links, expected, summed = histograms[radii, :, bins].T
    return pd.DataFrame(
        {
            "measure": [measure_name(radius) for radius in radii.tolist()],
            "relative_value": summed / expected,
            "links": links.astype(int),
            "expected": expected,
            "rate": links / expected,
        }
    )
