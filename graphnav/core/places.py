"""A network's nodes and links on a map. Here a position is (longitude, latitude), as in GeoJSON and WKT."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphnav.core.geography import coordinate_keys, coordinates
from graphnav.core.graph import Graph
from graphnav.errors import InputError

Positions = NDArray[np.float64]
"""A row for each position."""
GEOMETRY = "geometry"
"""The link property in which OSMnx keeps a street's shape."""
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_PAIR = rf"\s*{_NUMBER}\s+{_NUMBER}\s*"
_LINESTRING = re.compile(rf"\s*LINESTRING\s*\(({_PAIR}(?:,{_PAIR})+)\)\s*", re.IGNORECASE)


class Places:
    """Where a graph's nodes are, with NaN for those without coordinates, and the shapes of its links.

    Raises:
        InputError: No node has coordinates, or some are not degrees.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        # In a projected system the shapes are in metres, even if the nodes also have a latitude.
        self._shapes_in_degrees = coordinate_keys(("x", "y"), graph.metadata, assume=True) is not None
        if keys := coordinate_keys(graph.node_properties.columns, graph.metadata, assume=True):
            self.points: Positions = coordinates(graph.node_properties[list(keys)])[:, ::-1]
        else:
            self.points = self._ends_of_shapes()
        self.is_placed = ~np.isnan(self.points[:, 0])
        if not self.is_placed.any():
            raise InputError(
                "A map needs coordinates, and no node has any. Load the nodes with `latitude` and `longitude`, "
                "`lat` and `lon`, or `y` and `x` in degrees"
                + ("." if self._shapes_in_degrees else "; this network's `crs` is not a system of degrees.")
            )

    def line(self, source: int, target: int, geometry: object = None) -> Positions | None:
        """A link's shape from `source` to `target`, or a straight line; None if an end has no coordinates."""
        if not (self.is_placed[source] and self.is_placed[target]):
            return None
        ends = self.points[[source, target]]
        if (shape := self._shape(geometry)) is None:
            return ends
        is_reversed = np.abs(shape[[-1, 0]] - ends).sum() < np.abs(shape[[0, -1]] - ends).sum()
        return shape[::-1] if is_reversed else shape

    def route(self, nodes: Sequence[str], links: Sequence[Mapping[str, Any]]) -> list[Positions]:
        """A route as lines: one, unless it passes nodes without coordinates. `links` has each hop's attributes."""
        hops = pairwise(self.graph.positions[name] for name in nodes)
        lines = [self.line(*ends, link.get(GEOMETRY)) for ends, link in zip(hops, links, strict=True)]
        runs = (
            [line for line in run if line is not None] for _, run in groupby(lines, lambda line: line is None)
        )
        return [np.concatenate([run[0][:1], *(line[1:] for line in run)]) for run in runs if run]

    def geometries(self) -> list[object]:
        """Each link's `geometry`, if it has any."""
        frame = self.graph.edge_properties
        return frame[GEOMETRY].tolist() if GEOMETRY in frame else [None] * len(self.graph.sources)

    def _shape(self, geometry: object) -> Positions | None:
        if not (
            self._shapes_in_degrees
            and isinstance(geometry, str)
            and (found := _LINESTRING.fullmatch(geometry))
        ):
            return None
        shape = np.array(found[1].replace(",", " ").split(), float).reshape(-1, 2)
        return shape if (np.abs(shape) <= (180, 90)).all() else None

    def _ends_of_shapes(self) -> Positions:
        """In a directed network a shape runs from its link's source to its target, and so places both."""
        graph = self.graph
        points = np.full((len(graph.names), 2), np.nan)
        if graph.directed:
            for source, target, geometry in zip(graph.sources, graph.targets, self.geometries(), strict=True):
                if (shape := self._shape(geometry)) is not None:
                    points[[source, target]] = shape[[0, -1]]
        return points


def cut_at_antimeridian(line: Positions) -> Iterator[Positions]:
    """A line in parts that stay on one side of longitude 180. Each step goes the short way round."""
    start, opening = 0, np.empty((0, 2))
    for step in np.flatnonzero(np.abs(np.diff(line[:, 0])) > 180).tolist():
        (before, south), (after, north) = line[step], line[step + 1]
        side = np.copysign(180, before)
        width = after + 2 * side - before
        latitude = south + (north - south) * (side - before) / width if width else south
        yield np.vstack([opening, line[start : step + 1], [side, latitude]])
        start, opening = step + 1, np.array([[-side, latitude]])
    yield np.vstack([opening, line[start:]])
