"""The chunks that publish a change. They must be applied in order."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.graph import Graph
from graphnav.store.lease import BATCH, Chunk
from graphnav.store.partitioning import CHARACTERS_A_LINK
from graphnav.updating.change import Change

LINKS_A_ROW = 4
"""A row finds its nodes by an index, and locks them, which costs as much as creating this many plain links."""


def change_chunks(change: Change, old: Graph, new: Graph) -> Iterator[Chunk]:
    """Turn the stored nodes and links of `old` into those of `new`."""
    nodes = len(old.names)
    staying, numbering = change.staying(nodes), change.numbering(nodes)
    yield from row_chunks("delete_links", (link.id for link in change.removed), "ids")
    yield from row_chunks("set_links", change.altered.items())
    yield from row_chunks("set_nodes", change.attributes.items())
    yield from row_chunks("delete_nodes", change.departed, "indices")
    survivors = np.flatnonzero(staying[:nodes])
    # In rising order, each node takes an index that is already free.
    moves = ((before, {"index": after}) for after, before in enumerate(survivors.tolist()) if after != before)
    yield from row_chunks("set_nodes", moves if change.departed else ())
    yield from row_chunks(
        "add_nodes", (node | {"index": index} for index, node in enumerate(change.newcomers, len(survivors)))
    )
    yield from row_chunks(
        "add_links",
        (
            (int(numbering[link.source]), int(numbering[link.target]), link.properties)
            for link in change.added
        ),
    )
    yield from column_chunks("component", old.components[survivors], new.components)


def column_chunks(key: str, old: np.ndarray, new: np.ndarray) -> Iterator[Chunk]:
    """Set a node property where it differs, and on the nodes that `old` does not reach."""
    differing = np.flatnonzero(np.append(old != new[: len(old)], np.ones(len(new) - len(old), bool)))
    return row_chunks("set_nodes", ((node, {key: int(new[node])}) for node in differing.tolist()))


def unset_chunks(key: str, nodes: int) -> Iterator[Chunk]:
    """Remove a property from every node."""
    for span in spans(nodes, BATCH):
        values = [None] * len(range(nodes)[span])
        yield Chunk("node_property", {"key": key, "first": span.start, "values": values})


def row_chunks(query: str, rows: Iterable[Any], parameter: str = "rows") -> Iterator[Chunk]:
    """Batch the rows of a query, fewer at a time where they are long."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += LINKS_A_ROW + len(repr(row)) // CHARACTERS_A_LINK
        if size >= BATCH:
            yield Chunk(query, {parameter: batch})
            batch, size = [], 0
    if batch:
        yield Chunk(query, {parameter: batch})
