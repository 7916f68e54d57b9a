"""Creating a Graph's nodes and edges in Neo4j."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from graphnav.batches import spans
from graphnav.errors import InputError
from graphnav.graph import Graph
from graphnav.progress import progress
from graphnav.store.catalogue import Entry
from graphnav.store.changes import fingerprint
from graphnav.store.lease import BATCH, Chunk, Lease

LONGEST_NODE_NAME = 1_500  # Neo4j's index keys end at about 8 kB, and a character may take 4 bytes.


def describe(graph: Graph) -> Entry:
    """The catalogue's facts about a graph."""
    sizes = np.bincount(graph.components)
    return {
        "nodes": len(graph.names),
        "edges": len(graph.sources),
        "components": len(sizes),
        "largest_component": int(sizes.max(initial=0)),
        "directed": graph.directed,
        "notes": list(graph.notes),
        "fingerprint": fingerprint(graph.sources, graph.targets),
    }


def check_node_names(names: list[str]) -> None:
    """Refuse a name that Neo4j could not index."""
    if len(longest := max(names, key=len)) > LONGEST_NODE_NAME:
        raise InputError(f"The node name {longest[:40]!r}… is over {LONGEST_NODE_NAME:,} characters long.")


def create_graph(lease: Lease, network: str, graph: Graph) -> None:
    """Create the nodes, keep their ids, and create the edges from columns of those ids."""
    check_node_names(graph.names)
    with progress("Storing", len(graph.names) + len(graph.sources), "items") as advance:
        ids = np.empty(len(graph.names), object)
        node_spans = list(spans(len(ids), _batch_size(graph.node_properties)))
        created = lease.run_batches(
            "writing/create_nodes", (_nodes(graph, network, span) for span in node_spans)
        )
        for span, [(batch_ids,)] in zip(node_spans, created, strict=True):
            ids[span] = batch_ids
            advance(len(batch_ids))

        order = np.lexsort((graph.targets, graph.sources))
        batches = (
            _links(graph, ids, order[span]) for span in spans(len(order), _batch_size(graph.edge_properties))
        )
        for [(count,)] in lease.run_batches("writing/create_links", batches):
            advance(count)


def reward_chunks(graph: Graph, forward: np.ndarray, backward: np.ndarray) -> Iterator[Chunk]:
    """Set each stored edge's rewards. A link is found by its place in the order of sources, then targets."""
    places = graph.sources.astype(np.int64) << 32 | graph.targets
    order = np.argsort(places)
    for edges in (order[span] for span in spans(len(order), BATCH)):
        bounds = {"first": int(places[edges[0]]), "last": int(places[edges[-1]])}
        yield Chunk(
            "rewards", bounds | {"forward": forward[edges].tolist(), "backward": backward[edges].tolist()}
        )


def _batch_size(properties: pd.DataFrame) -> int:
    return max(1, BATCH * 2 // max(2, len(properties.columns)))


def _nodes(graph: Graph, network: str, span: slice) -> dict[str, Any]:
    return {
        "network": network,
        "first": span.start,
        "names": graph.names[span],
        "components": graph.components[span].tolist(),
        "columns": _columns(graph.node_properties, span),
    }


def _links(graph: Graph, ids: np.ndarray, edges: np.ndarray) -> dict[str, Any]:
    nodes, ends = np.unique([graph.sources[edges], graph.targets[edges]], return_inverse=True)
    return {
        "ids": ids[nodes].tolist(),
        "sources": ends[0].tolist(),
        "targets": ends[1].tolist(),
        "columns": _columns(graph.edge_properties, edges),
    }


def _columns(properties: pd.DataFrame, rows: slice | np.ndarray) -> dict[str, list[Any]]:
    return {
        str(key): column.iloc[rows].to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
        for key, column in properties.items()
    }
