"""Writing what was learned to the nodes and links, and reading it back."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.graph import Counts, Graph
from graphnav.learning.learned import LearnedGraph, join_rows
from graphnav.learning.lookup import read_hotspots
from graphnav.learning.walk_graph import WalkGraph, read_arrows
from graphnav.store.catalogue import LearningFacts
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
    entry = replace(writer.existing_entry(), learning=facts, nav=nav)
    writer.commit_chunks(
        chain(node_chunks(learned, derived), reward_chunks(learned.graph, *link_rewards(learned))), entry
    )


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
    forward, backward = _numbers(snapshot.link_columns(["reward_forward", "reward_backward"]))
    [flags] = _numbers(snapshot.node_columns(["flag"])).astype(np.int64)
    hotspots = snapshot.keep(read_hotspots)
    rows: dict[int, bytes] = dict(snapshot.read("navigation/lookup_rows", indices=hotspots))
    lookup = join_rows(
        [np.frombuffer(rows[node], "<i4").astype(np.int32) for node in hotspots], directed=walks.directed
    )
    rewards = arc_rewards(graph, walks.arcs, forward, backward)
    return LearnedGraph(graph, walks, flags, rewards, np.array(hotspots, np.int32), lookup)


def arc_rewards(graph: Graph, arcs: Arcs, forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
    """The inverse of `link_rewards`."""
    links, tails, heads = arrows(graph)
    is_mirrored = np.arange(len(links)) >= len(graph.sources)
    along = np.where(is_mirrored, backward[links], forward[links])
    against = np.where(is_mirrored, forward[links], backward[links])
    rewards = np.full(len(arcs.neighbours) + 1, -np.inf)  # The last takes the links that have no arc.
    np.maximum.at(rewards, arcs.find(tails, heads), along)
    np.maximum.at(rewards, arcs.find(heads + arcs.reverse, tails), against)
    return rewards[:-1]


def _numbers(frame: pd.DataFrame) -> np.ndarray:
    return np.array(
        [pd.to_numeric(column, errors="coerce").fillna(0).to_numpy(float) for _, column in frame.items()]
    )


def node_chunks(learned: LearnedGraph, derived: list[Derived]) -> Iterator[Chunk]:
    """Replace what the nodes hold of learning."""
    rows = np.split(learned.lookup.table, learned.lookup.rows[1:])
    sizes = np.full(len(learned.flags), 20) + sum(part.node_bytes for part in derived)
    sizes[learned.hotspots] += [row.nbytes for row in rows]
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // CHUNK_BYTES)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), len(sizes)]):
        columns = {"flag": learned.flags[start:stop].tolist()}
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
