"""Creating a Graph's nodes and edges in Neo4j."""

from collections.abc import Iterator
from contextlib import nullcontext
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from graphnav.batches import in_threads, side_by_side, spans
from graphnav.errors import InputError
from graphnav.graph import Graph
from graphnav.progress import progress
from graphnav.store.catalogue import Entry
from graphnav.store.changes import fingerprint
from graphnav.store.connection import Run
from graphnav.store.lease import BATCH, Chunk, Lease
from graphnav.store.planning import ROUNDS, Batch, plan

LONGEST_NODE_NAME = 1_500  # Neo4j's index keys end at about 8 kB, and a character may take 4 bytes.


def describe(graph: Graph) -> Entry:
    """The catalogue's facts about a graph."""
    sizes, degrees = np.bincount(graph.components), graph.degrees
    return {
        "nodes": len(graph.names),
        "edges": len(graph.sources),
        "components": len(sizes),
        "largest_component": int(sizes.max(initial=0)),
        "mean_neighbour_degree": int(degrees @ degrees) // max(1, int(degrees.sum())),
        "directed": graph.directed,
        "notes": list(graph.notes),
        "fingerprint": fingerprint(graph.sources, graph.targets),
    }


def check_node_names(names: list[str]) -> None:
    """Refuse a name that Neo4j could not index."""
    if len(longest := max(names, key=len)) > LONGEST_NODE_NAME:
        raise InputError(f"The node name {longest[:40]!r}… is over {LONGEST_NODE_NAME:,} characters long.")


def create_graph(lease: Lease, network: str, graph: Graph) -> None:
    """Create the graph on two sessions, which keep to different nodes."""
    check_node_names(graph.names)
    ids, turn = np.empty(len(graph.names), object), Lock()

    def create(batch: Batch) -> int:
        parameters = _parameters(graph, ids, batch)

        def work(run: Run) -> None:
            # Links are quick to create and slow to commit. Taking turns keeps each session's records together.
            with turn if len(batch.edges) > 3 * len(batch.nodes) else nullcontext():
                [(ids[batch.nodes],)] = run("writing/create", network=network, **parameters)

        lease.transaction(work)
        return len(batch.nodes) + len(batch.edges)

    with progress("Storing", len(graph.names) + len(graph.sources), "items") as advance:
        # Later rounds are planned while the first is stored.
        for queues in in_threads(next, [plan(graph, BATCH)] * ROUNDS, 1):
            for done in side_by_side(create, queues):
                advance(done)


def reward_chunks(graph: Graph, forward: np.ndarray, backward: np.ndarray) -> Iterator[Chunk]:
    """Set each stored edge's rewards. A link is found by its place in the order of sources, then targets."""
    places = graph.sources.astype(np.int64) << 32 | graph.targets
    order = np.argsort(places)
    for edges in (order[span] for span in spans(len(order), BATCH)):
        bounds = {"first": int(places[edges[0]]), "last": int(places[edges[-1]])}
        yield Chunk(
            "rewards", bounds | {"forward": forward[edges].tolist(), "backward": backward[edges].tolist()}
        )


def _parameters(graph: Graph, ids: np.ndarray, batch: Batch) -> dict[str, Any]:
    nodes, edges = batch
    positions, touched = pd.factorize(np.concatenate([nodes, graph.sources[edges], graph.targets[edges]]))
    sources, targets = positions[len(nodes) :].reshape(2, len(edges))
    return {
        "indices": nodes.tolist(),
        "names": graph.name_array[nodes].tolist(),
        "components": graph.components[nodes].tolist(),
        "node_columns": _columns(graph.node_properties, nodes),
        "ids": ids[touched[len(nodes) :]].tolist(),
        "sources": sources.tolist(),
        "targets": targets.tolist(),
        "link_columns": _columns(graph.edge_properties, edges),
    }


def _columns(properties: pd.DataFrame, rows: np.ndarray) -> dict[str, list[Any]]:
    return {
        str(key): column.iloc[rows].to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
        for key, column in properties.items()
    }
