"""Taking in edits that were made outside graphnav."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.graph import Graph
from graphnav.core.progress import log
from graphnav.errors import ConflictError, NetworkChangedError
from graphnav.store import changes
from graphnav.store.catalogue import Summary
from graphnav.store.lease import BATCH, Chunk
from graphnav.store.loading import check_node_names, describe, reward_chunks
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

UNNAMED = "unnamed-"


def refresh(writer: Writer) -> Summary:
    """Number the nodes afresh, and void whatever was worked out before.

    It works in place, so whatever else people have attached to the nodes stays. A network that nobody has edited
    is left alone.

    Raises:
        ConflictError: The edits cannot be made into a network; the message says what to mend.
    """
    old = Snapshot(writer.lease.connection, writer.existing_entry())
    strays = changes.strays(old.connection, old.name)
    if not strays and _is_unedited(old):
        log.info(
            f"No node or edge of {old.name!r} has changed. To replace edited rewards or hotspots, learn again."
        )
        return Summary.of(old.entry)
    rows = old.read("network/edited_nodes", strays=strays)
    ids, names = [row["id"] for row in rows], _names(old.name, [row["name"] for row in rows])
    moving = [row["id"] for position, row in enumerate(rows) if row["index"] != position]
    sources, targets = _links(old, ids)
    notes = [
        f"Took in outside edits: {len(names) - old.nodes:+,} nodes and {len(sources) - old.links:+,} links."
    ]
    if any(row["name"] is None for row in rows):
        notes.append(f"Nodes without a name are now called {UNNAMED}1 and so on.")
    graph = Graph(names, sources, targets, notes=tuple(notes))
    sizes = (
        "nodes",
        "edges",
        "links",
        "components",
        "largest_component",
        "mean_neighbour_degree",
        "fingerprint",
        "notes",
    )
    found = describe(graph)
    entry = replace(
        old.entry, learning=None, nav={}, power_radius=None, **{key: getattr(found, key) for key in sizes}
    )
    return writer.commit_chunks(_chunks(graph, ids, moving), entry, in_order=True)


def _is_unedited(snapshot: Snapshot) -> bool:
    try:
        snapshot.verify()
    except NetworkChangedError:
        return False
    return True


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


def _links(old: Snapshot, ids: list[str]) -> tuple[Any, Any]:
    positions = {node: position for position, node in enumerate(ids)}
    links: list[str] = []
    ends: list[int] = []
    property_counts: list[int] = []
    arriving = 0
    for span in spans(len(ids), BATCH // 4):
        [(page_links, page_ends, page_property_counts, page_arriving)] = old.read(
            "network/edited_links", ids=ids[span]
        )
        links += page_links
        ends += [positions.get(node, -1) for pair in page_ends for node in pair]
        property_counts += page_property_counts
        arriving += page_arriving
    pairs = np.array(ends, np.int32).reshape(-1, 2)
    if (pairs < 0).any() or arriving != len(links):
        raise ConflictError(
            f"A LINK joins {old.name!r} to a node outside it. Delete it or give it another type, then refresh again."
        )
    return pairs[:, 0], pairs[:, 1]


def _chunks(graph: Graph, ids: list[str], moving: list[str]) -> Iterator[Chunk]:
    for span in spans(len(moving), BATCH):
        yield Chunk("clear_indices", {"ids": moving[span]})
    for span in spans(len(ids), BATCH // 4):
        components = graph.components[span].tolist()
        yield Chunk(
            "renumber",
            {"first": span.start, "ids": ids[span], "names": graph.names[span], "components": components},
        )
    unset = np.full(len(graph.sources), None)
    yield from reward_chunks(graph, unset, unset)
