"""Committing a change together with everything that is derived from the links."""

from collections.abc import Iterator, Sized
from dataclasses import replace
from itertools import chain

import numpy as np

from graphnav.core.graph import Graph
from graphnav.core.words import counted
from graphnav.learning.checksum import follows_mutual
from graphnav.learning.lookup import read_hotspots
from graphnav.learning.storage import read_flags
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.lease import Chunk
from graphnav.store.loading import check_node_names, describe
from graphnav.store.sizing import item_size, size_histogram
from graphnav.store.snapshot import Snapshot
from graphnav.store.staleness import learning_notes
from graphnav.store.writer import Writer, node_property_chunks
from graphnav.updating import learning
from graphnav.updating.change import Change, Link
from graphnav.updating.chunks import change_chunks
from graphnav.updating.indexes import indexes_after

_MEASURED = (
    "nodes",
    "edges",
    "links",
    "components",
    "largest_component",
    "mean_neighbour_degree",
    "fingerprint",
)


def commit_change(
    writer: Writer, snapshot: Snapshot, entry: Entry, change: Change, *, rebuild: bool
) -> Summary:
    """Commit a change with `entry`, and return a summary whose notes say what it did.

    With `rebuild`, the stored climbs and trees are derived again, which writes to every node. A change that
    removes nodes needs it.
    """
    if change.newcomers:
        check_node_names([node["name"] for node in change.newcomers])
    has_other_arcs = bool(change.added or change.removed or change.newcomers or change.departed) or (
        follows_mutual(entry) and any("mutual" in values for values in change.altered.values())
    )
    old = snapshot.with_link_columns(learning.link_keys(entry, rewards=rebuild and has_other_arcs))
    new = change.applied_to(old)
    entry = replace(_with_sizes(measured(entry, new), change), indexes=indexes_after(snapshot, change))
    chunks = [change_chunks(entry, change, old, new)]
    if entry.learning and has_other_arcs:
        entry, learned = _with_learning(snapshot, _counting(entry, change), change, old, new, rebuild=rebuild)
        chunks.append(learned)
    if entry.power_radius is not None and (
        change.newcomers or change.departed or not np.array_equal(old.edge_ends, new.edge_ends)
    ):
        entry = replace(entry, power_radius=None)
        chunks.append(node_property_chunks(entry, "power", [None] * entry.nodes))
    summary = writer.commit_chunks(chain(*chunks), entry, in_order=True)
    return with_notes(summary, snapshot.entry, _described(change))


def measured(entry: Entry, graph: Graph) -> Entry:
    """An entry with the sizes and the fingerprint of a graph, and its other facts as they were."""
    found = describe(graph)
    return replace(entry, **{fact: getattr(found, fact) for fact in _MEASURED})


def with_notes(summary: Summary, before: Entry, *notes: str) -> Summary:
    """Replace the notes on loading by `notes`, and by those on what the write has put out of date."""
    more = []
    if before.power_radius is not None and summary.power_radius is None:
        more.append(
            "The stored powers were out of date, and are removed. `graphnav power` stores them again."
        )
    for old, new in zip(before.indexes, summary.indexes, strict=True):
        if new["stale"] and not old.stale:
            more.append(f"The index by {old.weight} is stale, until `graphnav index` rebuilds it.")
    return replace(summary, notes=(*notes, *more, *learning_notes(summary)))


def _with_sizes(entry: Entry, change: Change) -> Entry:
    """Count the nodes and links that a change writes in the size histograms."""
    nodes = [*change.newcomers, *change.attributes.values()]
    links = [link.properties for link in change.after if link.id is None or link.id in change.altered]
    return replace(
        entry,
        node_sizes=size_histogram(list(map(item_size, nodes)), entry.node_sizes),
        link_sizes=size_histogram(list(map(item_size, links)), entry.link_sizes),
    )


def _with_learning(
    snapshot: Snapshot, entry: Entry, change: Change, old: Graph, new: Graph, *, rebuild: bool
) -> tuple[Entry, Iterator[Chunk]]:
    if not rebuild:
        return learning.repaired(snapshot, entry, old, new, change.removed)
    staying, hotspots = change.staying(snapshot.nodes), np.array(snapshot.keep(read_hotspots))
    flags = np.pad(read_flags(snapshot), (0, len(change.newcomers)))[staying]
    return learning.rebuilt(entry, new, flags, change.numbering(snapshot.nodes)[hotspots[staying[hotspots]]])


def _counting(entry: Entry, change: Change) -> Entry:
    """Count the links that have come and gone since learning. Only those that it saw have a reward."""

    def proper(links: list[Link]) -> list[Link]:
        return [link for link in links if link.source != link.target]

    gone = proper(change.removed)
    learned = sum("reward_forward" in link.properties for link in gone)
    added = entry.nav.get("added_links", 0) + len(proper(change.added)) - (len(gone) - learned)
    counts = {"added_links": max(0, added), "removed_links": entry.nav.get("removed_links", 0) + learned}
    return replace(entry, nav=entry.nav | counts)


def _described(change: Change) -> str:
    counts: dict[str, tuple[Sized, Sized]] = {
        "added": (change.newcomers, change.added),
        "removed": (change.departed, change.removed),
        "changed": (change.attributes, change.altered),
    }
    parts = []
    for verb, (nodes, links) in counts.items():
        if things := [counted(len(some), noun) for some, noun in ((nodes, "node"), (links, "link")) if some]:
            parts.append(f"{verb} {' and '.join(things)}")
    return f"{'; '.join(parts) or 'nothing has changed'}.".capitalize()
