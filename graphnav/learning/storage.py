"""Writing what was learned to the nodes and links, and reading it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.graph import Counts, Graph, Indices
from graphnav.learning.checksum import mutual_checksum, require_its_arrows, reward_checksum
from graphnav.learning.learned import LearnedGraph, join_rows
from graphnav.learning.lookup import Lookup, read_hotspots
from graphnav.learning.walk_graph import WalkGraph, read_arrows
from graphnav.store.catalogue import Entry, LearningFacts
from graphnav.store.lease import Chunk
from graphnav.store.loading import reward_chunks
from graphnav.store.packing import pack
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

CHUNK_BYTES = 2_000_000
REWARDS = ("reward_forward", "reward_backward")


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
    forward, backward = link_rewards(learned)
    along, against = np.nan_to_num(np.array([forward, backward], float))
    entry = replace(
        writer.existing_entry(), learning=facts, nav=nav_facts(learned.graph, along, against, derived)
    )
    writer.commit_chunks(
        chain(node_chunks(entry, learned, derived), reward_chunks(entry, learned.graph, forward, backward)),
        entry,
    )


def nav_facts(
    graph: Graph, forward: np.ndarray, backward: np.ndarray, derived: list[Derived]
) -> dict[str, Any]:
    """What the strategies record, with the checksums of the links that they worked from."""
    facts = {key: value for part in derived for key, value in part.facts.items()}
    return facts | {
        "checksum": reward_checksum(graph, forward, backward),
        "mutual_checksum": mutual_checksum(graph),
    }


def link_rewards(learned: LearnedGraph) -> tuple[np.ndarray, np.ndarray]:
    """Each link's `reward_forward` and `reward_backward`: 0 where no walker may go, and None on a self-loop."""
    graph, arcs, rewards = learned.graph, learned.arcs, np.append(learned.rewards, 0).astype(object)
    forward = rewards[arcs.find(graph.sources, graph.targets)]
    backward = rewards[arcs.find(graph.targets + arcs.reverse, graph.sources)]
    loops = graph.sources == graph.targets
    forward[loops] = backward[loops] = None
    return forward, backward


def read_learned(snapshot: Snapshot) -> LearnedGraph:
    """What a learned network holds. A missing reward is 0, and of parallel links the best counts.

    Raises:
        NotLearnedError: It has not been learned.
        NetworkChangedError: Its hotspots were edited.
    """
    facts = snapshot.require_learned()
    graph = snapshot.keep(read_arrows, facts["directed"])
    walks = WalkGraph.of(graph, directed=facts["directed"])
    rewards = arc_rewards(graph, walks.arcs, *numbers(snapshot.link_columns(REWARDS)))
    return LearnedGraph(
        graph, walks, read_flags(snapshot), rewards, *read_lookup(snapshot), snapshot.entry.nav
    )


def read_flags(snapshot: Snapshot) -> Counts:
    return as_flags(snapshot.node_columns(["flag"])["flag"])


def as_flags(stored: pd.Series) -> Counts:
    """A flag that is missing, or was edited into something that is no count, is 0."""
    flags = numbers(stored.to_frame())[0]
    return np.where((flags > 0) & (flags < 2**62), flags, 0).astype(np.int64)


def read_lookup(snapshot: Snapshot) -> tuple[Indices, Lookup]:
    """The hotspots by rank, and their lookup."""
    require_its_arrows(snapshot)
    hotspots = snapshot.keep(read_hotspots)
    packed: dict[int, bytes] = dict(snapshot.read("navigation/lookup_rows", indices=hotspots))
    rows = [np.frombuffer(packed[node], "<i4").astype(np.int32) for node in hotspots]
    return np.array(hotspots, np.int32), join_rows(rows, directed=snapshot.require_learned()["directed"])


def arc_rewards(graph: Graph, arcs: Arcs, forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """The inverse of `link_rewards`."""
    links, tails, heads = arrows(graph)
    is_mirrored = np.arange(len(links)) >= len(graph.sources)
    along = np.where(is_mirrored, backward[links], forward[links])
    against = np.where(is_mirrored, forward[links], backward[links])
    rewards = np.full(len(arcs.neighbours) + 1, -np.inf)  # The last takes the links that have no arc.
    np.maximum.at(rewards, arcs.find(tails, heads), along)
    np.maximum.at(rewards, arcs.find(heads + arcs.reverse, tails), against)
    return rewards[:-1].clip(min=np.finfo(float).min)  # A climb would never take an arc of -inf.


def numbers(frame: pd.DataFrame) -> np.ndarray:
    """Each column as floats. As in the queries, text may spell a number, and any other value counts as 0."""

    def as_floats(column: pd.Series) -> np.ndarray:
        if column.dtype.kind not in "if":
            column = column.astype(object)
            column = pd.to_numeric(column.where(column.map(type).isin([int, float, str])), errors="coerce")
        return column.fillna(0).to_numpy(float)

    return np.array([as_floats(column) for _, column in frame.items()])


def node_chunks(entry: Entry, learned: LearnedGraph, derived: list[Derived]) -> Iterator[Chunk]:
    """Replace what the nodes hold of learning."""
    rows = np.split(learned.lookup.table, learned.lookup.rows[1:])
    least = -(-CHUNK_BYTES // entry.node_batch)  # This keeps a chunk within a batch of nodes.
    sizes = np.full(len(learned.flags), least) + sum(part.node_bytes for part in derived)
    sizes[learned.hotspots] += [row.nbytes for row in rows]
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CHUNK_BYTES)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(sizes)]):
        # A former hotspot may have lost its label in an edit, so every rank is cleared.
        columns = {"flag": learned.flags[start:stop].tolist(), "hotspot_rank": [None] * (stop - start)}
        columns["nav_strong"] = (
            learned.walks.components[start:stop].tolist() if learned.directed else [None] * (stop - start)
        )
        for part in derived:
            columns |= part.columns(slice(start, stop))
        hotspots = [
            {"index": node, "rank": rank + 1, "lookup": pack(rows[rank])}
            for rank, node in enumerate(learned.hotspots.tolist())
            if start <= node < stop
        ]
        yield Chunk("learning", {"first": start, "columns": columns, "hotspots": hotspots})
