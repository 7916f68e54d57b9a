"""Commands that show a network: in Neo4j Browser, and as a report."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from graphnav.cli.application import command
from graphnav.cli.options import Directed, Name, Replace, Seed, Show, Weight
from graphnav.cli.output import wrapped
from graphnav.cli.session import Session
from graphnav.errors import InputError

if TYPE_CHECKING:
    from graphnav.network import Network
    from graphnav.views.browsing import BrowserView

View = Annotated[
    Literal["hotspots", "rewards", "node", "route", "ball", "growth", "style"],
    Argument(
        metavar="[VIEW]", case_sensitive=False, help="hotspots, rewards, node, route, ball, growth or style."
    ),
]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Draw it on a map, as .png, .svg or .pdf.")]
GeoJson = Annotated[Path | None, Option(metavar="FILE", help="Write it as GeoJSON, for QGIS or a web map.")]


def check_maps(plot: Path | None, geojson: Path | None, replace: bool) -> None:
    """Refuse the files of --plot and --geojson before any work is done."""
    if plot and geojson and plot.resolve() == geojson.resolve():
        raise InputError("--plot and --geojson name the same file. Give each its own.")
    for file, format in ((plot, None), (geojson, "geojson")):
        if file:
            from graphnav.views.maps import map_format

            map_format(file.expanduser(), format, replace)


def write_maps(
    session: Session,
    network: "Network",
    result: Any,
    plot: Path | None,
    geojson: Path | None,
    *,
    show: str | None,
    replace: bool,
) -> None:
    """Write the files of --plot and --geojson for a path or a reach."""
    for file, format in ((plot, None), (geojson, "geojson")):
        if file:
            session.note(
                [f"Wrote {network.write_map(result, file, format=format, show=show, replace=replace)}."]
            )


def describe_link(view: "BrowserView") -> list[str]:
    """A link on a line of its own, and how to use it."""
    return [view.url, "", *wrapped(view.instructions)]


@command(light=True)
def browse(
    session: Session,
    name: Name,
    view: View = "hotspots",
    nodes: Annotated[
        list[str] | None, Argument(metavar="[NODE]...", help="One for node and ball, two for route.")
    ] = None,
    by: Annotated[str | None, Option(metavar="PROPERTY", help="Give the nodes by this property.")] = None,
    show: Show = None,
    strategy: Annotated[
        str | None,
        Option(help="A route's strategy, as in `path`. [default: greedy if learned, else shortest]"),
    ] = None,
    weight: Weight = None,
    directed: Directed = None,
    seed: Seed = 0,
    radius: Annotated[
        int | None, Option(metavar="K", help="A ball's radius. [default: that of the stored powers, or 1]")
    ] = None,
    top: Annotated[
        int | None, Option(metavar="COUNT", help="How many hotspots, arcs or nodes to draw.")
    ] = None,
    browser_url: Annotated[
        str | None, Option(metavar="URL", help="Where Browser is. [default: GRAPHNAV_BROWSER_URL]")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
) -> None:
    """Look at a network in Neo4j Browser.

    It prints a link with a ready query, and opens it on a desktop. The view `style` gives the Browser of
    another server graphnav's style sheet.

    Example: graphnav browse facebook node 107 --no-open
    """
    found = session.db[name].browse(
        view,
        *nodes or (),
        by=by,
        show=show,
        weight=weight,
        directed=directed,
        strategy=strategy and strategy.lower(),
        seed=seed,
        radius=radius,
        top=top,
        browser_url=browser_url,
    )
    session.show(found, *describe_link(found), "", *wrapped(found.description))
    if not (no_open or session.json) and _on_desktop():
        import webbrowser

        webbrowser.open(found.url)


@command(connects=False)
def browser_style(session: Session) -> None:
    """Print the style sheet for Neo4j Browser.

    Save it as graphnav.grass, and drop that file on the Browser of another server.

    Example: graphnav browser-style
    """
    from graphnav.server.browser_style import style_sheet

    session.show({"style": style_sheet()}, *style_sheet().splitlines())


@command()
def report(
    session: Session,
    name: Name,
    file: Annotated[Path, Argument(metavar="FILE.html", help="Where to write it.")],
    show: Show = None,
    replace: Replace = False,
    seed: Seed = 0,
) -> None:
    """Write a network's report as one HTML file.

    Example: graphnav report facebook facebook.html
    """
    written = session.db[name].report(file, show=show, replace=replace, seed=seed)
    session.show({"name": name, "file": written}, f"Wrote {written}.")


def _on_desktop() -> bool:
    """Whether a person is here with a screen. Without one, `webbrowser` would start a text browser."""
    if not sys.stdout.isatty() or os.environ.get("SSH_CONNECTION"):
        return False
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
