"""A Graph as a NetworkX graph, or as DataFrames."""

from typing import TYPE_CHECKING

import pandas as pd

from graphnav.core.graph import Graph
from graphnav.formats.graphs.records import edge_records, node_records
from graphnav.formats.values import frame_of, titled_columns

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(graph: Graph) -> "nx.Graph[str]":
    """An undirected NetworkX graph with every property that is set.

    NetworkX keeps no arrow, so each edge also gets `source`: the end that `reward_forward` leaves.
    """
    import networkx as nx

    result: nx.Graph[str] = nx.Graph()
    result.add_nodes_from(node_records(graph))
    oriented = graph.directed or "reward_forward" in graph.edge_properties
    result.add_edges_from(
        (source, target, {"source": source} | values if oriented else values)
        for source, target, values in edge_records(graph)
    )
    return result


def to_pandas(graph: Graph) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodes, which start with `name`, and the edges, which start with `source` and `target`."""
    names = pd.Series(graph.names, dtype="str")
    ends = [("source", names.take(graph.sources)), ("target", names.take(graph.targets))]
    return (
        frame_of([("name", names), *titled_columns(graph.node_properties)], len(names)),
        frame_of([*ends, *titled_columns(graph.edge_properties)], len(graph.sources)),
    )
