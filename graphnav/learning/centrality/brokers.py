"""Brokers: nodes where walkers met far more often than at other nodes of their degree."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import pdtrc

from graphnav.core.graph import Counts, Indices
from graphnav.learning.centrality.measures import Floats
from graphnav.learning.walk_graph import WalkGraph

MIN_RATIO = 1.5
"""A broker has over this many times its expected flags. With enough pairs, any slight misfit would be significant."""
SIGNIFICANCE = 0.05
"""The chance that noise makes any broker at all in a network that has none."""


def expected_flags(walks: WalkGraph, flags: Counts) -> Floats:
    """Poisson regression of flags on log out-degree, log in-degree and their squares.

    Walkers stay within a component, so each has its own intercept.
    """
    components = walks.components
    logs = np.log(np.maximum([walks.arcs.outward.degrees, walks.arcs.inward.degrees], 1))
    logs /= max(1, logs.max())
    features, totals = np.vstack([logs, logs**2]), np.bincount(components, flags)

    def shares(coefficients: Floats) -> Floats:
        weights = np.exp(coefficients @ features)
        return np.asarray(weights / np.bincount(components, weights)[components])

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        share, scale = shares(coefficients), max(1, flags.sum())
        return -float(flags @ np.log(share)) / scale, features @ (share * totals[components] - flags) / scale

    # No coefficient is negative, or a few brokers of low degree would bend the curve to fit themselves.
    fitted = minimize(loss, np.zeros(len(features)), jac=True, bounds=[(0, 100)] * len(features), tol=1e-12).x
    return np.asarray(shares(fitted) * totals[components])


def find_brokers(flags: Counts, expected: Floats) -> Indices:
    """The nodes that pass a one-sided Poisson test with Bonferroni's correction, by falling Pearson residual."""
    flagged = np.flatnonzero(flags)
    found = flagged[pdtrc(flags[flagged] - 1, MIN_RATIO * expected[flagged]) < SIGNIFICANCE / len(flags)]
    residuals = (flags[found] - expected[found]) / np.sqrt(expected[found])
    return found[np.argsort(-residuals, kind="stable")].astype(np.int32)
