"""Writing what was learned to the nodes and links, and reading it back."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

import numpy as np

from graphnav.engines.cypher.packing import pack, pack_trees
from graphnav.engines.memory.climbing import climbs
from graphnav.graph import Counts, Graph, Indices
from graphnav.navigation.hotspots import join_rows
from graphnav.navigation.navigator import Guide
from graphnav.navigation.strategies import LONGEST_STORED_CLIMB
from graphnav.store import changes
from graphnav.store.lease import Chunk
from graphnav.store.loading import reward_chunks
from graphnav.store.reading import read_link_numbers
from graphnav.store.snapshot import Snapshot
from graphnav.store.writing import Writer

SAMPLED_CLIMBS = 16
CHUNK_BYTES = 2_000_000


def store(writer: Writer, graph: Graph, flags: Counts, guide: Guide, facts: dict[str, Any]) -> None:
    """Commit a learning run. `graph` is the stored network's outline."""
    entry = writer.existing_entry() | {f"learning_{key}": value for key, value in facts.items()}
    entry["nav_landmarks"] = guide.landmarks.tolist()
    entry["nav_greedy_components"] = np.unique(graph.components[guide.hotspots]).tolist()
    entry["nav_landmark_components"] = np.unique(graph.components[guide.landmarks]).tolist()
    starts = np.linspace(0, len(flags) - 1, SAMPLED_CLIMBS, dtype=np.int32)
    entry["nav_mean_climb"] = int(climbs(guide.terrain, starts, 2 * len(flags)).sizes.mean())
    link_chunks = reward_chunks(graph, *(guide.rewards[arcs] for arcs in _arcs(graph)))
    writer.commit_chunks(chain(_node_chunks(flags, guide), link_chunks), entry)


def read_guide(snapshot: Snapshot) -> Guide:
    """What a learned network holds, as arrays."""
    forward, backward = _arcs(snapshot.outline)
    rewards = np.empty(2 * snapshot.edges)
    rewards[forward], rewards[backward] = read_link_numbers(snapshot, ["reward_forward", "reward_backward"])
    rows = snapshot.read("navigation/lookup")
    if len(rows) != snapshot.entry["learning_hotspots"] or not (rewards >= 0).all():
        raise changes.changed(snapshot.name)
    hotspots = np.array([index for index, _ in rows], np.int32)
    lookup = join_rows([np.frombuffer(row, "<i4").astype(np.int32) for _, row in rows])
    return Guide(
        snapshot.adjacency, rewards, hotspots, lookup, np.array(snapshot.entry["nav_landmarks"], np.int32)
    )


def read_flags(snapshot: Snapshot) -> Counts:
    """Every node's flag, by index."""
    return np.concatenate([np.array(flags, np.int64) for (flags,) in snapshot.pages("navigation/flags")])


def _arcs(graph: Graph) -> tuple[Indices, Indices]:
    """Where each edge's arcs lie in the adjacency: along its arrow, and against it."""
    sources, targets = graph.sources.astype(np.int64), graph.targets.astype(np.int64)
    positions = np.empty(2 * len(sources), np.int32)
    positions[np.argsort(np.concatenate([sources << 32 | targets, targets << 32 | sources]))] = np.arange(
        len(positions)
    )
    return positions[: len(sources)], positions[len(sources) :]


def _node_chunks(flags: Counts, guide: Guide) -> Iterator[Chunk]:
    forest, (offsets, neighbours) = guide.forest, guide.adjacency
    rows = dict(
        zip(guide.hotspots.tolist(), np.split(guide.lookup.table, guide.lookup.rows[1:]), strict=True)
    )
    sizes = (
        4 * guide.adjacency.degrees.astype(np.int64)
        + forest.depths.strides[0]
        + forest.choices.strides[0]
        + 100
    )
    sizes[guide.hotspots] += [row.nbytes for row in rows.values()]
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CHUNK_BYTES)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(flags)]):
        span, bounds = slice(start, stop), offsets[start : stop + 1].tolist()
        hotspots = [node for node in rows if start <= node < stop]
        parameters = {
            "first": start,
            "flags": flags[span].tolist(),
            "routes": climbs(
                guide.terrain, np.arange(start, stop, dtype=np.int32), LONGEST_STORED_CLIMB
            ).split(),
            "trees": pack_trees(forest.depths[span], forest.choices[span], neighbours, bounds),
            "hotspots": [
                {"index": node, "rank": int(guide.terrain.ranks[node]) + 1, "lookup": pack(rows[node])}
                for node in hotspots
            ],
        }
        yield Chunk("flags", parameters)
