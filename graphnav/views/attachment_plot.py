"""The measured attachment rate against degree and pulling power."""

from itertools import cycle

from matplotlib.axes import Axes
from scipy.special import gammaincinv

from graphnav.growth.attachment import Attachment
from graphnav.views.style import COLOURS, MARKERS, MUTED, axes_or_new

_MIN_EXPECTED = 1
"""A group that received no link is drawn only if uniform choice would have given it this many."""


def plot_attachment(found: Attachment, ax: Axes | None = None) -> Axes:
    """Plot how often newcomers chose nodes of each degree and power, with 95% Poisson intervals.

    Values are relative to the mean of their time, so that proportional choice is the diagonal for every measure.
    """
    ax = axes_or_new(ax)
    rates = found.rates.query(f"relative_value > 0 and (links > 0 or expected >= {_MIN_EXPECTED})")
    rates = rates.assign(
        low=gammaincinv(rates["links"], 0.025) / rates["expected"],
        high=gammaincinv(rates["links"] + 1, 0.975) / rates["expected"],
    )
    for (measure, rows), colour, marker in zip(
        rates.groupby("measure", sort=False), cycle(COLOURS), cycle(MARKERS)
    ):
        seen, unseen = rows[rows["links"] > 0], rows[rows["links"] == 0]
        label = str(measure).replace("power-", "Power at radius ").capitalize()
        ax.plot(seen["relative_value"], seen["rate"], marker, color=colour, markersize=4.5, label=label)
        ax.vlines(seen["relative_value"], seen["low"], seen["high"], colour, linewidth=0.9, alpha=0.6)
        ax.plot(unseen["relative_value"], unseen["high"], linestyle="", marker="$↓$", color=colour)
    if (rates["links"] == 0).any():
        ax.plot([], [], linestyle="", marker="$↓$", color=MUTED, label="Never chosen: upper bound")
    ax.set(xscale="log", yscale="log")
    ax.axhline(1, color=MUTED, linestyle=":", linewidth=1, label="Uniform choice")
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    ax.plot(ax.get_xlim(), ax.get_xlim(), "--", color=MUTED, linewidth=1, label="Proportional choice")
    ax.set_xlabel("A node's degree or pulling power ÷ the mean at the time")
    ax.set_ylabel("Newcomers' links received ÷ expected at random")
    ax.set_title(f"Whom {found.newcomers:,} newcomers linked to")
    ax.legend(fontsize="small", frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return ax
