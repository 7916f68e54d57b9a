"""Pages of query results as a Graph."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import neo4j
import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.core.progress import progress
from graphnav.core.reserved import PACKED
from graphnav.store import changes
from graphnav.store.catalogue import Entry

Pages = Iterable[neo4j.Record]

BOOKKEEPING = ["network", "name", "index", "component", *PACKED]
NULLABLE = {bool: "boolean", int: "Int64", float: "Float64", str: "str"}


def read_topology(pages: Pages, entry: Entry) -> Graph:
    """The names, and the edges sorted by source, then target."""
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
    return Graph(names, sources, targets, directed=entry.directed)


def with_properties(topology: Graph, node_pages: Pages, link_pages: Pages) -> Graph:
    """The topology with its node and edge properties."""
    nodes = [_frame(rows, BOOKKEEPING) for (rows,) in node_pages]
    edges = [_frame(rows, []).take(np.argsort(keys)) for keys, rows in link_pages]
    return replace(topology, node_properties=_joined(nodes), edge_properties=_joined(edges))


def link_numbers(pages: Pages) -> np.ndarray:
    """Numeric edge properties, a row for each key, in the topology's order. One that is not set reads as 0."""
    return np.hstack([np.array(columns, np.float64)[:, np.argsort(order)] for order, columns in pages])


def properties_frame(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Nodes' property maps as a table, names first."""
    frame = _joined([_frame(rows, BOOKKEEPING)])
    frame.insert(0, "name", pd.Series([row["name"] for row in rows], dtype="str"))
    return frame


def _frame(rows: list[dict[str, Any]], hidden: list[str]) -> pd.DataFrame:
    keys = {key for row in rows for key in row}.difference(hidden)
    return pd.DataFrame(
        {key: _column([row.get(key) for row in rows]) for key in keys}, index=range(len(rows))
    )


def _column(values: list[Any]) -> "pd.Series[Any]":
    """A nullable column of the values' own type, so that integers with gaps stay integers."""
    kinds = {NULLABLE.get(type(value), "object") for value in values if value is not None}
    return pd.Series(values, dtype=kinds.pop() if len(kinds) == 1 else "object")


def _joined(pages: list[pd.DataFrame]) -> pd.DataFrame:
    frame = pd.concat(pages, ignore_index=True)
    return frame[sorted(frame.columns)]
