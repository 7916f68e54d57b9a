"""A network's report: one HTML file that asks no host for anything."""

import base64
import io
import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes

from graphnav.core.display import as_html
from graphnav.core.geography import coordinate_keys
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.export.atomic import require_writable, write_all
from graphnav.formats.files import FilePath
from graphnav.growth.fitting import fit_degrees
from graphnav.learning import inspection
from graphnav.learning.centrality import centrality_table
from graphnav.learning.learned import LearnedGraph
from graphnav.learning.storage import read_learned
from graphnav.navigation.evaluation import evaluate_network
from graphnav.store.catalogue import Summary
from graphnav.store.finding import labels, node_keys, property_keys
from graphnav.store.reader import Reader
from graphnav.store.snapshot import Snapshot
from graphnav.views.degree_plot import plot_degrees
from graphnav.views.learning_plots import backbone, plot_backbone, plot_flags
from graphnav.views.map_layers import draw_learning
from graphnav.views.maps import read_places
from graphnav.views.style import new_figure, unknown_glyphs_ignored

SHOWN_HOTSPOTS, SHOWN_BROKERS, SHOWN_ARCS = 15, 10, 10
WIDTHS = (8, 3.7)
"""Of a picture, in inches, on a desktop and on a phone."""


def write_report(
    reader: Reader, file: FilePath, *, replace: bool, seed: int, show: str | None = None
) -> Path:
    """Write the report of one version of a network. A file that cannot be used is refused before the work."""
    path = Path(file).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so end its name in .html, unlike {path}.")
    require_writable(path, replace)
    page = reader.read(lambda snapshot: render(snapshot, seed, show))
    write_all({path: lambda stream: stream.writelines([page])}, replace)
    return path


def render(snapshot: Snapshot, seed: int, show: str | None) -> str:
    """The report's HTML. `show` is a property that labels the nodes."""
    if show:
        property_keys(snapshot, show)  # An unknown one is refused before the slow parts.
    summary = Summary.of(snapshot.entry)
    fit = fit_degrees(snapshot.topology.degrees, seed=seed)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    pages.filters |= {"shown": lambda value: Markup(as_html(value)), "shell": shlex.quote, "counted": counted}
    return pages.get_template("report.html").render(
        summary=summary,
        seed=seed,
        most_neighbours=int(snapshot.topology.degrees.max()),
        learned=summary.learning and _learned(snapshot, seed, show),
        fit=fit,
        degree_plot=_picture(lambda ax: plot_degrees({"this network": fit}, ax)),
    )


def _learned(snapshot: Snapshot, seed: int, show: str | None) -> dict[str, Any]:
    learned = snapshot.keep(read_learned)
    hotspots = inspection.hotspots(snapshot, SHOWN_HOTSPOTS)
    brokers = centrality_table(learned, SHOWN_BROKERS, brokers=True)
    arcs = inspection.rewards(snapshot, None, SHOWN_ARCS)
    names = [learned.graph.names[node] for node in (*learned.hotspots, *backbone(learned))]
    names += [*brokers["name"], *arcs["source"], *arcs["target"]]
    texts = labels(snapshot, names, show) if show else {name: name for name in names}
    evaluation = evaluate_network(snapshot, None, None, seed)
    return {
        "flag_plot": _picture(lambda ax: plot_flags(learned, ax)),
        "backbone_plot": _picture(lambda ax: plot_backbone(learned, ax, texts), heights=(6, 5.5)),
        "hotspots": hotspots.assign(name=hotspots["name"].map(texts)),
        "brokers": brokers.assign(name=brokers["name"].map(texts)),
        "broker_notes": brokers.attrs["notes"],
        "arcs": arcs.assign(source=arcs["source"].map(texts), target=arcs["target"].map(texts)),
        "evaluation": evaluation,
        "stretch": evaluation.table.set_index("strategy")["stretch"].dropna().to_dict(),
    } | _map(snapshot, learned, texts)


def _map(snapshot: Snapshot, learned: LearnedGraph, texts: Mapping[str, str]) -> dict[str, Any]:
    """The map, if the nodes have coordinates, or why those cannot be used."""
    if not coordinate_keys(snapshot.keep(node_keys), snapshot.topology.metadata):
        return {"map": None, "map_error": None}
    try:
        places = snapshot.keep(read_places)
    except InputError as error:
        return {"map": None, "map_error": str(error)}
    return {
        "map": _picture(lambda ax: draw_learning(ax, places, learned, texts), heights=(4.7, 2.8)),
        "map_error": None,
    }


def _picture(draw: Callable[[Axes], object], heights: tuple[float, float] = (4.2, 3.7)) -> list[str]:
    """A plot as data URLs of two SVGs: one for a desktop, and one whose text stays legible on a phone.

    Text is set by the reader's fonts, which cover more scripts than Matplotlib's.
    """
    urls = []
    for size in zip(WIDTHS, heights, strict=True):
        figure, [ax] = new_figure()
        figure.set_size_inches(size)
        draw(ax)
        svg = io.BytesIO()
        with matplotlib.rc_context({"svg.fonttype": "none"}), unknown_glyphs_ignored():
            figure.savefig(
                svg, format="svg", dpi=200, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
            )
        urls.append(f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}")
    return urls
