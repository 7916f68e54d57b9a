"""Carrying flags, rewards and hotspots over to changed links, and mending what is derived from them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.parallel import in_parallel
from graphnav.learning.checksum import follows_mutual, mutual_checksum
from graphnav.learning.learned import LearnedGraph, build_lookup, lookup_row
from graphnav.learning.storage import REWARDS, arc_rewards, nav_facts, node_chunks, numbers, read_lookup
from graphnav.learning.walk_graph import WalkGraph
from graphnav.navigation.strategies import covered_components, derive_all
from graphnav.store.catalogue import Entry
from graphnav.store.lease import Chunk
from graphnav.store.packing import pack
from graphnav.store.snapshot import Snapshot
from graphnav.updating.broken_rows import broken_rows
from graphnav.updating.change import Link
from graphnav.updating.chunks import column_chunks, row_chunks


def link_keys(entry: Entry, *, rewards: bool) -> list[str]:
    """The link columns that a graph needs here: with `rewards` for `rebuilt`, and without for `repaired`."""
    return [*(["mutual"] if follows_mutual(entry) else []), *(REWARDS if rewards and entry.learning else [])]


def rebuilt(entry: Entry, graph: Graph, flags: Counts, hotspots: Indices) -> tuple[Entry, Iterator[Chunk]]:
    """Derive the lookup, the climbs and the trees again. If no hotspot is left, the most flagged nodes take over."""
    assert entry.learning
    directed = entry.learning["directed"]
    walks = WalkGraph.of(graph, directed=directed)
    forward, backward = numbers(graph.edge_properties[list(REWARDS)])
    rewards = arc_rewards(graph, walks.arcs, forward, backward)
    if len(hotspots):
        lookup = build_lookup(walks, hotspots)
        learned = LearnedGraph(graph, walks, flags, rewards, hotspots[: len(lookup.rows)], lookup)
    else:
        learned = LearnedGraph.of(graph, flags, rewards, entry.learning["hotspots"], directed=directed)
    derived = derive_all(learned)
    entry = replace(
        entry,
        learning=entry.learning | {"hotspots": len(learned.hotspots)},
        nav=entry.nav | nav_facts(graph, forward, backward, derived),
    )
    return entry, node_chunks(entry, learned, derived)


def repaired(
    snapshot: Snapshot, entry: Entry, old: Graph, new: Graph, removed: list[Link]
) -> tuple[Entry, Iterator[Chunk]]:
    """Write only what keeps every route valid, and mark the climbs and the trees stale. No node may have left."""
    directed, nodes = snapshot.require_learned()["directed"], len(old.names)
    walks = WalkGraph.of(new, directed=directed)
    before = WalkGraph.of(old, directed=True).components if directed else old.components
    hotspots, lookup = read_lookup(snapshot)
    # Hotspots that have just come into one component have no path yet, so then every hop is checked.
    suspects = np.full(len(new.names), (before[hotspots] != walks.components[hotspots]).any())
    suspects[[node for link in removed for node in link.pair]] = True
    ranks = broken_rows(lookup, hotspots, walks, suspects) if suspects.any() else []
    mended = list(in_parallel(partial(lookup_row, walks, hotspots), ranks))
    rows = ((int(hotspots[rank]), {"nav_lookup": pack(row)}) for rank, row in zip(ranks, mended, strict=True))
    flags = np.zeros(len(new.names), np.int64)
    # The strategies have recorded their roots, so this needs neither the stored flags nor the rewards.
    learned = LearnedGraph(new, walks, flags, np.empty(0), hotspots, lookup, entry.nav)
    nav = {key: value for key, value in entry.nav.items() if key != "checksum"} | covered_components(learned)
    nav["mutual_checksum"] = mutual_checksum(new)
    return replace(entry, nav=nav), chain(
        column_chunks(entry, "flag", flags[:nodes], flags),
        column_chunks(entry, "nav_strong", before, walks.components) if directed else (),
        row_chunks("set_nodes", rows, entry.node_batch),
    )
