"""Which rule explains how a network grew? Each is scored by its likelihood on newcomers that the fit did not see.

The approach is that of FETA (Arnold, Mondragón and Clegg, 2021).
"""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from graphnav.core.display import Displayed
from graphnav.core.graph import Graph
from graphnav.core.words import counted
from graphnav.errors import InputError, whole_number
from graphnav.growth.attachment.mixtures import fit_mixture, split
from graphnav.growth.attachment.replay import Replay, replay
from graphnav.growth.attachment.rules import measure_name
from graphnav.growth.attachment.timeline import Timeline
from graphnav.growth.attachment.verdict import verdict
from graphnav.store.snapshot import Snapshot

RADIUS, MAX_RADIUS = 3, 12
MIN_EARLIER, MIN_LATER = 35, 15


@dataclass(frozen=True, eq=False)
class Attachment(Displayed):
    """How well each rule predicts whom newcomers link to."""

    table: pd.DataFrame = field(repr=False)
    """Best first: rule, gain, gain_low, gain_high and share.

    A gain is how many times as likely as uniform choice the rule makes a later newcomer's choice, with a 95%
    confidence interval. `share` is the rule's fitted share in its mixture with uniform choice.
    """
    verdict: str
    mixture: dict[str, float]
    """Each rule's share in the best mixture of them all."""
    mixture_gain: float
    rates: pd.DataFrame = field(repr=False)
    """The measured attachment rate, for nodes grouped by a `measure`: degree, or power at one radius.

    `relative_value` is the group's measure over the mean of its time. `rate` is the `links` that the group received
    over those `expected` under uniform choice.
    """
    newcomers: int
    snapshots: int | None
    """How many snapshots stood in for the network, or None where each newcomer saw it exactly."""
    notes: tuple[str, ...]


def attachment(snapshot: Snapshot, time: str | None, radius: int | None, snapshots: int | None) -> Attachment:
    """`score_rules` on a stored network. A grown one is by default tried up to its own radius, if that is larger."""
    if radius is None:
        radius = min(max(RADIUS, (snapshot.entry.growth or {}).get("radius", 0)), MAX_RADIUS)
    return score_rules(snapshot.graph(), time, radius=radius, snapshots=snapshots)


def score_rules(
    graph: Graph, time: str | None = None, *, radius: int = RADIUS, snapshots: int | None = None
) -> Attachment:
    """Replay a network by the property `time`, or a grown one by its steps, and score the rules up to `radius`.

    Raises:
        InputError: There are no usable times or too few newcomers, or an option is out of range.

    Example:
        >>> from graphnav.growth.evocut import GrowthRule, grow_graph
        >>> score_rules(grow_graph(None, 500, GrowthRule(radius=2))).table["rule"][0]
        'power-2-max'
    """
    if whole_number("The radius", radius, 0) > MAX_RADIUS:
        raise InputError(f"The radius must be {MAX_RADIUS} or less, not {radius}.")
    if snapshots is not None:
        whole_number("The number of snapshots", snapshots, 1)
    timeline = Timeline.of(graph, time)
    choices = timeline.choices()
    newcomers = len(np.unique(timeline.younger[choices]))
    if newcomers < MIN_EARLIER + MIN_LATER:
        raise InputError(
            f"Too few newcomers: after the start, {counted(newcomers, 'node')} joined an "
            f"older node on arrival, and the fit takes {MIN_EARLIER + MIN_LATER}. Nodes of equal time count "
            f"as arriving together. {' '.join([*timeline.notes, 'Use a larger network or finer times.'])}"
        )
    replayed = replay(timeline, choices, radius, snapshots)
    earlier, later = split(replayed)
    if earlier.newcomers < MIN_EARLIER or later.newcomers < MIN_LATER:
        remedy = "finer times" if replayed.exact else "more --snapshots"
        raise InputError(
            f"Too few newcomers: the fit takes {MIN_EARLIER} and the score {MIN_LATER} later ones, and there are "
            f"{earlier.newcomers:,} and {later.newcomers:,}. Use {remedy}."
        )

    rules = list(replayed.ratios.columns)
    alone = {rule: fit_mixture([rule], earlier, later) for rule in rules}
    # Two rules may agree on every later newcomer, and still differ on the first few.
    rules.sort(key=lambda rule: (-round(alone[rule].gain().gain, 6), -round(alone[rule].likelihood, 6)))
    alone = {rule: alone[rule] for rule in rules}
    with_power = fit_mixture([measure_name(k) for k in range(radius + 1)], earlier, later)
    mixed = fit_mixture(rules, earlier, later)
    table = pd.DataFrame(
        {"rule": rule, **fit.gain()._asdict(), "share": fit.shares.get(rule, 0.0)}
        for rule, fit in alone.items()
    )
    scored = earlier.newcomers + later.newcomers
    notes = (
        *timeline.notes,
        f"Fitted on {earlier.newcomers:,} newcomers and scored on the next {later.newcomers:,}.",
        *_snapshot_notes(replayed, newcomers - scored),
    )
    return Attachment(
        table,
        verdict(alone, with_power, mixed),
        mixed.shares,
        mixed.gain().gain,
        replayed.rates,
        scored,
        None if replayed.exact else replayed.snapshots,
        notes,
    )


def _snapshot_notes(replayed: Replay, unscored: int) -> list[str]:
    if replayed.exact:
        return []
    return [
        f"Degrees and powers were taken at {counted(replayed.snapshots, 'snapshot')}, which blurs fast growth and "
        f"leaves out {counted(unscored, 'newcomer')} who chose a node newer than the snapshot. More --snapshots "
        "sharpen it."
    ]
