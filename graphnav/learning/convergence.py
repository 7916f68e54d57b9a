"""Whether the hotspots have settled: as the pairs double, and from seed to seed."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from graphnav.core.display import Displayed
from graphnav.core.graph import Indices
from graphnav.learning.hotspots import hotspots_of, overlap
from graphnav.learning.totals import WalkTotals

SETTLED, DRIFT = 0.95, 0.2
"""Hotspots have settled once this share survives each of two doublings, and their number drifts no further."""


def walk_until_stable(totals: WalkTotals, hotspots: int | None) -> pd.DataFrame:
    """Double the pairs until the hotspots settle or the totals can go no further. Give a row for each round."""
    rounds: list[tuple[int, int, int, float]] = []
    previous, target = None, max(1_000, len(totals.flags))
    while True:
        totals.walk_to(target)
        current = hotspots_of(totals.flags, hotspots)
        # A round that was cut short is no doubling, and would agree with the last for that reason alone.
        kept = overlap(previous, current) if previous is not None and totals.pairs == target else np.nan
        rounds.append((totals.pairs, totals.steps, len(current), kept))
        curve = pd.DataFrame(rounds, columns=["pairs", "steps", "hotspots", "overlap"])
        if _settled(curve) or totals.out_of_budget or totals.pairs == totals.sequence.count:
            return curve
        previous, target = current, 2 * target


def describe_curve(curve: pd.DataFrame) -> str:
    """The outcome of `walk_until_stable`, in a sentence."""
    pairs = int(curve["pairs"].iloc[-1])
    if _settled(curve):
        return (
            f"The hotspots settled at {pairs:,} pairs: {SETTLED:.0%} or more survived the last two doublings."
        )
    return f"The hotspots had not settled by {pairs:,} pairs."


def _settled(curve: pd.DataFrame) -> bool:
    counts = curve["hotspots"].iloc[-3:]
    steady = counts.min() >= (1 - DRIFT) * counts.max()
    return bool(len(curve) > 2 and steady and (curve["overlap"].iloc[-2:] >= SETTLED).all())


@dataclass(frozen=True)
class Stability(Displayed):
    """How far runs with different seeds agree on the hotspots."""

    counts: tuple[int, ...]
    """The number of hotspots in each run."""
    overlap: float
    """The mean, over each two runs, of the share of hotspots that they have in common."""
    table: pd.DataFrame
    """Each node that was ever a hotspot: in how many runs, and its mean rank in those."""

    @classmethod
    def of(cls, runs: list[Indices], names: list[str]) -> "Stability":
        ranks = pd.concat([pd.Series(np.arange(1, len(run) + 1), index=run) for run in runs])
        table = ranks.groupby(level=0).agg(runs="size", mean_rank="mean")
        table = table.sort_values(["runs", "mean_rank"], ascending=[False, True], kind="stable")
        table.insert(0, "name", [names[node] for node in table.index])
        shared = float(np.mean([overlap(some, others) for some, others in combinations(runs, 2)]))
        return cls(tuple(map(len, runs)), shared, table.reset_index(drop=True))

    @property
    def verdict(self) -> str:
        word = (
            "stable" if self.overlap >= 0.8 else "partly stable" if self.overlap >= 0.5 else "mostly chance"
        )
        return f"Two runs share {self.overlap:.0%} of their hotspots on average: the hotspots are {word}."
