"""Taking in edits that were made outside graphnav."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

import numpy as np
import pandas as pd
from neo4j import Record

from graphnav.core.batches import spans
from graphnav.core.graph import Graph, Indices
from graphnav.errors import ConflictError, NetworkChangedError
from graphnav.learning.checksum import require_its_arrows, routes_are_current
from graphnav.learning.lookup import read_hotspots
from graphnav.learning.storage import as_flags
from graphnav.navigation.index import checked_indexes
from graphnav.store import changes
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.lease import Chunk
from graphnav.store.loading import check_node_names
from graphnav.store.sizing import BATCH
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer, node_property_chunks
from graphnav.updating import learning
from graphnav.updating.chunks import row_chunks
from graphnav.updating.committing import measured, with_notes

UNNAMED = "unnamed-"


def take_in_edits(writer: Writer) -> Summary:
    """Number the nodes afresh, and derive again what depends on the links or the rewards.

    It works in place, so whatever else people have attached to the nodes stays. A network that nobody has edited
    is left alone. The summary's notes say what was done.

    Raises:
        ConflictError: The edits cannot be made into a network; the message says what to mend.
    """
    old = Snapshot(writer.lease.connection, writer.existing_entry())
    strays = changes.find_strays(old.connection, old.name)
    is_edited = bool(strays) or not _is_unedited(old)
    indexes = (
        [replace(index, stale=True) for index in old.entry.indexes] if is_edited else checked_indexes(old)
    )
    entry = replace(old.entry, indexes=indexes)
    if not is_edited and _has_current_learning(old):
        return with_notes(Summary.of(entry) if entry == old.entry else writer.commit_entry(entry), old.entry)

    rows = old.read("network/edited_nodes", strays=strays)
    ids = [row["id"] for row in rows]
    graph = _graph(old, ids, _names(old.name, [row["name"] for row in rows]))
    entry, chunks, notes = measured(entry, graph), [], []
    if is_edited:
        chunks.append(_placing_chunks(entry, graph, rows))
        notes.append(
            f"Took in outside edits: {entry.nodes - old.nodes:+,} nodes and {entry.links - old.links:+,} links."
        )
    if any(row["name"] is None for row in rows):
        notes.append(f"Nodes without a name are now called {UNNAMED}1 and so on.")
    if is_edited and entry.power_radius is not None:
        entry = replace(entry, power_radius=None)
        chunks.append(node_property_chunks(entry, "power", [None] * entry.nodes))
    if facts := entry.learning:
        flags = as_flags(pd.Series([row["flag"] for row in rows], dtype=object))
        hotspots = _hotspots(rows, facts["hotspots"])
        entry, learned = learning.rebuilt(_counting(entry, old.entry, graph), graph, flags, hotspots)
        chunks.append(learned)
        notes.append("Flags, rewards and hotspots were kept, and the stored routes derived from them again.")
    return with_notes(writer.commit_chunks(chain(*chunks), entry, in_order=True), old.entry, *notes)


def _is_unedited(snapshot: Snapshot) -> bool:
    try:
        snapshot.verify()
    except NetworkChangedError:
        return False
    return True


def _has_current_learning(snapshot: Snapshot) -> bool:
    if snapshot.entry.learning is None:
        return True
    try:
        read_hotspots(snapshot)
        require_its_arrows(snapshot)
    except NetworkChangedError:
        return False
    return routes_are_current(snapshot)


def _names(network: str, given: list[str | None]) -> list[str]:
    """Names that the database is sure to accept, since a committed write cannot be turned back."""
    if not given:
        raise ConflictError(f"{network!r} has no nodes left. Drop it, or load it again with --replace.")
    taken = set(given)
    spare = (name for number in count(1) if (name := f"{UNNAMED}{number}") not in taken)
    names = [next(spare) if name is None else name for name in given]
    check_node_names(names)
    [(commonest, bearers)] = Counter(names).most_common(1)
    if bearers > 1:
        raise ConflictError(
            f"{bearers} nodes of {network!r} are called {commonest!r}. Rename one, then refresh again."
        )
    return names


def _graph(old: Snapshot, ids: list[str], names: list[str]) -> Graph:
    """The links as they are now, with the columns that the learning needs."""
    positions = {node: position for position, node in enumerate(ids)}
    columns: dict[str, list[object]] = {key: [] for key in learning.link_keys(old.entry, rewards=True)}
    ends: list[int] = []
    arriving = 0
    for span in spans(len(ids), BATCH // 4):
        [(page_ends, page_columns, page_arriving)] = old.read(
            "network/edited_links", ids=ids[span], keys=list(columns)
        )
        ends += [positions.get(node, -1) for pair in page_ends for node in pair]
        for column, values in zip(columns.values(), page_columns, strict=True):
            column += values
        arriving += page_arriving
    if -1 in ends or 2 * arriving != len(ends):
        raise ConflictError(
            f"A LINK joins {old.name!r} to a node outside it. Delete it or give it another type, then refresh again."
        )
    sources, targets = np.array(ends, np.int32).reshape(-1, 2).T.copy()
    frame = pd.DataFrame({key: pd.Series(values, dtype=object) for key, values in columns.items()})
    return Graph(names, sources, targets, edge_properties=frame, directed=old.entry.directed)


def _hotspots(rows: list[Record], learned: int) -> Indices:
    """The hotspots that are left, by rank. One that has its label but not its rank takes a rank that is free."""
    by_rank: dict[int, int] = {}
    unranked = []
    for position, row in enumerate(rows):
        if row["rank"] in range(1, learned + 1) and row["rank"] not in by_rank:
            by_rank[row["rank"]] = position
        elif row["is_hotspot"]:
            unranked.append(position)
    by_rank |= zip([rank for rank in range(1, learned + 1) if rank not in by_rank], unranked, strict=False)
    return np.array([by_rank[rank] for rank in sorted(by_rank)], np.int32)


def _counting(entry: Entry, before: Entry, graph: Graph) -> Entry:
    """Count the links that have come and gone since learning. Only those that it saw have a reward."""
    is_new = graph.edge_properties["reward_forward"].isna().to_numpy() & (graph.sources != graph.targets)
    added = int(is_new.sum())
    learned = before.links - before.nav.get("added_links", 0) + before.nav.get("removed_links", 0)
    counts = {"added_links": added, "removed_links": max(0, learned - (entry.links - added))}
    return replace(entry, nav=entry.nav | counts)


def _placing_chunks(entry: Entry, graph: Graph, rows: list[Record]) -> Iterator[Chunk]:
    moving = (row["id"] for position, row in enumerate(rows) if row["index"] != position)
    yield from row_chunks("clear_indices", moving, entry.node_batch, "ids")
    for span in spans(len(rows), min(BATCH // 4, entry.node_batch)):
        columns = {
            "ids": [row["id"] for row in rows[span]],
            "names": graph.names[span],
            "components": graph.components[span].tolist(),
        }
        yield Chunk("place_nodes", {"first": span.start} | columns)
