"""The discrete power law of Clauset, Shalizi and Newman (2009), fitted to distinct values and counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import zeta

from graphnav.core.graph import Counts
from graphnav.core.progress import progress

Floats = NDArray[np.float64]

MIN_TAIL = 50
"""Fewer nodes than this do not give a reliable exponent."""
MIN_DISTINCT = 5
MIN_EXPONENT, MAX_EXPONENT = 1.01, 40.0

_PROBES = np.array([0.02, 0.1, 0.25, 0.5, 0.75, 0.9])
_EXACT_DRAWS = 2000


class PowerLaw(NamedTuple):
    alpha: float
    xmin: int
    distance: float
    """The Kolmogorov–Smirnov distance between the law and the values from `xmin` up."""


def count_at_least(counts: Counts) -> Counts:
    """For each of the ascending values, how many are that large or larger."""
    return np.cumsum(counts[::-1])[::-1]


def fit_power_law(values: Floats, counts: Counts, xmin: int | None = None) -> PowerLaw | None:
    """Fit the tail that lies closest to its own law, or none if no tail is long enough.

    The values are distinct, positive and ascending. With `xmin`, only the tail from there up is tried.
    """
    values, counts = values[values >= (xmin or 0)], counts[values >= (xmin or 0)]
    at_least = np.append(count_at_least(counts), 0)
    tails = min(int(np.count_nonzero(at_least >= MIN_TAIL)), len(values) - MIN_DISTINCT + 1)
    if tails <= 0:
        return None
    tails = tails if xmin is None else 1
    log_sums = np.cumsum((counts * np.log(values))[::-1])[::-1]
    alphas = _max_likelihood_exponents(values[:tails], log_sums[:tails] / at_least[:tails])
    totals = zeta(alphas, values[:tails])

    def gaps(first: int | Counts, points: Counts) -> Floats:
        """How far the law from `values[first]` is from the data, on either side of the steps at `points`."""
        law_before = zeta(alphas[first], values[points]) / totals[first]
        law_after = law_before - values[points] ** -alphas[first] / totals[first]
        before, after = at_least[points] / at_least[first], at_least[points + 1] / at_least[first]
        return np.asarray(np.maximum(np.abs(law_before - before), np.abs(law_after - after)))

    # A few quantiles bound each tail's distance from below, so that only a handful need measuring in full.
    probes = np.searchsorted(-at_least, -np.outer(1 - _PROBES, at_least[:tails]), side="right") - 1
    lower_bounds = gaps(np.arange(tails), probes).max(axis=0)
    distance, best = np.inf, 0
    for first in map(int, np.argsort(lower_bounds)):
        if lower_bounds[first] > distance:
            break
        distance, best = min((distance, best), (gaps(first, np.arange(first, len(values))).max(), first))
    return PowerLaw(float(alphas[best]), int(values[best]), float(distance))


def _max_likelihood_exponents(xmins: Floats, mean_logs: Floats) -> Floats:
    """The exact maximum-likelihood exponent of each tail, kept between MIN_EXPONENT and MAX_EXPONENT.

    Newton's method runs on all tails at once, from the continuous approximation.
    """
    alphas = np.clip(1 + 1 / (mean_logs - np.log(xmins - 0.5)), MIN_EXPONENT, MAX_EXPONENT)
    for _ in range(50):
        step = 2e-4 * (alphas - 1)
        below, here, above = (np.log(zeta(alphas + side * step, xmins)) for side in (-1, 0, 1))
        slope, curvature = mean_logs + (above - below) / (2 * step), (above - 2 * here + below) / step**2
        previous, alphas = alphas, np.clip(alphas - slope / curvature, MIN_EXPONENT, MAX_EXPONENT)
        if np.allclose(alphas, previous, rtol=1e-5):
            break
    return alphas


def goodness_of_fit(
    values: Floats,
    counts: Counts,
    law: PowerLaw,
    fixed_xmin: int | None,
    samples: int,
    random: np.random.Generator,
) -> float:
    """The share of synthetic samples that lie as far from their own best law as the data does from `law`.

    A sample follows the data below `xmin` and the law from there up. A small share rules the law out.
    """
    body, total = values < law.xmin, int(counts.sum())
    near = np.arange(law.xmin, law.xmin + _EXACT_DRAWS, dtype=np.float64)
    near_chances = near**-law.alpha / zeta(law.alpha, law.xmin) * counts[~body].sum() / total
    # The last chance is whatever is left: values so large that the continuous law serves for them.
    chances = np.concatenate([counts[body] / total, near_chances, [0]])
    distances = []
    with progress("Testing the fit", samples, "samples") as advance:
        for _ in range(samples):
            drawn = random.multinomial(total, chances)
            far = np.rint((near[-1] + 0.5) * (1 + random.pareto(law.alpha - 1, drawn[-1]).clip(max=1e15)))
            far_values, far_counts = np.unique(far, return_counts=True)
            all_values = np.concatenate([values[body], near, far_values])
            all_counts = np.concatenate([drawn[:-1], far_counts])
            refit = fit_power_law(all_values[all_counts > 0], all_counts[all_counts > 0], fixed_xmin)
            # A sample with too little to fit is no evidence for the law.
            distances.append(refit.distance if refit else 0.0)
            advance(1)
    return float(np.mean(np.array(distances) >= law.distance))
