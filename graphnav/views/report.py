"""A network's report: one HTML file that asks no host for anything."""

import base64
import io
import shlex
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes

from graphnav.core.display import as_html
from graphnav.errors import InputError
from graphnav.formats.export.atomic import require_writable, write_all
from graphnav.formats.files import FilePath
from graphnav.growth.fitting import fit_degrees
from graphnav.learning import inspection
from graphnav.learning.storage import read_learned
from graphnav.navigation.evaluation import evaluate_network
from graphnav.store.catalogue import Summary
from graphnav.store.reader import Reader
from graphnav.store.snapshot import Snapshot
from graphnav.views.degree_plot import plot_degrees
from graphnav.views.learning_plots import plot_backbone, plot_flags
from graphnav.views.style import new_figure

SHOWN_HOTSPOTS, SHOWN_ARCS = 15, 10


def write_report(reader: Reader, file: FilePath, *, replace: bool, seed: int) -> Path:
    """Write the report of one version of a network. A file that cannot be used is refused before the work."""
    path = Path(file).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page, so end its name in .html, unlike {path}.")
    require_writable(path, replace)
    page = reader.read(lambda snapshot: render(snapshot, seed))
    write_all({path: lambda stream: stream.writelines([page])}, replace)
    return path


def render(snapshot: Snapshot, seed: int) -> str:
    """The report's HTML."""
    summary = Summary.of(snapshot.entry)
    fit = fit_degrees(snapshot.topology.degrees, seed=seed)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    pages.filters |= {"shown": lambda value: Markup(as_html(value)), "shell": shlex.quote}
    return pages.get_template("report.html").render(
        summary=summary,
        seed=seed,
        learned=summary.learning and _learned(snapshot, seed),
        fit=fit,
        degree_plot=_picture(lambda ax: plot_degrees({"this network": fit}, ax)),
    )


def _learned(snapshot: Snapshot, seed: int) -> dict[str, Any]:
    learned = snapshot.keep(read_learned)
    return {
        "flag_plot": _picture(lambda ax: plot_flags(learned, ax)),
        "backbone_plot": _picture(lambda ax: plot_backbone(learned, ax), height=6),
        "hotspots": inspection.hotspots(snapshot, SHOWN_HOTSPOTS),
        "arcs": inspection.rewards(snapshot, None, SHOWN_ARCS),
        "evaluation": evaluate_network(snapshot, None, None, seed),
    }


def _picture(draw: Callable[[Axes], Axes], height: float = 4.2) -> str:
    """A plot as the data URL of an SVG. Its text is set by the reader's fonts, which know more scripts than ours."""
    figure, [ax] = new_figure()
    figure.set_size_inches(8, height)
    draw(ax)
    svg = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
