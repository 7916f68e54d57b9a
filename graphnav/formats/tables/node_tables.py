"""Joining a table of node attributes to a network."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import FilePath, read_file
from graphnav.formats.raw_graph import Positions, RawGraph
from graphnav.formats.tables.headers import is_common_title
from graphnav.formats.tables.table import Column, Layout, Table, frame_table, read_table


def join_nodes(raw: RawGraph, nodes: FilePath | pd.DataFrame, key: Column | None, layout: Layout) -> RawGraph:
    """Add a table's columns to the nodes whose names are in its key column. No node is added or removed.

    Raises:
        InputError: The key is unclear or matches no node, or two different rows describe one node.
    """
    names = pd.Index(raw.names, dtype=object)
    table = _read(nodes, key, layout, names)
    at = _choose_key(table, names) if key is None else table.find(key)
    owners = _owners(table, at, names)
    if (owners < 0).all():
        raise table.error(
            f"no value in column {table.label(at)} is a node's name, such as {raw.names[0]!r}. "
            f"Choose --node-key from {table.describe()}."
        )
    matched = replace(table, cells=table.cells[owners >= 0])
    attributes, owners = matched.attributes(leave_out=[at]), owners[owners >= 0]
    repeated = pd.Index(owners).duplicated()
    if repeated.any():
        differs = repeated & ~matched.cells.astype(str).duplicated().to_numpy()
        if differs.any():
            name = raw.names[owners[differs.argmax()]]
            cause = f"an earlier row differs about {name!r}. Remove one, or choose another --node-key."
            raise matched.error(cause, differs.argmax())
    joined = attributes[~repeated].astype(object).set_axis(owners[~repeated]).reindex(range(len(names)))
    share = f"{(~repeated).sum():,} of {counted(len(names), 'node')}"
    note = f"The node table matched {share} on column {table.label(at)}"
    unused = len(table.cells) - len(owners)
    note += f"; {counted(unused, 'row')} matched none." if unused else "."
    return replace(
        raw,
        node_attributes=pd.concat([raw.node_attributes.reindex(joined.index), joined], axis="columns"),
        notes=(*raw.notes, note, *table.notes_on(attributes)),
    )


def _read(nodes: FilePath | pd.DataFrame, key: Column | None, layout: Layout, names: pd.Index) -> Table:
    if isinstance(nodes, pd.DataFrame):
        if nodes.index.name is not None or nodes.index.dtype.kind != "i":
            nodes = nodes.reset_index(allow_duplicates=True)
        return frame_table(nodes, layout)
    file = read_file(nodes)
    table = read_table(file, layout, [key or "name"])
    # A first row that names no node is a header, whatever its words.
    if not table.has_titles and not table.cells.empty:
        first = table.cells.iloc[0].astype(str)
        if not first.isin(names).any() and first.str.fullmatch(r"\D.*|").all():
            return read_table(file, replace(layout, header=True), [key])
    return table


def _owners(table: Table, at: int, names: pd.Index) -> Positions:
    """The node that each row describes, or -1."""
    codes, keys = table.names(at)
    return np.append(names.get_indexer(pd.Index(keys, dtype=object)), -1)[codes]


def _choose_key(table: Table, names: pd.Index) -> int:
    matches = [len(set(_owners(table, at, names).tolist()) - {-1}) for at in range(len(table.titles))]
    keys = [at for at, title in enumerate(table.titles) if title.casefold() in ("id", "name", "node", "key")]
    if any(matches[at] for at in keys):
        return max(keys, key=matches.__getitem__)
    best = [at for at, count in enumerate(matches) if count == max(matches)]
    if not best or (len(best) > 1 and best[0] and not is_common_title(table.titles[best[0]])):
        raise table.error(f"which column names the nodes? Choose --node-key from {table.describe()}.")
    return best[0]
