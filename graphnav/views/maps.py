"""A route, or what is within reach of a node, on a map: as a picture or as GeoJSON."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path as File
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from graphnav.core.geography import coordinate_keys
from graphnav.core.places import GEOMETRY, Places
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.export import geojson
from graphnav.formats.export.atomic import require_writable, write_all
from graphnav.formats.files import FilePath
from graphnav.navigation.request import GEO, HOPS
from graphnav.navigation.single_path import Path
from graphnav.store.finding import labels, node_keys
from graphnav.store.reader import Reader
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PICTURES = (".png", ".svg", ".pdf")
MOST_LABELS = 12
"""A longer route has only its ends named."""


def read_places(snapshot: Snapshot) -> Places:
    """The places of a stored network.

    Raises:
        InputError: No node has coordinates.
    """
    keys = coordinate_keys(snapshot.keep(node_keys), snapshot.topology.metadata, assume=True)
    nodes = snapshot.node_columns(keys) if keys else pd.DataFrame()
    return Places(replace(snapshot.with_link_columns([GEOMETRY]), node_properties=nodes))


def plot_map(
    reader: Reader, result: Path | pd.DataFrame, ax: "Axes | None", show: str | None = None
) -> "Axes":
    """Draw a path with its alternatives, or a table from `within`, over the network.

    Raises:
        InputError: `result` is neither, or none of its nodes has coordinates.
    """
    from graphnav.views import map_layers
    from graphnav.views.learning_plots import pyplot_axes

    places, nodes = reader.read(partial(_located, result=result))
    named = [places.graph.names[node] for node in nodes]
    if isinstance(result, Path):
        named = [result.source, result.target, *(named if result.length < MOST_LABELS else ())]
    else:
        named = named[:1]
    texts = reader.read(partial(labels, names=named, show=show)) if show else {name: name for name in named}
    if isinstance(result, Path):
        routes = [(route.nodes, route.links, _cost_text(route)) for route in _routes(result)]
        basemap = map_layers.draw_routes(pyplot_axes(ax), places, routes, texts)
    else:
        costs, unit = result["cost"].to_numpy(float), _unit(result.attrs.get("weight"))
        basemap = map_layers.draw_reach(pyplot_axes(ax), places, nodes, costs, unit, texts)
    basemap.note_unplaced(int((~places.is_placed[nodes]).sum()))
    return basemap.ax


def write_map(
    reader: Reader,
    result: Path | pd.DataFrame,
    file: FilePath,
    *,
    format: str | None = None,
    show: str | None = None,
    replace: bool = False,
) -> File:
    """Write the map of `plot_map`, or its GeoJSON. The file's ending tells which, unless `format` is "geojson"."""
    path = File(file).expanduser()
    if map_format(path, format, replace) == "geojson":
        write_all(
            {path: partial(geojson.write_features, reader.read(partial(_features, result=result)))}, replace
        )
        return path
    from graphnav.views.style import new_figure, save_figure

    figure, [ax] = new_figure()
    figure.set(size_inches=(9, 6.4), dpi=150)
    plot_map(reader, result, ax, show)
    save_figure(figure, path)
    return path


def map_format(path: File, format: str | None, replace: bool) -> str:
    """The format of a map's file. Commands call this before they do any work.

    Raises:
        InputError: It has none, or cannot be written.
        ConflictError: It exists, and `replace` is not set.
    """
    if format not in (None, "geojson"):
        raise InputError(f"A map's format is 'geojson', or is told by the file's ending; not {format!r}.")
    if not format and path.suffix.lower() not in (*PICTURES, ".geojson"):
        raise InputError(
            f"The name {path} tells no format of maps. End it in {', '.join(PICTURES)} or .geojson."
        )
    require_writable(path, replace)
    return format or path.suffix.lower()[1:]


def _located(snapshot: Snapshot, result: object) -> tuple[Places, list[int]]:
    """The network's places, and the nodes of a result, each once."""
    if isinstance(result, Path):
        names = list(dict.fromkeys(name for route in _routes(result) for name in route.nodes))
    elif isinstance(result, pd.DataFrame) and {"name", "cost"} <= set(result.columns):
        names = result["name"].astype(str).tolist()
    else:
        raise InputError("A map shows what `path` or `within` returns: a Path, or a table of name and cost.")
    places = snapshot.keep(read_places)
    for name in names:
        if name not in places.graph.positions:
            raise snapshot.no_such_node(name)
    nodes = [places.graph.positions[name] for name in names]
    if not np.any(places.is_placed[nodes]):
        raise InputError("No node of this result has coordinates, so it has no place on a map.")
    return places, nodes


def _routes(path: Path) -> list[Path]:
    return path.alternatives or [path]


def _features(snapshot: Snapshot, result: Path | pd.DataFrame) -> list[geojson.Feature]:
    places, nodes = _located(snapshot, result)
    geojson.note_unplaced(int((~places.is_placed[nodes]).sum()))
    if isinstance(result, Path):
        points = (geojson.point_feature(places, node, {"name": places.graph.names[node]}) for node in nodes)
        return [*_route_features(places, result), *points]
    return [
        geojson.point_feature(places, node, {"name": places.graph.names[node], "cost": cost})
        for node, cost in zip(nodes, result["cost"].tolist(), strict=True)
    ]


def _route_features(places: Places, path: Path) -> Iterator[geojson.Feature]:
    for rank, route in enumerate(_routes(path), 1):
        facts = {"rank": rank, "source": path.source, "target": path.target, "length": route.length}
        facts |= {"cost": route.cost, "weight": path.weight, "path": route.nodes}
        yield geojson.line_feature(places.route(route.nodes, route.links), facts)


def _cost_text(route: Path) -> str:
    hops, cost = (
        counted(route.length, "hop"),
        f"{route.cost:,.0f}" if route.cost >= 1_000 else f"{route.cost:.4g}",
    )
    if route.weight == HOPS:
        return hops
    return f"{cost} km, {hops}" if route.weight == GEO else f"{route.weight} {cost}, {hops}"


def _unit(weight: str | None) -> str:
    return "km" if weight == GEO else weight or "cost"
