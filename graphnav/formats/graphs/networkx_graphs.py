"""NetworkX graphs as rows."""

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
    return graph_of_records(
        [Node(names[node], attributes) for node, attributes in graph.nodes(data=True)],
        [
            Edge(names[one], names[other], attributes, None)
            for one, other, attributes in graph.edges(data=True)
        ],
        graph.is_directed(),
        lambda cause, _: InputError(f"The NetworkX graph: {cause}"),
    )
