"""Fitting mixtures of rules on earlier newcomers, and scoring them on later ones."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from graphnav.growth.attachment.replay import Replay
from graphnav.growth.attachment.rules import Floats

FITTED_SHARE = 0.7
UNIFORM_FLOOR = 0.01
"""Every mixture holds this much uniform choice, so that no probability is 0."""
MIN_SHARE = 0.01
"""A rule that accounts for fewer newcomers than this is left out of a mixture."""
_Z_95 = 1.959964


class Gain(NamedTuple):
    """A geometric mean of probability ratios, with its 95% confidence interval."""

    gain: float
    gain_low: float
    gain_high: float

    @classmethod
    def of(cls, log_ratios: Floats) -> "Gain":
        mean, margin = log_ratios.mean(), _Z_95 * log_ratios.std(ddof=1) / np.sqrt(len(log_ratios))
        return cls(*np.exp([mean, mean - margin, mean + margin]).tolist())

    def __str__(self) -> str:
        return f"{self.gain:,.2f} (95% interval {self.gain_low:,.2f} to {self.gain_high:,.2f})"


class Mixture(NamedTuple):
    shares: dict[str, float]
    """Each rule's share of the newcomers, the largest first."""
    log_ratios: Floats
    """For each later newcomer, the log of the mixture's probability over the uniform one."""
    likelihood: float
    """The same, summed over the earlier newcomers."""

    def gain(self, over: "Mixture | None" = None) -> Gain:
        """Over uniform choice, or over another mixture on the same newcomers."""
        return Gain.of(self.log_ratios - (over.log_ratios if over else 0))


@dataclass(frozen=True, eq=False)
class Sample:
    """Some newcomers' choices. A newcomer's simultaneous choices each count as a fraction of one."""

    ratios: pd.DataFrame
    owners: np.ndarray
    """By choice: its newcomer, numbered from 0."""
    weights: Floats
    newcomers: int

    @classmethod
    def of(cls, replay: Replay, rows: np.ndarray) -> "Sample":
        _, owners, counts = np.unique(replay.newcomers[rows], return_inverse=True, return_counts=True)
        return cls(
            UNIFORM_FLOOR + (1 - UNIFORM_FLOOR) * replay.ratios[rows], owners, 1 / counts[owners], len(counts)
        )


def split(replay: Replay) -> tuple[Sample, Sample]:
    """The earlier newcomers and the later. Those of one time stay together."""
    arrivals = np.sort(replay.times[np.unique(replay.newcomers, return_index=True)[1]])
    moments, before = np.unique(arrivals, return_index=True)
    cut = moments[np.abs(before - FITTED_SHARE * len(arrivals)).argmin()]
    return Sample.of(replay, replay.times < cut), Sample.of(replay, replay.times >= cut)


def fit_mixture(rules: list[str], earlier: Sample, later: Sample) -> Mixture:
    """Mix uniform choice with those of `rules` that the earlier newcomers support, by maximum likelihood.

    This is forward selection by the Bayesian information criterion. Without it, one of many useless rules would
    get a small share by chance, and might then outrank uniform choice.
    """
    chosen, shares, likelihood = ["uniform"], np.ones(1), 0.0
    while True:
        fits = {rule: _fit([*chosen, rule], earlier) for rule in rules if rule not in chosen}
        needed = likelihood + np.log(earlier.newcomers) / 2
        fits = {rule: fit for rule, fit in fits.items() if fit[0][-1] >= MIN_SHARE and fit[1] > needed}
        if not fits:
            break
        chosen.append(max(fits, key=lambda rule: fits[rule][1]))
        shares, likelihood = fits[chosen[-1]]
    log_ratios = np.bincount(later.owners, later.weights * np.log(later.ratios[chosen].to_numpy() @ shares))
    shares = (1 - UNIFORM_FLOOR) * shares
    shares[0] += UNIFORM_FLOOR
    return Mixture(
        {chosen[i]: float(shares[i]) for i in np.argsort(-shares) if shares[i]},
        log_ratios.astype(float),
        likelihood,
    )


def _fit(rules: list[str], sample: Sample) -> tuple[Floats, float]:
    """The likeliest shares, and their log-likelihood over that of uniform choice."""
    ratios, weights = sample.ratios[rules].to_numpy(), sample.weights / sample.newcomers

    def loss(shares: Floats) -> tuple[float, Floats]:
        # With the sum of the shares added, the minimum has them sum to 1, and needs no constraint.
        mixed = ratios @ shares + 1e-12
        return float(shares.sum() - weights @ np.log(mixed)), 1 - (weights / mixed) @ ratios

    start = np.full(len(rules), 1 / len(rules))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(rules), tol=1e-12)
    shares = found.x / found.x.sum()
    return shares, float(sample.weights @ np.log(ratios @ shares))
