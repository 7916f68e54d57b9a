"""Taking in edits that were made outside graphnav."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from graphnav.batches import spans
from graphnav.errors import ConflictError
from graphnav.graph import Graph
from graphnav.store.catalogue import Summary
from graphnav.store.lease import BATCH, Chunk
from graphnav.store.loading import describe, reward_chunks
from graphnav.store.snapshot import Snapshot
from graphnav.store.writing import Writer

KEPT_FACTS = ("source", "copy_")


def refresh(writer: Writer) -> Summary:
    """Number the nodes afresh, drop self-loops and repeated links, and void whatever was worked out before.

    It works in place, so whatever else people have attached to the nodes stays.

    Raises:
        ConflictError: The edits cannot be made into a network; the message says what to mend.
    """
    old = Snapshot(writer.lease.connection, writer.existing_entry())
    ids, names = _nodes(old)
    sources, targets, surplus = _links(old, ids)
    note = (
        f"Took in outside edits: {len(names) - old.nodes:+,} nodes and {len(sources) - old.edges:+,} edges, "
        f"after dropping {len(surplus):,} self-loops and repeated links."
    )
    graph = Graph(names, sources, targets, directed=old.entry["directed"], notes=(note,))
    kept = {key: value for key, value in old.entry.items() if key.startswith(KEPT_FACTS)}
    return writer.commit_chunks(_chunks(graph, ids, surplus), describe(graph) | kept, in_order=True)


def _nodes(old: Snapshot) -> tuple[list[str], list[str]]:
    rows = old.read("network/edited_nodes")
    if any(name is None for _, name in rows):
        raise ConflictError(
            f"A node of {old.name!r} has no `name`. Give it one in Neo4j, then refresh again."
        )
    if not rows:
        raise ConflictError(f"{old.name!r} has no nodes left. Drop it, or load it again with --replace.")
    [(commonest, count)] = Counter(name for _, name in rows).most_common(1)
    if count > 1:
        raise ConflictError(
            f"{count} nodes of {old.name!r} are called {commonest!r}. Rename one, then refresh again."
        )
    return [node for node, _ in rows], [name for _, name in rows]


def _links(old: Snapshot, ids: list[str]) -> tuple[Any, Any, list[str]]:
    positions = {node: position for position, node in enumerate(ids)}
    links: list[str] = []
    ends: list[int] = []
    richness: list[int] = []
    arriving = 0
    for span in spans(len(ids), BATCH // 4):
        [(page_links, page_ends, page_richness, page_arriving)] = old.read(
            "network/edited_links", ids=ids[span]
        )
        links += page_links
        ends += [positions.get(node, -1) for pair in page_ends for node in pair]
        richness += page_richness
        arriving += page_arriving
    pairs = np.array(ends, np.int32).reshape(-1, 2)
    if (pairs < 0).any() or arriving != len(links):
        raise ConflictError(
            f"A LINK joins {old.name!r} to a node outside it. Delete it or give it another type, then refresh again."
        )
    # Of repeated links, the one with the most properties stays.
    order = np.argsort(-np.array(richness, int), kind="stable")
    edges = pairs.min(axis=1).astype(np.int64) << 32 | pairs.max(axis=1)
    keep = np.zeros(len(links), bool)
    keep[order[np.unique(edges[order], return_index=True)[1]]] = True
    keep &= pairs[:, 0] != pairs[:, 1]
    return pairs[keep, 0], pairs[keep, 1], [links[link] for link in np.flatnonzero(~keep)]


def _chunks(graph: Graph, ids: list[str], surplus: list[str]) -> Iterator[Chunk]:
    # In order of their old indices, each node moves down to an index that is free by then.
    for span in spans(len(ids), BATCH // 4):
        components = graph.components[span].tolist()
        yield Chunk(
            "renumber",
            {"first": span.start, "ids": ids[span], "names": graph.names[span], "components": components},
        )
    for span in spans(len(surplus), BATCH):
        yield Chunk("delete_links", {"ids": surplus[span]})
    unset = np.full(len(graph.sources), None)
    yield from reward_chunks(graph, unset, unset)
