"""Creating a Graph's nodes and edges in Neo4j."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.batches import side_by_side, spans
from graphnav.core.graph import Counts, Graph
from graphnav.core.progress import progress
from graphnav.core.reserved import NUMBERS
from graphnav.errors import InputError
from graphnav.store.catalogue import Entry
from graphnav.store.changes import fingerprint
from graphnav.store.lease import Chunk, Lease
from graphnav.store.partitioning import Batch, partition
from graphnav.store.sizing import BATCH, row_sizes, size_histogram
from graphnav.store.values import for_driver

LONGEST_NODE_NAME = 1_500  # Neo4j's index keys end at about 8 kB, and a character may take 4 bytes.


def describe(graph: Graph) -> Entry:
    """The catalogue's facts about a graph, without its `size_facts`."""
    sizes, degrees = np.bincount(graph.components), graph.degrees
    return Entry(
        nodes=len(graph.names),
        edges=graph.edges,
        links=len(graph.sources),
        components=len(sizes),
        largest_component=int(sizes.max(initial=0)),
        mean_neighbour_degree=int(degrees @ degrees) // max(1, int(degrees.sum())),
        directed=graph.directed,
        weight=graph.weight,
        multigraph=graph.multigraph,
        metadata=json.dumps(graph.metadata, ensure_ascii=False, default=str),
        simplified=graph.simplified,
        notes=list(graph.notes),
        fingerprint=fingerprint(graph.sources, graph.targets),
    )


def size_facts(graph: Graph) -> dict[str, Any]:
    """The catalogue's size histograms. The graph must have all its properties."""
    attributes = graph.node_properties.drop(columns=list(NUMBERS), errors="ignore")
    return {
        "node_sizes": size_histogram(row_sizes(attributes, len(graph.names))),
        "link_sizes": size_histogram(row_sizes(graph.edge_properties, len(graph.sources))),
    }


def check_node_names(names: list[str]) -> None:
    """Refuse a name that Neo4j could not index."""
    if len(longest := max(names, key=len)) > LONGEST_NODE_NAME:
        raise InputError(f"The node name {longest[:40]!r}… is over {LONGEST_NODE_NAME:,} characters long.")


def create_graph(lease: Lease, network: str, graph: Graph) -> None:
    """Create the graph on two sessions, which keep to different nodes."""
    check_node_names(graph.names)
    ids = np.empty(len(graph.names), object)

    def create(batch: Batch) -> int:
        [(ids[batch.nodes],)] = lease.run("writing/create", network=network, **_parameters(graph, ids, batch))
        return len(batch.nodes) + len(batch.links)

    with progress("Storing", len(graph.names) + len(graph.sources), "items") as advance:
        for queues in partition(graph, BATCH):
            for done in side_by_side(create, queues):
                advance(done)


def reward_chunks(entry: Entry, graph: Graph, forward: np.ndarray, backward: np.ndarray) -> Iterator[Chunk]:
    """Set each stored link's rewards. A link is found by its place in the order of sources, then targets.

    Parallel links share a place, so they must have equal rewards.
    """
    places = graph.sources.astype(np.int64) << 32 | graph.targets
    order = np.argsort(places)
    places = places[order]
    for span in spans(len(places), entry.link_batch):
        links, (first, last) = order[span], places[span][[0, -1]].tolist()
        run = {"first": first, "last": last, "skip": span.start - int(places.searchsorted(first))}
        yield Chunk(
            "rewards", run | {"forward": forward[links].tolist(), "backward": backward[links].tolist()}
        )


def _parameters(graph: Graph, ids: np.ndarray, batch: Batch) -> dict[str, Any]:
    nodes, links = batch
    positions, touched = pd.factorize(np.concatenate([nodes, graph.sources[links], graph.targets[links]]))
    sources, targets = positions[len(nodes) :].reshape(2, len(links))
    return {
        "indices": nodes.tolist(),
        "names": graph.name_array[nodes].tolist(),
        "components": graph.components[nodes].tolist(),
        "node_columns": {str(key): _values(column, nodes) for key, column in graph.node_properties.items()},
        "ids": ids[touched[len(nodes) :]].tolist(),
        "ends": (sources * len(touched) + targets).tolist(),
        "link_columns": {str(key): _values(column, links) for key, column in graph.edge_properties.items()},
    }


def _values(column: pd.Series, rows: Counts) -> list[Any]:
    values: list[Any] = column.iloc[rows].to_numpy(dtype=object, na_value=None).tolist()  # type: ignore[call-overload]
    return list(map(for_driver, values)) if column.dtype == object else values
