"""Reading a stored network into a Graph, a page at a time."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from graphnav.graph import Graph
from graphnav.progress import progress
from graphnav.reserved import PACKED
from graphnav.store import changes

if TYPE_CHECKING:
    from graphnav.store.snapshot import Snapshot

BOOKKEEPING = ["network", "name", "index", "component", *PACKED]
NULLABLE = {bool: "boolean", int: "Int64", float: "Float64", str: "str"}


def read_outline(snapshot: "Snapshot") -> Graph:
    """The names, and the edges sorted by source, then target."""
    names: list[str] = []
    keys = []
    with progress("Reading", snapshot.nodes, "nodes") as advance:
        for page_names, page_keys in snapshot.pages("network/outline"):
            names += page_names
            keys.append(np.sort(np.array(page_keys, np.int64)))
            advance(len(page_names))
    edges = np.concatenate(keys)
    sources, targets = (edges >> 32).astype(np.int32), edges.astype(np.int32)
    if len(names) != snapshot.nodes or changes.fingerprint(sources, targets) != snapshot.entry["fingerprint"]:
        raise changes.changed(snapshot.name)
    return Graph(names, sources, targets, directed=snapshot.entry["directed"])


def read_graph(snapshot: "Snapshot") -> Graph:
    """The outline with its node and edge properties."""
    outline = snapshot.outline
    nodes = [_frame(rows, BOOKKEEPING) for (rows,) in snapshot.pages("network/node_properties")]
    edges = [
        _frame(rows, []).take(np.argsort(keys)) for keys, rows in snapshot.pages("network/link_properties")
    ]
    return replace(outline, node_properties=_joined(nodes), edge_properties=_joined(edges))


def read_link_numbers(snapshot: "Snapshot", keys: list[str]) -> np.ndarray:
    """Numeric edge properties, a row for each key, in the outline's order. One that is not set reads as 0."""
    pages = snapshot.pages("network/link_numbers", keys=keys)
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
