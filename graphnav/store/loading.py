"""Creating a Graph's nodes and edges in Neo4j."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from graphnav.batches import prefetched, side_by_side, spans
from graphnav.errors import InputError, ServerError
from graphnav.graph import Counts, Graph
from graphnav.progress import progress
from graphnav.store.catalogue import Entry
from graphnav.store.changes import fingerprint
from graphnav.store.connection import Connection, Run
from graphnav.store.lease import BATCH, Chunk, Lease
from graphnav.store.planning import Batch, plan

LONGEST_NODE_NAME = 1_500  # Neo4j's index keys end at about 8 kB, and a character may take 4 bytes.
MOST_GROUPS = 8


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

    with (
        progress("Storing", len(graph.names) + len(graph.sources), "items") as advance,
        prefetched(plan(graph, _budget(lease.connection, graph))) as rounds,
    ):
        _ = graph.components, graph.name_array  # Found and cached while the first round is being planned.
        for queues in rounds:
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


def _budget(connection: Connection, graph: Graph) -> int:
    """Larger batches look up each node less often, but would run a small heap out of memory."""
    with suppress(ServerError):  # Not every user may see the settings.
        if len(graph.sources) > BATCH and connection.write("writing/roomy")[0]["roomy"]:
            return BATCH * 3 // 2
    return BATCH


def _parameters(graph: Graph, ids: np.ndarray, batch: Batch) -> dict[str, Any]:
    nodes, edges = batch
    positions, touched = pd.factorize(np.concatenate([nodes, graph.sources[edges], graph.targets[edges]]))
    sources, targets = positions[len(nodes) :].reshape(2, len(edges))
    return {
        "indices": nodes.tolist(),
        "names": graph.name_array[nodes].tolist(),
        "components": graph.components[nodes].tolist(),
        "node_columns": {str(key): _values(column, nodes) for key, column in graph.node_properties.items()},
        "ids": ids[touched[len(nodes) :]].tolist(),
        "link_groups": list(_link_groups(graph.edge_properties, edges, sources * len(touched) + targets)),
    }


def _link_groups(properties: pd.DataFrame, edges: Counts, ends: Counts) -> Iterator[dict[str, Any]]:
    """Every value that is sent takes time, so links that agree in a flag or a small count send it once."""
    own, shared = {str(key): column for key, column in properties.items()}, {}
    groups, count = np.zeros(len(edges), np.int64), 1
    for key in [key for key, column in own.items() if column.dtype.kind in "bi"]:
        codes, distinct = own[key].array[edges].factorize(use_na_sentinel=False)
        if count * len(distinct) <= MOST_GROUPS:
            groups, count = groups * len(distinct) + codes, count * len(distinct)
            shared[key] = own.pop(key)
    for group in np.flatnonzero(np.bincount(groups)):
        inside = groups == group
        members = edges[inside]
        first = {key: _values(column, members[:1])[0] for key, column in shared.items()}
        yield {
            "ends": ends[inside].tolist(),
            "shared": {key: value for key, value in first.items() if value is not None},
            "columns": {key: _values(column, members) for key, column in own.items()},
        }


def _values(column: pd.Series, rows: Counts) -> list[Any]:
    return column.iloc[rows].to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload, no-any-return]
