"""Joining a table of node attributes to a network."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.raw_graph import Positions, RawGraph
from graphnav.formats.tables.layout import Layout, read_table
from graphnav.formats.tables.neo4j_csv import declared_attributes, id_column
from graphnav.formats.tables.table import Column, Table, notes_on
from graphnav.formats.tables.titles import KINDS, means


def join_nodes(raw: RawGraph, nodes: File | pd.DataFrame, key: Column | None, layout: Layout) -> RawGraph:
    """Add a table's columns to the nodes whose names are in its key column.

    Only the node table of an export or of `neo4j-admin` adds nodes, since it lists those without an edge.

    Raises:
        InputError: The key is unclear or matches no node, or two different rows describe one node.
    """
    table = _read(nodes, key, layout, raw.names)
    declared = id_column(table, "id")
    # An exported CSV has each name twice: Gephi looks for `id`, and igraph for `name`.
    twice = table.titles[:2] == ["id", "name"] and table.text(0).equals(table.text(1))
    exported = bool(table.hints) or (twice and raw.directed is not None)
    if key is None and (declared or exported):
        key = declared[0] + 1 if declared else 1
    at = _choose_key(table, raw) if key is None else table.find(key)
    keys = _keys(table, at, raw, declared[1] if declared else table.titles[at])
    if declared or exported:
        raw = _with_nodes(raw, keys[keys != ""].tolist())
    owners = _positions(keys, raw.names)
    if (owners < 0).all():
        raise table.error(
            f"no value in column {table.label(at)} is a node's name. Choose --node-key from {table.describe()}."
        )

    matched, owners = table[owners >= 0], owners[owners >= 0]
    used = [0, 1] if twice and at < 2 else [at]
    attributes = declared_attributes(matched, used) if declared else matched.attributes(used)
    repeated = pd.Index(owners).duplicated()
    if repeated.any() and (differs := repeated & ~matched.cells.astype(str).duplicated().to_numpy()).any():
        name = raw.names[owners[differs.argmax()]]
        cause = f"an earlier row differs about {name!r}. Remove one, or choose another --node-key."
        raise matched.error(cause, differs.argmax())
    joined = attributes[~repeated].astype(object).set_axis(owners[~repeated]).reindex(range(len(raw.names)))
    note = f"The node table matched {(~repeated).sum():,} of {counted(len(joined), 'node')} on column {table.label(at)}"
    note += f"; {counted(unused, 'row')} matched none." if (unused := len(table) - len(owners)) else "."
    return replace(
        raw.noting(note, *(f"In the node table: {note}" for note in table.notes), *notes_on(attributes)),
        node_attributes=pd.concat([raw.node_attributes.reindex(joined.index), joined], axis="columns"),
    )


def _read(nodes: File | pd.DataFrame, key: Column | None, layout: Layout, names: list[str]) -> Table:
    if isinstance(nodes, pd.DataFrame) and (nodes.index.name is not None or nodes.index.dtype.kind != "i"):
        nodes = nodes.reset_index(allow_duplicates=True)
    table = read_table(nodes, layout, [key or "name"])
    # A first row that names no node is a header, whatever its words.
    if table.texts is not None and not table.has_titles and len(table):
        first = table.row(0)
        if set(first).isdisjoint(names) and not any(cell[:1].isdigit() for cell in first):
            return read_table(nodes, replace(layout, header=True), [key])
    return table


def _keys(table: Table, at: int, raw: RawGraph, mode: str | None) -> pd.Series:
    """A column as names. In a two-mode network, a column titled like a mode holds them without its prefix."""
    keys = table.text(at)
    prefixed = "mode" in raw.node_attributes and any(name.startswith(f"{mode}:") for name in raw.names)
    return keys.where(keys == "", f"{mode}:" + keys) if prefixed else keys


def _positions(keys: pd.Series, names: list[str]) -> Positions:
    """The node that each key names, or -1."""
    return pd.Index(names, dtype=object).get_indexer(pd.Index(keys, dtype=object))


def _with_nodes(raw: RawGraph, listed: list[str]) -> RawGraph:
    """Put the listed nodes first and in their order, on which seeded results depend."""
    names = list(dict.fromkeys([*listed, *raw.names]))
    moved = _positions(pd.Series(raw.names, dtype=object), names)
    attributes = raw.node_attributes.reindex(range(len(moved))).astype(object).set_axis(moved)
    if added := len(names) - len(raw.names):
        raw = raw.noting(f"The node table adds {counted(added, 'node')} without a link.")
    return replace(
        raw, names=names, sources=moved[raw.sources], targets=moved[raw.targets], node_attributes=attributes
    )


def _choose_key(table: Table, raw: RawGraph) -> int:
    known = set(raw.names)
    if "mode" in raw.node_attributes:
        known.update(name.partition(":")[2] for name in raw.names)
    matches = [len(known.intersection(table.sample(at, len(table)))) for at in range(len(table.titles))]
    keys = [at for at, title in enumerate(table.titles) if title.casefold() in ("id", "name", "node", "key")]
    if any(matches[at] for at in keys):
        return max(keys, key=matches.__getitem__)
    best = np.flatnonzero(np.array(matches) == max(matches, default=0)).tolist()
    if not best or (len(best) > 1 and best[0] and not means(table.titles[best[0]], KINDS)):
        raise table.error(f"which column names the nodes? Choose --node-key from {table.describe()}.")
    return int(best[0])
