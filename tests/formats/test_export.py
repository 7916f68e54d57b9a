"""Export, and loading it again."""

import csv
import io
import json
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphnav.errors import ConflictError, InputError
from graphnav.formats.export.conversions import to_networkx, to_pandas
from graphnav.formats.export.csv_files import write_table
from graphnav.formats.export.graph_files import EXPORT_FORMATS, write_graph
from graphnav.formats.reading import graph_from_rows, read_graph

NAMES = [
    *["=1+1", "'=1", "'", "-5", "+A1", "@x", " a ", "a\nb", "a\r\nb\r", 'say "hi"', "a,b;c\td", "# no", "%x"],
    *["\\N", "007", "7", "7.0", "NA", "東京", "e\u0308", "ë", "<&>", "source", "\tx", "```", "lone one"],
]


def awkward(directed):
    count = len(NAMES)
    nodes = pd.DataFrame({"id": NAMES, "label": ["12"] * count, "attributes": [True, None] * (count // 2)})
    links = pd.DataFrame(
        {
            "weight": [0.1, np.inf, -np.inf, 2.0, None, -1e-9] * 4,
            "big": pd.array([2**62 + 1, None] * 12, dtype="Int64"),
            "source": NAMES[:24],
            "type": ["directed"] * 24,
            "=odd title ": ["true", None] * 12,
        }
    )
    sources, targets = [*range(23), 1], [*range(1, 24), 0]
    return graph_from_rows(NAMES, sources, targets, nodes, links, directed=directed)


def assert_round_trip(graph, path, edges):
    paths = write_graph(graph, path, replace=True)
    back = read_graph(path, nodes=paths[1] if paths[1:] else None)
    assert (sorted(back.names), edges(back), back.directed) == (
        sorted(graph.names),
        edges(graph),
        graph.directed,
    )
    expected_nodes = to_pandas(graph)[0]
    nodes = to_pandas(back)[0]
    pd.testing.assert_frame_equal(
        nodes.set_index("name"), expected_nodes.set_index("name"), check_like=True, check_exact=True
    )
    pd.testing.assert_frame_equal(
        back.edge_properties,
        graph.edge_properties.rename(columns={"rows": "attr_rows"}),
        check_like=True,
        check_exact=True,
    )


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("suffix", [*EXPORT_FORMATS, "CSV.GZ", "json.bz2", "gexf.xz", "tsv.zip"])
def test_export_then_load(tmp_path, edges, suffix, directed):
    assert_round_trip(awkward(directed), tmp_path / f"out.{suffix}", edges)


TEXTS = st.text("ab1.-='\" ,;\t\r\n#%\\N<&é\u0308{}\u2028\x85\ufeff", min_size=1, max_size=4)


@pytest.mark.parametrize("suffix", EXPORT_FORMATS)
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(names=st.lists(TEXTS, min_size=1, max_size=5, unique=True), value=st.none() | TEXTS, data=st.data())
def test_any_text_survives(tmp_path_factory, edges, suffix, names, value, data):
    ends = st.integers(0, len(names) - 1)
    pairs = np.array(data.draw(st.lists(st.tuples(ends, ends), max_size=6)), int).reshape(-1, 2)
    nodes, links = pd.DataFrame({"v": [value] * len(names)}), pd.DataFrame({"v": [value] * len(pairs)})
    graph = graph_from_rows(names, *pairs.T, nodes, links, directed=data.draw(st.booleans()))
    assert_round_trip(graph, tmp_path_factory.getbasetemp() / f"any.{suffix}", edges)


@pytest.fixture
def learned():
    graph = read_graph(nx.DiGraph([("a", "b"), ("b", "a"), ("c", "b")]))
    return replace(
        graph,
        node_properties=pd.DataFrame(
            {"flag": [1, 5, 2], "hotspot_rank": pd.array([None, 1, None], dtype="Int64")}
        ),
        edge_properties=graph.edge_properties.assign(reward_forward=[0.5, 2.0]),
    )


@pytest.mark.parametrize(
    ("suffix", "load"),
    [
        ("graphml", nx.read_graphml),
        ("gexf", nx.read_gexf),
        ("json", lambda path: nx.node_link_graph(json.loads(path.read_text()), edges="edges")),
    ],
)
def test_networkx_reads_an_export(tmp_path, learned, suffix, load):
    other = load(*write_graph(learned, tmp_path / f"out.{suffix}"))
    assert dict(other.nodes(data="hotspot_rank")) == {"a": None, "b": 1, "c": None}
    assert list(other.edges(data="reward_forward")) == [("a", "b", 0.5), ("c", "b", 2.0)]


def test_in_memory_exports(learned):
    other = to_networkx(learned)
    assert dict(other.nodes(data=True)) == {
        "a": {"flag": 1},
        "b": {"flag": 5, "hotspot_rank": 1},
        "c": {"flag": 2},
    }
    assert other.edges["b", "c"] == {"source": "c", "reward_forward": 2.0}
    nodes, links = to_pandas(learned)
    assert nodes[["name", "flag"]].to_numpy().tolist() == [["a", 1], ["b", 5], ["c", 2]]
    assert links[["source", "target"]].to_numpy().tolist() == [["a", "b"], ["c", "b"]]


def test_formulas_stay_text():
    stream = io.StringIO()
    write_table(pd.DataFrame({"=t": ["=A1", "-5", "-5+A1", "\t@x", None], "n": [-1, 2, 3, 4, [1]]}), stream)
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [
        ["'=t", "n"],
        ["'=A1", "-1"],
        ["-5", "2"],
        ["'-5+A1", "3"],
        ["'\t@x", "4"],
        ["", "[1]"],
    ]


def test_nothing_is_overwritten_unasked(tmp_path, learned):
    (tmp_path / "out.nodes.csv").write_text("mine")
    with pytest.raises(ConflictError, match=r"out\.nodes\.csv exists"):
        write_graph(learned, tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("suffix", ["graphml", "gexf", "csv"])
def test_a_failed_export_loses_nothing(tmp_path, suffix):
    (tmp_path / f"out.{suffix}").write_text("mine")
    with pytest.raises(InputError, match="cannot hold"):
        write_graph(read_graph(nx.Graph([("a", "b\0")])), tmp_path / f"out.{suffix}", replace=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "message"), [("out.doc", "tells no format"), ("absent/out.csv", "Cannot write")]
)
def test_bad_destinations(tmp_path, learned, name, message):
    with pytest.raises(InputError, match=message):
        write_graph(learned, tmp_path / name)
