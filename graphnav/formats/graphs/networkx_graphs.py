"""NetworkX graphs as a RawGraph."""

from dataclasses import replace
from typing import Any

import networkx as nx

from graphnav.errors import InputError
from graphnav.formats.graphs.records import Edge, Node, graph_of_records
from graphnav.formats.raw_graph import RawGraph


def read_networkx(graph: Any) -> RawGraph:
    """Take any kind of NetworkX graph, with its nodes' names as text."""
    if not isinstance(graph, nx.Graph):
        raise InputError(
            f"Cannot load a {type(graph).__name__}. Give a path, a NetworkX graph or a DataFrame."
        )
    owners: dict[str, object] = {}
    for node in graph:
        if (other := owners.setdefault(str(node), node)) is not node:
            raise InputError(f"The nodes {other!r} and {node!r} have the same name as text. Rename one.")
    names = dict(zip(graph, owners, strict=True))
    if isinstance(graph, nx.MultiGraph):
        edges = [(a, b, {"key": key} | values) for a, b, key, values in graph.edges(keys=True, data=True)]
    else:
        edges = list(graph.edges(data=True))
    raw = graph_of_records(
        [Node(names[node], attributes) for node, attributes in graph.nodes(data=True)],
        [Edge(names[source], names[target], attributes, None) for source, target, attributes in edges],
        graph.is_directed(),
        lambda cause, _: InputError(f"The NetworkX graph: {cause}"),
        metadata=graph.graph,
        multigraph=graph.is_multigraph(),
    )
    return replace(raw, unordered=not graph.is_directed())
