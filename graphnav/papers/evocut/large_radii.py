"""Model A at large radii: the stretched exponential, and the leaders' oscillation that is to explain it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from graphnav.core.graph import Counts, Indices
from graphnav.growth.fitting import DegreeFit
from graphnav.growth.fitting.tail_laws import STRETCHED
from graphnav.papers.evocut.sweep import (
    LARGE_RADII,
    STARTS,
    GrownNetwork,
    fit_for,
    select,
    tabulate,
    title_of,
)
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.views.degree_plot import plot_degrees
from graphnav.views.style import COLOURS, add_legend, new_figure

_SHOWN_RADIUS, _SHOWN_STEPS = 10, 60
_MAX_BETA = 0.9
"""Nearer to 1, a stretched exponential is just an exponential."""
_MIN_CHANGES = 0.1


def examine(study: Study, sweep: list[GrownNetwork]) -> Iterator[Claim]:
    _draw_stretched(study, sweep)
    _draw_leaders(study, sweep)
    large = f"At k = {LARGE_RADII[0]} to {LARGE_RADII[-1]}"
    for variant in ("A max", "A proportional"):
        networks = [network.degrees for network in select(sweep, variant, radii=LARGE_RADII)]
        yield judge_stretched(study, f"§7.1 {large}, {title_of(variant)}", networks)

    late = [_late(network) for network in select(sweep, "A max", radii=LARGE_RADII)]
    yield counted_claim(
        f"§7.1 {large}, the lead in A max (as printed) oscillates among a few nodes",
        [_changes(leaders) >= _MIN_CHANGES and len(set(leaders)) ** 2 < len(leaders) for leaders in late],
        _describe_runs(late),
    )
    late = [_late(network) for network in select(sweep, "B max") if network.radius]
    yield counted_claim(
        "§7.2 In B max (as printed) the leader keeps its lead",
        [_changes(leaders) < _MIN_CHANGES for leaders in late],
        _describe_runs(late),
    )


def judge_stretched(study: Study, subject: str, networks: list[Counts]) -> Claim:
    """Borne out where a stretched exponential tracks the degrees from 2 up, and beats the power law."""
    fits = [_fit_above_leaves(study, degrees) for degrees in networks]
    betas = [_beta(fit) for fit in fits]
    cases = [
        beta is not None and beta < _MAX_BETA and fit.is_near(STRETCHED)
        for fit, beta in zip(fits, betas, strict=True)
    ]
    beats, tracks = sum(beta is not None for beta in betas), sum(fit.is_near(STRETCHED) for fit in fits)
    detail = (
        f"it beats the power law in {beats} and tracks the data in {tracks}; β: {value_range(betas, '.2f')}"
    )
    return counted_claim(f"{subject} gives a stretched exponential", cases, detail)


def _fit_above_leaves(study: Study, degrees: Counts) -> DegreeFit:
    """The tail that suits a power law best would be too short to show a bend."""
    return fit_for(study, degrees, xmin=2)


def _beta(fit: DegreeFit) -> float | None:
    return next((rival.parameters["beta"] for rival in fit.better_rivals if rival.name == STRETCHED), None)


def _late(network: GrownNetwork) -> Indices:
    return network.leaders[len(network.leaders) // 2 :]


def _changes(leaders: Indices) -> float:
    return float(np.mean(leaders[1:] != leaders[:-1]))


def _describe_runs(late: list[Indices]) -> str:
    leading, changes = (
        value_range(len(set(leaders)) for leaders in late),
        value_range(map(_changes, late), ".0%"),
    )
    return f"in the second half, leaders: {leading}; steps that change the leader: {changes}"


def _draw_stretched(study: Study, sweep: list[GrownNetwork]) -> None:
    title = f"Model A at k = {_SHOWN_RADIUS}: is it a stretched exponential? Laws are fitted from degree 2"
    figure, panels = new_figure(2, len(STARTS), title=title)
    runs = select(sweep, "A max", "A proportional", radii=[_SHOWN_RADIUS])
    for ax, network in zip(panels, runs, strict=True):
        plot_degrees({"measured": _fit_above_leaves(study, network.degrees)}, ax, rival=STRETCHED)
        ax.set_title(f"{title_of(network.variant)}, from a {network.start}")
    study.save("stretched-exponential", figure, tabulate(runs, lambda network: network.fit.distribution))


def _draw_leaders(study: Study, sweep: list[GrownNetwork]) -> None:
    figure, panels = new_figure(2, len(STARTS), title=f"Who leads the last {_SHOWN_STEPS} newcomers?")
    runs = [
        select(sweep, "A max", "B max", radii=[k], starts=[s]) for k in (2, _SHOWN_RADIUS) for s in STARTS
    ]
    for ax, pair in zip(panels, runs, strict=True):
        steps = [_last_steps(network) for network in pair]
        nodes = np.unique([rows["leader"] for rows in steps])
        for rows, colour, line in zip(steps, COLOURS, (".-", "--"), strict=False):
            ax.plot(rows["step"], np.searchsorted(nodes, rows["leader"]), line, color=colour, linewidth=1)
        ax.set_yticks(range(len(nodes)), list(map(str, nodes)))
        ax.set(xlabel="Step", ylabel="Leading node", ylim=(-0.5, len(nodes) * 1.25))
        ax.set_title(f"k = {pair[0].radius}, from a {pair[0].start}")
        ax.xaxis.set_major_locator(MaxNLocator(4))
        ax.xaxis.set_major_formatter("{x:,.0f}")
        add_legend(ax, ax.lines, [title_of(network.variant) for network in pair])
    study.save("leaders", figure, tabulate((network for pair in runs for network in pair), _last_steps))


def _last_steps(network: GrownNetwork) -> pd.DataFrame:
    steps = np.arange(len(network.leaders))[-_SHOWN_STEPS:]
    return pd.DataFrame({"step": steps + 1, "leader": network.leaders[steps]})
