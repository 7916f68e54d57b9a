"""Writing what was learned to the nodes and links, and reading it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from graphnav.core.graph import Counts, Graph, Indices
from graphnav.learning.learned import LearnedGraph, join_rows
from graphnav.store import changes
from graphnav.store.catalogue import LearningFacts
from graphnav.store.graph_reading import link_numbers
from graphnav.store.lease import Chunk
from graphnav.store.loading import reward_chunks
from graphnav.store.packing import pack
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

CHUNK_BYTES = 2_000_000


class Derived(NamedTuple):
    """What a strategy works out from learning, to be stored in the same write."""

    facts: dict[str, Any]
    """For the section `nav` of the catalogue entry."""
    columns: Callable[[slice], dict[str, list[Any]]]
    """Gives node properties for a range of indices."""
    node_bytes: Counts | int
    """About how large those are for each node."""


def store_learned(
    writer: Writer, learned: LearnedGraph, facts: LearningFacts, derived: list[Derived]
) -> None:
    """Commit a learning run on the stored network's topology."""
    nav = {key: value for part in derived for key, value in part.facts.items()}
    link_chunks = reward_chunks(learned.graph, *(learned.rewards[arcs] for arcs in _arcs(learned.graph)))
    entry = replace(writer.existing_entry(), learning=facts, nav=nav)
    writer.commit_chunks(chain(_node_chunks(learned, derived), link_chunks), entry)


def read_learned(snapshot: Snapshot) -> LearnedGraph:
    """What a learned network holds.

    Raises:
        NotLearnedError: It has not been learned.
    """
    count, graph = snapshot.require_learned()["hotspots"], snapshot.topology
    forward, backward = _arcs(graph)
    rewards = np.empty(2 * snapshot.edges)
    pages = snapshot.pages("network/link_numbers", keys=["reward_forward", "reward_backward"])
    rewards[forward], rewards[backward] = link_numbers(pages)
    rows = snapshot.read("navigation/lookup")
    if len(rows) != count or not (rewards >= 0).all():
        raise changes.changed(snapshot.name)
    flags = np.concatenate([np.array(page, np.int64) for (page,) in snapshot.pages("navigation/flags")])
    hotspots = np.array([index for index, _ in rows], np.int32)
    lookup = join_rows([np.frombuffer(row, "<i4").astype(np.int32) for _, row in rows])
    return LearnedGraph(graph, flags, rewards, hotspots, lookup)


def _arcs(graph: Graph) -> tuple[Indices, Indices]:
    """Where each edge's arcs lie in the adjacency: along its arrow, and against it."""
    sources, targets = graph.sources.astype(np.int64), graph.targets.astype(np.int64)
    positions = np.empty(2 * len(sources), np.int32)
    positions[np.argsort(np.concatenate([sources << 32 | targets, targets << 32 | sources]))] = np.arange(
        len(positions)
    )
    return positions[: len(sources)], positions[len(sources) :]


def _node_chunks(learned: LearnedGraph, derived: list[Derived]) -> Iterator[Chunk]:
    rows = np.split(learned.lookup.table, learned.lookup.rows[1:])
    sizes = np.full(len(learned.flags), 20) + sum(part.node_bytes for part in derived)
    sizes[learned.hotspots] += [row.nbytes for row in rows]
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CHUNK_BYTES)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(sizes)]):
        columns = {"flag": learned.flags[start:stop].tolist()}
        for part in derived:
            columns |= part.columns(slice(start, stop))
        hotspots = [
            {"index": node, "rank": rank + 1, "lookup": pack(rows[rank])}
            for rank, node in enumerate(learned.hotspots.tolist())
            if start <= node < stop
        ]
        yield Chunk("learning", {"first": start, "columns": columns, "hotspots": hotspots})
