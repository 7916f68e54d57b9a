"""The chunks that publish a change. They must be applied in order."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from graphnav.core.graph import Graph
from graphnav.store.catalogue import Entry
from graphnav.store.lease import Chunk
from graphnav.store.sizing import BATCH, CHARACTERS_A_LINK
from graphnav.updating.change import Change

LINKS_A_ROW = 4
"""A row finds its nodes by an index, and locks them, which costs as much as creating this many plain links."""


def change_chunks(entry: Entry, change: Change, old: Graph, new: Graph) -> Iterator[Chunk]:
    """Turn the stored nodes and links of `old` into those of `new`."""
    nodes = len(old.names)
    staying, numbering = change.staying(nodes), change.numbering(nodes)
    yield from row_chunks("delete_links", (link.id for link in change.removed), entry.link_batch, "ids")
    yield from row_chunks("set_links", change.altered.items(), entry.link_batch)
    yield from row_chunks("set_nodes", change.attributes.items(), entry.node_batch)
    yield from row_chunks("delete_nodes", change.departed, entry.node_batch, "indices")
    survivors = np.flatnonzero(staying[:nodes])
    # In rising order, each node takes an index that is already free.
    moves = ((before, {"index": after}) for after, before in enumerate(survivors.tolist()) if after != before)
    yield from row_chunks("set_nodes", moves if change.departed else (), entry.node_batch)
    newcomers = (node | {"index": index} for index, node in enumerate(change.newcomers, len(survivors)))
    yield from row_chunks("add_nodes", newcomers, BATCH)
    links = (
        (int(numbering[link.source]), int(numbering[link.target]), link.properties) for link in change.added
    )
    yield from row_chunks("add_links", links, BATCH)
    yield from column_chunks(entry, "component", old.components[survivors], new.components)


def column_chunks(entry: Entry, key: str, old: np.ndarray, new: np.ndarray) -> Iterator[Chunk]:
    """Set a node property where it differs, and on the nodes that `old` does not reach."""
    differing = np.flatnonzero(np.append(old != new[: len(old)], np.ones(len(new) - len(old), bool)))
    rows = ((node, {key: int(new[node])}) for node in differing.tolist())
    return row_chunks("set_nodes", rows, entry.node_batch)


def row_chunks(query: str, rows: Iterable[Any], most: int, parameter: str = "rows") -> Iterator[Chunk]:
    """Batch the rows of a query, `most` at a time, or fewer where they are long."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += LINKS_A_ROW + len(repr(row)) // CHARACTERS_A_LINK
        if size >= BATCH or len(batch) == most:
            yield Chunk(query, {parameter: batch})
            batch, size = [], 0
    if batch:
        yield Chunk(query, {parameter: batch})
