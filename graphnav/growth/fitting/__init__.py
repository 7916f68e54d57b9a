"""Is a degree distribution a power law? The fit, its tests, and a verdict in words."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from graphnav.core.display import Displayed
from graphnav.core.randomness import stream
from graphnav.errors import InputError, require_one_of, whole_number
from graphnav.growth.fitting import power_law, tail_laws
from graphnav.growth.fitting.power_law import PowerLaw
from graphnav.growth.fitting.tail_laws import POWER_LAW, Rival

SIGNIFICANCE = 0.1
"""Clauset, Shalizi and Newman's level, for the bootstrap and for the likelihood ratios."""
MIN_SPAN = 5
"""Over a narrower range of degrees than this factor, almost any falling curve passes for a power law."""
NEAR_FACTOR, NEAR_NODES = 1.5, 30
"""A law is near the data if it is within this factor wherever this many nodes are left to judge by."""


@dataclass(frozen=True, eq=False)
class DegreeFit(Displayed):
    """A degree distribution and the power law that fits its tail best, if any can be fitted."""

    distribution: pd.DataFrame = field(repr=False)
    """Columns degree, nodes and share_at_least, a row to each degree that occurs."""
    verdict: str
    alpha: float | None = None
    xmin: int | None = None
    tail: int = 0
    """How many nodes have degree `xmin` or more."""
    p: float | None = None
    """The bootstrap's goodness of fit. Below 0.1, an exact power law is ruled out."""
    rivals: tuple[Rival, ...] = ()
    scale_free: bool = False
    """Whether the tail is a power law, or near one, over a wide range. A rival may still fit better."""

    @property
    def better_rivals(self) -> list[Rival]:
        """The laws that fit the tail significantly better than the power law, the best first."""
        return sorted((r for r in self.rivals if r.ratio < 0 and r.p < SIGNIFICANCE), key=lambda r: r.ratio)

    def curve(self, law: str = POWER_LAW) -> pd.DataFrame:
        """A fitted law over the tail's range, as columns degree and share_at_least. Empty without a fit.

        Raises:
            InputError: There is no such law.
        """
        require_one_of("law", law, tail_laws.LAWS)
        if self.alpha is None or self.xmin is None:
            return self.distribution[["degree", "share_at_least"]].iloc[:0]
        parameters = {POWER_LAW: {"alpha": self.alpha}} | {r.name: r.parameters for r in self.rivals}
        degrees, shares = tail_laws.survival(law, self.xmin, parameters[law])
        shares *= self.tail / self.distribution["nodes"].sum()
        shown = degrees <= self.distribution["degree"].max()
        return pd.DataFrame({"degree": degrees[shown], "share_at_least": shares[shown]})

    def is_near(self, law: str = POWER_LAW) -> bool:
        """Whether a fitted law tracks the tail on a log-log plot, closely and over a wide range."""
        if self.xmin is None:
            return False
        degrees, counts, shares = self.distribution.to_numpy().T
        judged = (degrees >= self.xmin) & (shares * counts.sum() >= NEAR_NODES)
        ratios = np.interp(degrees[judged], *self.curve(law).to_numpy().T) / shares[judged]
        close = np.all((ratios >= 1 / NEAR_FACTOR) & (ratios <= NEAR_FACTOR))
        return bool(close and degrees[judged][-1] >= MIN_SPAN * self.xmin)


def degree_distribution(degrees: ArrayLike) -> pd.DataFrame:
    """Count each degree, as columns degree, nodes and share_at_least.

    Raises:
        InputError: The degrees are not a flat sequence of whole numbers from 0 up.
    """
    given = np.asarray(degrees)
    numeric = given.ndim == 1 and given.dtype.kind in "iuf" and np.isfinite(given).all()
    if not numeric or np.any(given < 0) or np.any(given % 1):
        raise InputError("Degrees must be a flat sequence of whole numbers from 0 up, one for each node.")
    values, counts = np.unique(given.astype(np.int64), return_counts=True)
    shares = power_law.count_at_least(counts) / max(len(given), 1)
    return pd.DataFrame({"degree": values, "nodes": counts, "share_at_least": shares})


def fit_degrees(
    degrees: ArrayLike, *, seed: int = 0, bootstrap: int = 250, xmin: int | None = None
) -> DegreeFit:
    """Fit a power law to the tail of the degrees, and test it as Clauset, Shalizi and Newman (2009) do.

    `bootstrap` counts the synthetic samples behind `p`; 0 skips that test. The tail is the one that fits
    best, unless `xmin` says where it starts. Degree 0 takes no part in a fit.

    Raises:
        InputError: The degrees are not whole numbers from 0 up, or `bootstrap` or `xmin` is too small.

    Example:
        >>> fit_degrees([1, 2, 2, 1]).alpha is None
        True
    """
    whole_number("bootstrap", bootstrap, 0)
    whole_number("xmin", lowest := 1 if xmin is None else xmin, 1)
    distribution = degree_distribution(degrees)
    usable = distribution[distribution["degree"] >= lowest]
    values, counts = usable["degree"].to_numpy(np.float64), usable["nodes"].to_numpy()
    # Nodes of the commonest degree, such as the leaves of a few hubs, say nothing about the slope.
    informative = counts.sum() - counts.max(initial=0)
    law = power_law.fit_power_law(values, counts, xmin) if informative >= power_law.MIN_TAIL else None
    if law is None:
        return DegreeFit(
            distribution,
            f"Too little to fit: that takes {power_law.MIN_DISTINCT} different degrees, and "
            f"{power_law.MIN_TAIL} linked nodes outside the commonest one. "
            f"This network has {len(values)} and {informative:,}.",
        )
    if law.alpha in (power_law.MIN_EXPONENT, power_law.MAX_EXPONENT):
        return DegreeFit(
            distribution,
            f"Not a power law: no exponent between {power_law.MIN_EXPONENT} and {power_law.MAX_EXPONENT:g} "
            "fits the tail.",
        )
    random = np.random.default_rng(stream(seed, "bootstrap"))
    p = power_law.goodness_of_fit(values, counts, law, xmin, bootstrap, random) if bootstrap else None
    values, counts = values[values >= law.xmin], counts[values >= law.xmin]
    rivals = tail_laws.fit_rivals(values, counts, law)
    fit = DegreeFit(distribution, "", law.alpha, law.xmin, int(counts.sum()), p, rivals)
    scale_free, finding = _judge(fit, law)
    return replace(fit, verdict=f"{finding} {_weigh_rivals(fit)}", scale_free=scale_free)


def _judge(fit: DegreeFit, law: PowerLaw) -> tuple[bool, str]:
    best = f"exponent {law.alpha:.2f} for the {fit.tail:,} nodes of degree {law.xmin:,} or more"
    if fit.p is not None and fit.p < SIGNIFICANCE:
        # The bootstrap rejects even Barabási–Albert at a million nodes, for a bend too slight to matter.
        if fit.is_near():
            return True, f"Near a power law, {best}, though not exactly one (p = {fit.p:.2f})."
        return False, f"Not a power law: the best one, {best}, fails the bootstrap test (p = {fit.p:.2f})."
    # A lone hub does not widen the range: the law itself must expect a node that far out.
    reach = min(fit.distribution["degree"].max(), law.xmin * fit.tail ** min(1 / (law.alpha - 1), 1))
    if reach < MIN_SPAN * law.xmin:
        return False, f"No evidence of a power law: the best one, {best}, ends by degree {reach:,.0f}."
    if fit.p is None:
        return False, f"The best power law, {best}, was not tested."
    return True, f"A power law is plausible: {best} (p = {fit.p:.2f})."


def _weigh_rivals(fit: DegreeFit) -> str:
    if fit.better_rivals:
        return f"Better on that tail: {', '.join(rival.name for rival in fit.better_rivals)}."
    return f"As good on that tail: {', '.join(r.name for r in fit.rivals if r.p >= SIGNIFICANCE)}."
