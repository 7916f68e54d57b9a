"""The edge tables of an update, as links and new nodes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from graphnav.core.reserved import CLASH_PREFIX
from graphnav.errors import InputError, suggest
from graphnav.formats.building import as_properties
from graphnav.formats.merging import merge_rows
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.reading import read_rows
from graphnav.formats.values import require_unicode
from graphnav.store.snapshot import Snapshot
from graphnav.updating.change import Link, Properties, links_of, records

_EXPORTED_REWARDS = [CLASH_PREFIX + key for key in ("reward_forward", "reward_backward", "reward")]


def read_table(source: Any, options: dict[str, Any]) -> RawGraph:
    """Rows that were picked from an export carry its rewards, which are no attributes of theirs."""
    table = read_rows(source, may_be_empty=True, **options)
    if not set(_EXPORTED_REWARDS) <= set(table.edge_attributes.columns):
        return table
    notes = [note for note in table.notes if CLASH_PREFIX + "reward" not in note]
    attributes = table.edge_attributes.drop(columns=_EXPORTED_REWARDS)
    return replace(
        table, edge_attributes=attributes, notes=(*notes, "Left out the columns of learned rewards.")
    )


def match_columns(table: RawGraph | None, match: Iterable[str]) -> list[str]:
    wanted = [match] if isinstance(match, str) else list(match)
    if table is None:
        if wanted:
            raise InputError("--match names columns of the table of --set. Give that table.")
        return []
    titles = {title.casefold(): title for title in table.edge_attributes.columns}
    keys = []
    for column in wanted:
        key = titles.get(column.casefold()) or titles.get(CLASH_PREFIX + column.casefold())
        if key is None:
            raise InputError(
                f"The table to set has no attribute {column!r}.{suggest(column, titles.values())}"
            )
        keys.append(key)
    if len(table.sources) and set(keys) == set(table.edge_attributes.columns):
        raise InputError("The table to set needs a column beside its ends and those of --match.")
    return keys


def newcomers_of(table: RawGraph | None, positions: dict[str, int]) -> list[Properties]:
    """The name and attributes of each node that the network lacks."""
    if table is None:
        return []
    attributes, _ = as_properties(table.node_attributes, len(table.names), "node")
    nodes = zip(table.names, records(attributes, len(table.names)), strict=True)
    newcomers = [values | {"name": name} for name, values in nodes if name not in positions]
    names = [node["name"] for node in newcomers]
    if "" in names:
        raise InputError("A node has an empty name. Give it one.")
    require_unicode(names)
    _require_modes(names, positions)
    return newcomers


def rows_of(snapshot: Snapshot, role: str, table: RawGraph, positions: dict[str, int]) -> list[Link]:
    """A table's rows, between the network's indices. Those to add are merged as `load` would merge them."""
    if not len(table.sources):
        return []
    for name in table.names:
        if name not in positions:
            raise snapshot.no_such_node(name, f"Nothing was changed, as a row to {role} matches no link. ")
    indices = np.array([positions[name] for name in table.names])
    if role != "add":
        return links_of(indices[table.sources], indices[table.targets], table.edge_attributes)
    links = merge_rows(table, table.edge_attributes, snapshot.entry.directed, mutual_only=False)
    return links_of(indices[links.sources], indices[links.targets], links.properties)


def _require_modes(newcomers: list[str], positions: dict[str, int]) -> None:
    """In a two-mode network, a table that is read as one mode would double its nodes under bare names."""
    if not all(":" in name for name in positions):
        return
    modes = sorted({name.partition(":")[0] for name in positions})
    for name, mode in product(newcomers, modes if len(modes) == 2 else []):
        if (known := f"{mode}:{name}") in positions:
            raise InputError(f"Is {name!r} the node {known!r}? Pass --two-mode, or give the names in full.")
