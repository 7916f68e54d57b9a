"""EvoCut's degree distributions: Barabási–Albert at k = 0, even against odd k, and Model B's power law."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from graphnav.papers.evocut.sweep import (
    RADII,
    SMALL_RADII,
    STARTS,
    VARIANTS,
    GrownNetwork,
    select,
    tabulate,
    title_of,
)
from graphnav.papers.findings import Claim, Study, counted_claim, value_range
from graphnav.views.style import COLOURS, MARKERS, new_figure

_BA_EXPONENT, _EXPONENT_SLACK = 3, 0.5
_ZIGZAG = 1.25
_KEY = (
    "A: link to the leader. B: link to its ball's boundary, or to its sphere. "
    "max: the strongest node leads. proportional: the leader is drawn by power."
)


def examine(study: Study, sweep: list[GrownNetwork]) -> Iterator[Claim]:
    for start in STARTS:
        _draw_distributions(study, sweep, start)
    _draw_top_degrees(study, sweep)
    for variant in ("A max", "B max", "A proportional"):
        runs = select(sweep, variant, radii=[0])
        cases = [g.fit.scale_free and abs((g.fit.alpha or 0) - _BA_EXPONENT) < _EXPONENT_SLACK for g in runs]
        yield counted_claim(
            f"§6.3 At k = 0, {title_of(variant)} is Barabási–Albert", cases, _describe_runs(runs)
        )
    for variant in ("A max", "A proportional"):
        yield _scale_free(f"§7.1 At k = 2 and 4, {title_of(variant)}", select(sweep, variant, radii=[2, 4]))
    for variant in ("A max", "A proportional", "B proportional sphere"):
        yield _parity(sweep, variant)
        yield _zigzag(sweep, variant)
    for variant in ("B max", "B proportional", "B proportional sphere"):
        runs = select(sweep, variant, radii=RADII[1:])
        yield _scale_free(f"§7.2 At k = 1 to {RADII[-1]}, {title_of(variant)}", runs)


def _scale_free(subject: str, runs: list[GrownNetwork]) -> Claim:
    return counted_claim(
        f"{subject} is scale-free", [network.fit.scale_free for network in runs], _describe_runs(runs)
    )


def _describe_runs(runs: list[GrownNetwork]) -> str:
    top = f"top degree {value_range(network.degrees.max() for network in runs)}"
    exponents = [network.fit.alpha for network in runs if network.fit.scale_free]
    return f"exponent {value_range(exponents, '.2f')}, {top}" if exponents else top


def _parity(sweep: list[GrownNetwork], variant: str) -> Claim:
    """Set each small even radius against the odd radii on either side of it, from the same start."""
    runs = select(sweep, variant, radii=SMALL_RADII)
    even, odd = ([network for network in runs if network.radius % 2 == rest] for rest in (0, 1))
    cases = [
        first.fit.scale_free and not second.fit.scale_free
        for first in even
        for second in odd
        if first.start == second.start and abs(first.radius - second.radius) == 1
    ]
    even_count, odd_count = (f"{sum(g.fit.scale_free for g in side)} of {len(side)}" for side in (even, odd))
    return counted_claim(
        f"§7.1 For small k, {title_of(variant)} is scale-free at even k and not at odd k",
        cases,
        f"scale-free in {even_count} runs at even k, {odd_count} at odd k",
        of="neighbouring pairs",
    )


def _zigzag(sweep: list[GrownNetwork], variant: str) -> Claim:
    """The weaker claim that parity matters at all: even radii stand out from both neighbours, all one way."""
    tops = {(network.start, network.radius): network.degrees.max() for network in select(sweep, variant)}
    ratios = [
        (tops[start, k] / tops[start, k - 1], tops[start, k] / tops[start, k + 1])
        for start in STARTS
        for k in RADII[2:-1:2]
    ]
    lower, higher = [max(pair) <= 1 / _ZIGZAG for pair in ratios], [min(pair) >= _ZIGZAG for pair in ratios]
    return counted_claim(
        f"§7.1 In {title_of(variant)}, even and odd k differ",
        max(lower, higher, key=sum),
        f"the top degree is well below both odd neighbours' in {sum(lower)}, above in {sum(higher)}",
        of="runs at even k",
    )


def _draw_distributions(study: Study, sweep: list[GrownNetwork], start: str) -> None:
    title = f"EvoCut's degree distributions from {STARTS[start]}. A power law would be a straight line"
    figure, panels = new_figure(2, 4, title=f"{title}\n{_KEY}", shared=True)
    for ax, variant in zip(panels, VARIANTS, strict=True):
        runs = select(sweep, variant, starts=[start])
        for network in runs:
            ax.loglog(
                network.fit.distribution["degree"],
                network.fit.distribution["share_at_least"],
                ".--" if network.radius % 2 else ".-",
                color=colormaps["turbo"](0.03 + 0.94 * network.radius / RADII[-1]),
                drawstyle="steps-pre",
                linewidth=1.1,
                markersize=3,
                label=f"k = {network.radius}",
            )
        ax.set(title=f"{title_of(variant)}, {len(runs[0].degrees):,} nodes")
    _label(figure, "Degree", "Share of nodes with this degree or more", legend="Radius")
    shown = select(sweep, *VARIANTS, starts=[start])
    study.save(f"degrees-from-{start}", figure, tabulate(shown, lambda network: network.fit.distribution))


def _draw_top_degrees(study: Study, sweep: list[GrownNetwork]) -> None:
    title = "Even against odd radii: the highest degree. A filled mark is a scale-free network"
    figure, panels = new_figure(2, 4, title=f"{title}\n{_KEY}", shared=True)
    table = tabulate(sweep, _summary)
    for ax, variant in zip(panels, VARIANTS, strict=True):
        for start, colour, marker in zip(STARTS, COLOURS, MARKERS, strict=False):
            rows = table[(table["variant"] == variant) & (table["start"] == start)]
            look: dict[str, Any] = {"color": colour, "marker": marker, "mfc": "white", "linewidth": 1}
            ax.semilogy(rows["radius"], rows["top_degree"], label=STARTS[start], **look)
            filled = rows[rows["scale_free"]]
            ax.scatter(filled["radius"], filled["top_degree"], color=colour, marker=marker, zorder=3)
        ax.set(title=f"{title_of(variant)}, {rows['nodes'].max():,} nodes", xticks=RADII)
    _label(figure, "Radius k", "Highest degree", legend="Start")
    study.save("even-and-odd", figure, table)


def _label(figure: Figure, across: str, up: str, legend: str) -> None:
    for ax in figure.axes:
        ax.set(xlabel=across, ylabel=up)
        ax.label_outer()
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside right center", title=legend, frameon=False)


def _summary(network: GrownNetwork) -> pd.DataFrame:
    sizes = {"nodes": len(network.degrees), "top_degree": network.degrees.max()}
    fit = {name: getattr(network.fit, name) for name in ("alpha", "xmin", "p", "scale_free", "verdict")}
    return pd.DataFrame([sizes | fit])
