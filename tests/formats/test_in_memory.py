"""NetworkX graphs, DataFrames and rows copied from Neo4j."""

from datetime import date, datetime

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from neo4j.spatial import CartesianPoint
from neo4j.time import Date

from graphnav.errors import InputError
from graphnav.formats.reading import graph_from_rows, read_graph


def test_networkx_nodes_become_text(columns):
    source = nx.MultiDiGraph([(1, (0, 1)), ((0, 1), 1)])
    source.add_node("lone", tags=["x"], big=2**60 + 1, name="L")
    graph = read_graph(source)
    assert (graph.names, graph.directed) == (["1", "(0, 1)", "lone"], False)
    assert columns(graph.node_properties.iloc[1:]) == {
        "tags": [None, ["x"]],
        "big": [None, 2**60 + 1],
        "attr_name": [None, "L"],
    }
    assert columns(graph.edge_properties) == {"rows": [2], "mutual": [True]}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (nx.Graph([(1, "1")]), "1 and '1'"),
        (nx.Graph(), "no nodes and no edges"),
        (pd.DataFrame({"source": ["a", "b"], "target": ["b", None]}), "row 2"),
        (pd.DataFrame({"source": [], "target": []}), "no edges"),
        (pd.DataFrame({"source": [[1]], "target": [[2]]}), "cannot name"),
        (pd.DataFrame({"source": ["a\0b"], "target": ["a\0c"]}), "NUL"),
        (pd.DataFrame(), "two names"),
        ([(1, 2)], "Cannot load a list"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        read_graph(source)


def test_a_dataframe_keeps_its_types(edges, columns):
    frame = pd.DataFrame(
        {
            "zip": ["12", "7"],
            "Target": [2.0, 3.0],
            "Source": [1, 2],
            "n": np.array([1, 2], np.uint8),
            "w": [np.nan, 1],
            "kind": pd.Categorical(["a", None]),
            "day": pd.to_datetime(["2020-01-02", None]),
        },
        index=[7, 7],
    )
    graph = read_graph(frame)
    assert edges(graph) == [("1", "2"), ("2", "3")]
    assert columns(graph.edge_properties) == {
        "zip": ["12", "7"],
        "n": [1, 2],
        "w": [None, 1],
        "kind": ["a", None],
        "day": [datetime(2020, 1, 2), None],
    }


def test_a_marker_in_a_dataframe(edges):
    assert edges(read_graph(pd.DataFrame([[1, 2], [2, -1]]), missing="-1")) == [("1", "2")]


def test_values_from_neo4j(columns):
    point = CartesianPoint((1, 2))
    nodes = pd.DataFrame(
        {
            "born": [Date(2020, 1, 2), None],
            "at": [point, None],
            "days": [[Date(2020, 1, 2)], {"a": 1}],
            "mixed": [1, "x"],
        }
    )
    graph = graph_from_rows(["a", "b"], [], [], nodes, pd.DataFrame(), directed=True)
    assert columns(graph.node_properties) == {
        "born": [date(2020, 1, 2), None],
        "at": [str(point), None],
        "days": [[date(2020, 1, 2)], '{"a": 1}'],
        "mixed": [1, "x"],
    }


def test_the_limits_hold_for_any_input(monkeypatch):
    monkeypatch.setattr("graphnav.formats.building.MAX_EDGES", 2)
    with pytest.raises(InputError, match="past the limit"):
        read_graph(nx.path_graph(4))
