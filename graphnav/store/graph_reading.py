"""Pages of query results as a Graph."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.core.progress import progress
from graphnav.core.reserved import COPIED, PACKED
from graphnav.store import changes
from graphnav.store.catalogue import Entry
from graphnav.store.values import native

Pages = Iterable[Sequence[Any]]

BOOKKEEPING = ["network", "name", "index", "component", *PACKED]
NULLABLE = {bool: "boolean", int: "Int64", float: "Float64", str: "string"}


def read_topology(pages: Pages, entry: Entry) -> Graph:
    """The names, and the links sorted by source, then target."""
    names: list[str] = []
    keys = []
    with progress("Reading", entry.nodes, "nodes") as advance:
        for page_names, page_keys in pages:
            names += page_names
            keys.append(np.sort(np.array(page_keys, np.int64)))
            advance(len(page_names))
    edges = np.concatenate(keys)
    sources, targets = (edges >> 32).astype(np.int32), edges.astype(np.int32)
    if len(names) != entry.nodes or changes.fingerprint(sources, targets) != entry.fingerprint:
        raise changes.changed(entry.name)
    return Graph(
        names,
        sources,
        targets,
        directed=entry.directed,
        weight=entry.weight,
        multigraph=entry.multigraph,
        metadata=json.loads(entry.metadata),
        simplified=entry.simplified,
    )


def with_properties(topology: Graph, node_pages: Pages, link_pages: Pages) -> Graph:
    """The topology with its node and link properties."""
    nodes, links = _maps_frame(node_pages), _maps_frame(link_pages)
    return replace(
        topology,
        node_properties=nodes.drop(columns=BOOKKEEPING, errors="ignore"),
        edge_properties=links.drop(columns=COPIED, errors="ignore"),
    )


def columns_frame(pages: Pages, keys: Sequence[str]) -> pd.DataFrame:
    """Records of places and a list of values for each key, as one table in the order of the places."""
    places: list[int] = []
    columns: list[list[Any]] = [[] for _ in keys]
    for page_places, page_columns in pages:
        places += page_places
        for column, values in zip(columns, page_columns, strict=True):
            column += values
    frame = pd.DataFrame(dict(zip(keys, map(_column, columns), strict=True)), index=range(len(places)))
    return frame.take(np.argsort(np.array(places, np.int64), kind="stable")).reset_index(drop=True)


def properties_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Nodes' property maps as a table, names first."""
    frame = _maps_frame([(range(len(rows)), rows)]).drop(columns=BOOKKEEPING, errors="ignore")
    frame = frame[sorted(frame.columns, key=lambda key: (key.startswith("link_"), key != "link_target"))]
    frame.insert(0, "name", pd.Series([row["name"] for row in rows], dtype="str"))
    return frame


def _maps_frame(pages: Pages) -> pd.DataFrame:
    """Records of places and property maps, as one table in the order of the places."""
    places: list[int] = []
    columns: dict[str, list[Any]] = {}
    for page_places, rows in pages:
        for key in set().union(*rows):
            column = columns.setdefault(key, [])
            column += [None] * (len(places) - len(column)) + [row.get(key) for row in rows]
        places += page_places
    keys = sorted(columns)
    padded = [columns[key] + [None] * (len(places) - len(columns[key])) for key in keys]
    return columns_frame([(places, padded)], keys)


def _column(values: list[Any]) -> "pd.Series[Any]":
    """A nullable column of the values' own type, so that integers with gaps stay integers."""
    kinds = {NULLABLE.get(kind) for kind in set(map(type, values)) - {type(None)}}
    if len(kinds) == 1 and (kind := kinds.pop()):
        return pd.Series(values, dtype=kind)
    return pd.Series(list(map(native, values)), dtype=object)
