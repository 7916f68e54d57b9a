"""Degree distributions on log-log axes, with their fitted laws."""

from collections.abc import Mapping
from itertools import cycle

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from graphnav.growth.fitting import DegreeFit
from graphnav.views.style import COLOURS, MARKERS, MUTED, add_legend, axes_or_new


def plot_degrees(fits: Mapping[str, DegreeFit], ax: Axes | None = None, *, rival: str | None = None) -> Axes:
    """Plot the share of nodes with at least each degree, for each named network.

    A fitted power law is a solid line where the data support it, and dashed where they do not. A single
    network also shows the law named by `rival`, or else the one that fits better, if there is one.
    """
    ax = axes_or_new(ax)
    ax.set(xscale="log", yscale="log", xlabel="Degree", ylabel="Share of nodes with this degree or more")
    entries: list[tuple[Artist, str]] = []
    for (name, fit), colour, marker in zip(fits.items(), cycle(COLOURS), cycle(MARKERS)):
        linked = fit.distribution[fit.distribution["degree"] > 0]
        (points,) = ax.plot(
            linked["degree"], linked["share_at_least"], marker, color=colour, markersize=3.5, alpha=0.6
        )
        entries.append((points, f"{name} ({'no fit' if fit.alpha is None else f'α = {fit.alpha:.2f}'})"))
        line = fit.curve()
        ax.plot(line["degree"], line["share_at_least"], "-" if fit.scale_free else "--", color=colour, lw=1.2)
        better = [law.name for law in fit.better_rivals]
        if len(fits) == 1 and fit.alpha is not None and (rival or better):
            line = fit.curve(law := rival or better[0])
            (drawn,) = ax.plot(line["degree"], line["share_at_least"], ":", color=COLOURS[1], lw=1.8)
            entries.append((drawn, f"{law}, {'a better' if law in better else 'no better a'} fit"))
    found = {fit.scale_free for fit in fits.values() if fit.alpha is not None}
    for scale_free, dashes, label in [(True, "-", "supported"), (False, "--", "not supported")]:
        if scale_free in found:
            entries.append((ax.plot([], [], dashes, color=MUTED, lw=1.2)[0], f"power law, {label}"))
    # The data set the range: a fitted line may run far below the last node.
    largest = max((fit.distribution["nodes"].sum() for fit in fits.values()), default=0)
    top = max((degree for fit in fits.values() for degree in fit.distribution["degree"]), default=0)
    ax.set(xlim=(0.8, max(top * 1.5, 10)), ylim=(0.4 / max(largest, 10), 1.6))
    add_legend(ax, [handle for handle, _ in entries], [label for _, label in entries])
    return ax
