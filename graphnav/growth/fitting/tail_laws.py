"""The laws that a tail of degrees may follow, and likelihood ratios between the power law and its rivals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import chdtrc, erfc, log_ndtr, logsumexp, zeta

from graphnav.core.graph import Counts
from graphnav.growth.fitting.power_law import Floats, PowerLaw

POWER_LAW, TRUNCATED, STRETCHED = "power law", "truncated power law", "stretched exponential"

Bounds = dict[str, tuple[float, float, float]]
"""Each parameter's first guess and bounds."""


@dataclass(frozen=True)
class Rival:
    """Another law, fitted to the same tail as the power law."""

    name: str
    parameters: dict[str, float]
    ratio: float
    """The log-likelihood of the power law minus that of this law. Negative favours this law."""
    p: float
    """The chance of a ratio this far from 0 if neither law were better."""


def fit_rivals(values: Floats, counts: Counts, law: PowerLaw) -> tuple[Rival, ...]:
    """Fit each rival to the tail's distinct values, and weigh it against `law`.

    The test is Vuong's, except for the truncated power law: it contains the power law, so it takes Wilks's.
    """
    slope, mean = law.alpha - 1, float(np.average(values, weights=counts))
    rate = float(np.log1p(1 / (mean - law.xmin)))
    bounds_by_law: dict[str, Bounds] = {
        STRETCHED: {"slope": (slope, 1e-6, 1e3), "beta": (0.3, 1e-6, 1)},
        "lognormal": {"slope": (slope, -1e4, 1e3), "sigma": (1, 0.01, 50)},
        "exponential": {"rate": (rate, rate / 2, rate * 2)},
        TRUNCATED: {"alpha": (law.alpha, 0, 50), "log_cutoff": (np.log(values[-1]), -3, 40)},
    }
    ours = _power_law(values, law.xmin, law.alpha)
    rivals = []
    for name, bounds in bounds_by_law.items():
        parameters = _max_likelihood(LAWS[name], values, counts, law.xmin, bounds)
        gains = ours - LAWS[name](values, law.xmin, **parameters)
        ratio = float(counts @ gains)
        if name == TRUNCATED:
            ratio = min(ratio, 0.0)
            p = chdtrc(1, -2 * ratio)
        else:
            p = erfc(abs(ratio) / np.sqrt(2 * counts @ (gains - ratio / counts.sum()) ** 2))
        rivals.append(Rival(name, parameters, ratio, float(p)))
    return tuple(rivals)


def survival(name: str, xmin: int, parameters: dict[str, float]) -> tuple[Floats, Floats]:
    """Degrees from `xmin` up, and the share of the tail that a law puts at or above each."""
    starts, centres, widths = _bins(xmin)
    masses = np.exp(LAWS[name](centres, xmin, **parameters)) * widths
    return starts, np.cumsum(masses[::-1])[::-1]


def _max_likelihood(
    law: Callable[..., Floats], values: Floats, counts: Counts, xmin: int, bounds: Bounds
) -> dict[str, float]:
    def negative_log_likelihood(parameters: Floats) -> float:
        return -float(counts @ law(values, xmin, *parameters))

    found = minimize(
        negative_log_likelihood,
        [guess for guess, _, _ in bounds.values()],
        method="Nelder-Mead",
        bounds=[(low, high) for _, low, high in bounds.values()],
        tol=1e-4,
        options={"maxiter": 2000},
    )
    return dict(zip(bounds, map(float, found.x), strict=True))


def _bins(xmin: int) -> tuple[Floats, Floats, Floats]:
    """Starts, centres and widths for a sum over all degrees: one by one at first, then in widening bins."""
    edges = np.concatenate([xmin + np.arange(500.0), (xmin + 500) * np.exp(np.arange(0, 20, 0.01))]) - 0.5
    return edges[:-1] + 0.5, (edges[:-1] + edges[1:]) / 2, np.diff(edges)


# Each law gives the log of the chance of a degree, given that it is `xmin` or more.


def _power_law(degrees: Floats, xmin: int, alpha: float) -> Floats:
    return np.asarray(-alpha * np.log(degrees) - np.log(zeta(alpha, xmin)))


def _truncated_power_law(degrees: Floats, xmin: int, alpha: float, log_cutoff: float) -> Floats:
    def log_weight(points: Floats) -> Floats:
        return np.asarray(-alpha * np.log(points) - points / np.exp(log_cutoff))

    _, centres, widths = _bins(xmin)
    return np.asarray(log_weight(degrees) - logsumexp(log_weight(centres), b=widths))


def _exponential(degrees: Floats, xmin: int, rate: float) -> Floats:
    return np.asarray(np.log(-np.expm1(-rate)) - rate * (degrees - xmin))


# These two are written by their log-log slope at the tail's start. The usual parameters run off to infinity
# as the law nears a power law, which stalls the search.


def _stretched_exponential(degrees: Floats, xmin: int, slope: float, beta: float) -> Floats:
    return _rounded(lambda span: -slope * np.expm1(beta * span) / beta, degrees, xmin)


def _lognormal(degrees: Floats, xmin: int, slope: float, sigma: float) -> Floats:
    return _rounded(
        lambda span: log_ndtr(-slope * sigma - span / sigma) - log_ndtr(-slope * sigma), degrees, xmin
    )


def _rounded(log_survival: Callable[[Floats], Floats], degrees: Floats, xmin: int) -> Floats:
    """Round a continuous law to whole degrees. `log_survival` takes log(degree / the tail's start)."""
    low, high = (log_survival(np.log((degrees + half) / (xmin - 0.5))) for half in (-0.5, 0.5))
    return np.asarray(low + np.log(np.maximum(-np.expm1(high - low), 1e-300)))


LAWS: dict[str, Callable[..., Floats]] = {
    POWER_LAW: _power_law,
    STRETCHED: _stretched_exponential,
    "lognormal": _lognormal,
    "exponential": _exponential,
    TRUNCATED: _truncated_power_law,
}
