"""The colours, legends and labels of all figures. Nothing here touches pyplot or Matplotlib's global settings."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from graphnav.errors import InputError
from graphnav.formats.export.atomic import writing_to

# Okabe and Ito's palette, which colour-blind readers can tell apart, less its yellow.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
MUTED = "#777777"


def new_figure(
    rows: int = 1, columns: int = 1, *, title: str = "", shared: bool = False
) -> tuple[Figure, list[Axes]]:
    """Return a figure and its panels, row by row. `shared` gives all panels the same axis ranges."""
    size = (7.0, 4.6) if rows * columns == 1 else (4.4 * columns + 0.6, 3.7 * rows + 0.7)
    figure = Figure(figsize=size, dpi=130, layout="constrained")
    FigureCanvasAgg(figure)
    panels = list(figure.subplots(rows, columns, sharex=shared, sharey=shared, squeeze=False).flat)
    for ax in panels:
        ax.set_prop_cycle(color=COLOURS)
        ax.spines[["top", "right"]].set_visible(False)
        ax.grid(color="#E6E6E6", linewidth=0.6)
        ax.set_axisbelow(True)
    if title:
        figure.suptitle(title, fontweight="bold", parse_math=False, wrap=True)
    return figure, panels


def axes_or_new(ax: Axes | None) -> Axes:
    """The caller's axes, or the only panel of a new figure."""
    return new_figure()[1][0] if ax is None else ax


def add_legend(ax: Axes, handles: Sequence[Artist], labels: Sequence[str], *, below: bool = False) -> None:
    """Add a legend whose labels stay plain text, even with `$` in them or `_` in front."""
    place: dict[str, Any] = {}
    if below:
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4 if ax.axison else 0}
        place["ncols"] = 3 if ax.figure.bbox.width > 6 * ax.figure.dpi else 1
    legend = ax.legend(
        handles, ["-"] * len(handles), fontsize="small", framealpha=0.8, edgecolor="none", **place
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False)


def add_labels(ax: Axes, candidates: Iterable[tuple[str, NDArray[Any]]], most: int = 24) -> None:
    """Write each text by its point, unless it would cover an earlier one. The axes' limits must be final."""
    ax.apply_aspect()
    taken: list[Bbox] = []
    for text, point in candidates:
        if len(taken) == most:
            break
        if np.isnan(point).any():
            continue
        across = (ax.transData + ax.transAxes.inverted()).transform(point)[0]
        label = ax.annotate(
            short(text),
            tuple(point),
            xytext=(0, 8),
            textcoords="offset points",
            ha="left" if across < 0.15 else "right" if across > 0.85 else "center",
            fontsize="small",
            parse_math=False,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 0.8},
            zorder=5,
        )
        with unknown_glyphs_ignored():
            box = label.get_window_extent().padded(2)
        if box.count_overlaps(taken):
            label.remove()
        else:
            taken.append(box)


def short(text: str, longest: int = 24) -> str:
    """A name on one short line."""
    line = "".join(character if character.isprintable() else " " for character in text)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


@contextmanager
def unknown_glyphs_ignored() -> Iterator[None]:
    """Silence Matplotlib about scripts that its font lacks, where text is only measured or is set by a browser."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def save_figure(figure: Figure, path: str | Path) -> None:
    """Write a figure in the format that the file's ending names.

    Raises:
        InputError: The ending names no picture format, or the file cannot be written.
    """
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in figure.canvas.get_supported_filetypes():
        raise InputError(f"The ending of {path} names no picture format. Use .png, .svg or .pdf.")
    with writing_to(path):
        figure.savefig(path, format=ending)
