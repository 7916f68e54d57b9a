"""GeoJSON as RFC 7946 defines it: longitude before latitude, and no line across the antimeridian."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time
from typing import IO, Any

from graphnav.core.graph import Graph
from graphnav.core.places import GEOMETRY, Places, Positions, cut_at_antimeridian
from graphnav.core.progress import log
from graphnav.core.reserved import CLASH_PREFIX
from graphnav.core.words import counted
from graphnav.formats.graphs.records import edge_records, node_records

Feature = dict[str, Any]


def write_geojson(graph: Graph, stream: IO[str]) -> None:
    """Write a point for each node and a line for each link, with their properties.

    Raises:
        InputError: No node has coordinates.
    """
    places = Places(graph)
    write_features(_features(places), stream)
    note_unplaced(int((~places.is_placed).sum()))


def write_features(features: Iterable[Feature], stream: IO[str]) -> None:
    """Write a FeatureCollection, a feature to a line."""
    stream.write('{"type": "FeatureCollection", "features": [')
    for number, feature in enumerate(features):
        stream.write(("\n", ",\n")[number > 0] + json.dumps(feature, ensure_ascii=False, allow_nan=False))
    stream.write("\n]}\n")


def point_feature(places: Places, node: int, properties: Mapping[str, Any]) -> Feature:
    """A node. One without coordinates has a null geometry."""
    point = {"type": "Point", "coordinates": places.points[node].tolist()}
    return _feature(point if places.is_placed[node] else None, properties)


def line_feature(lines: Iterable[Positions], properties: Mapping[str, Any]) -> Feature:
    """A link or a route, given as the lines of it that can be placed."""
    parts = [part.tolist() for line in lines for part in cut_at_antimeridian(line)]
    if len(parts) == 1:
        return _feature({"type": "LineString", "coordinates": parts[0]}, properties)
    return _feature({"type": "MultiLineString", "coordinates": parts} if parts else None, properties)


def note_unplaced(nodes: int) -> None:
    """Tell the user of nodes that the file holds, and that no map of it will show."""
    if nodes:
        log.warning(
            f"A map of this file lacks {counted(nodes, 'node')} without coordinates, and their links."
        )


def _features(places: Places) -> Iterator[Feature]:
    graph = places.graph
    for node, (name, values) in enumerate(node_records(graph)):
        yield point_feature(places, node, {"name": name} | values)
    for source, target, values in edge_records(graph):
        line = places.line(graph.positions[source], graph.positions[target], values.get(GEOMETRY))
        # GeoPandas and QGIS keep the name `geometry` for the feature's own.
        clashing = ("source", "target", GEOMETRY)
        kept = {CLASH_PREFIX * (key in clashing) + key: value for key, value in values.items()}
        yield line_feature([] if line is None else [line], {"source": source, "target": target} | kept)


def _feature(geometry: dict[str, Any] | None, properties: Mapping[str, Any]) -> Feature:
    values = {key: _as_json(value) for key, value in properties.items()}
    return {"type": "Feature", "geometry": geometry, "properties": values}


def _as_json(value: Any) -> Any:
    """JSON has no dates, durations or infinity, so those become text."""
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, date | time):
        return value.isoformat()
    is_json = isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value))
    return value if is_json else str(value)
