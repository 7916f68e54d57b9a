"""Export, and loading it again."""

import csv
import io
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta, timezone

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from graphnav.errors import ConflictError, InputError
from graphnav.formats.export.conversions import to_networkx, to_pandas
from graphnav.formats.export.csv_files import write_paths, write_table
from graphnav.formats.export.graph_files import EXPORT_FORMATS, write_graph
from graphnav.formats.graphs.records import edge_records, node_records
from graphnav.formats.reading import graph_from_rows, read_graph
from graphnav.formats.values import as_text

READ_BACK = [format for format in EXPORT_FORMATS if format != "geojson"]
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


def content(graph):
    """Everything that a round trip must keep, with each value's type."""

    def spelled(values):
        return sorted(
            (key, [type(item) for item in (value if type(value) is list else [value])], as_text(value))
            for key, value in values.items()
        )

    links = [(source, target, spelled(values)) for source, target, values in edge_records(graph)]
    return [(name, spelled(values)) for name, values in node_records(graph)], links


def assert_round_trip(graph, path):
    paths = write_graph(graph, path, replace=True)
    is_csv = "sv" in path.name.lower()
    # CSV has no place to say that a network whose rows all have mirror images is directed all the same.
    options = (
        {"directed": True}
        if is_csv and graph.directed and not nx.is_directed(to_networkx(unsaid(graph)))
        else {}
    )
    back = read_graph(path, nodes=paths[1] if paths[1:] else None, **options)
    assert (content(back), back.directed, back.weight) == (content(graph), graph.directed, graph.weight)
    assert is_csv or back.metadata == graph.metadata


def unsaid(graph):
    """The graph as its rows alone are read, under a header that says directed."""
    return read_graph(to_networkx(graph)) if len(graph.sources) else replace(graph, directed=False)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("suffix", [*READ_BACK, "CSV.GZ", "json.bz2", "gexf.xz", "tsv.zip"])
def test_export_then_load(tmp_path, suffix, directed):
    assert_round_trip(awkward(directed), tmp_path / f"out.{suffix}")


QUICK = settings(derandomize=True, max_examples=25, deadline=None, database=None, phases=[Phase.generate])
TEXTS = st.text("ab1.-='\" ,;\t\r\n#%\\N<&é\u0308{}\u2028\x85\ufeff", min_size=1, max_size=4)


@pytest.mark.parametrize("suffix", READ_BACK)
@QUICK
@given(names=st.lists(TEXTS, min_size=1, max_size=5, unique=True), value=st.none() | TEXTS, data=st.data())
def test_any_text_survives(tmp_path_factory, suffix, names, value, data):
    ends = st.integers(0, len(names) - 1)
    pairs = np.array(data.draw(st.lists(st.tuples(ends, ends), max_size=6)), int).reshape(-1, 2)
    nodes, links = pd.DataFrame({"v": [value] * len(names)}), pd.DataFrame({"v": [value] * len(pairs)})
    graph = graph_from_rows(names, *pairs.T, nodes, links, directed=data.draw(st.booleans()))
    assert_round_trip(graph, tmp_path_factory.getbasetemp() / f"any.{suffix}")


KINDS = [
    [0, 1, -7],
    [0.0, 2.5, 1e22],
    ["x", "12", "2020-01-02", "[1, 2]", '"x"', "true"],
    [date(2020, 1, 2), date(1, 12, 31)],
    [datetime(2020, 1, 2), datetime(2020, 1, 2, 3, 4, 5, 600)],
    [datetime(2020, 1, 2, tzinfo=UTC), datetime(2020, 1, 3, tzinfo=timezone(timedelta(hours=2)))],
    [time(0), time(1, 2, 3, tzinfo=UTC)],
    [timedelta(0), timedelta(days=-1, seconds=10, microseconds=500)],
    [[1, 2], [], [3]],
    [["a, b", "2020-01-02"], [""]],
    [[date(2020, 1, 2)], [0.5, np.inf], [True]],
]


@st.composite
def multigraphs(draw):
    """Few nodes and few values, so that loops, parallel links, repeats and mirror images are common."""
    graph = nx.MultiDiGraph(crs="local")
    values = st.sampled_from(
        [value for kind in draw(st.lists(st.sampled_from(KINDS), min_size=1, max_size=2)) for value in kind]
    )
    attributes = st.fixed_dictionaries({}, optional={"v": values})
    graph.add_nodes_from((name, draw(attributes)) for name in "abcd")
    for source, target in draw(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1, max_size=9)):
        graph.add_edge(source, target, cost=draw(st.sampled_from([0, 0, 3])), **draw(attributes))
    return graph


@pytest.mark.parametrize("suffix", READ_BACK)
@QUICK
@given(source=multigraphs(), directed=st.booleans())
def test_any_multigraph_survives(tmp_path_factory, suffix, source, directed):
    graph = read_graph(source, directed=directed, weight="cost")
    assert_round_trip(graph, tmp_path_factory.getbasetemp() / f"multi.{suffix}")


@QUICK
@given(source=multigraphs(), directed=st.booleans())
def test_dataframes_and_networkx_give_back_what_came_in(source, directed):
    graph = read_graph(source, directed=directed, weight="cost")
    nodes, links = to_pandas(graph)
    back = read_graph(links, nodes=nodes)
    assert (content(back), back.directed, back.weight) == (content(graph), directed, "cost")

    other = to_networkx(read_graph(source, directed=True))
    assert (type(other), other.graph, dict(other.nodes)) == (
        nx.MultiDiGraph,
        source.graph,
        dict(source.nodes),
    )
    assert set(other.edges) == set(source.edges)
    for a, b, values in source.edges(data=True):
        assert list(other[a][b].values()).count(values) == list(source[a][b].values()).count(values)


def test_keys_and_reserved_names_come_back_whatever_the_order_of_links():
    source = nx.MultiDiGraph([("a", "b", "day", {"w": 1}), ("b", "c", 0, {"w": 2}), ("b", "c", 1, {"w": 3})])
    source.nodes["a"].update(name="Ann", pos=[0.5, 1.0])
    graph = read_graph(source)
    turned = {
        "sources": graph.sources[::-1],
        "targets": graph.targets[::-1],
        "edge_properties": graph.edge_properties[::-1],
    }
    assert nx.utils.graphs_equal(to_networkx(replace(graph, **turned)), source)


def test_repeated_rows_come_out_again_but_not_those_of_format_1(read, edges):
    graph = read("a b\na b\nb c\nc b\n", directed=False)
    links = to_pandas(graph)[1]
    assert links.astype(object).fillna("").to_numpy().tolist() == [["a", "b", "", ""]] * 2 + [
        ["b", "c", 2, True]
    ]
    assert Counter(to_networkx(graph).edges()) == {("a", "b"): 2, ("b", "c"): 1}
    old = to_networkx(replace(graph, simplified=True))
    assert (type(old), old.edges["a", "b"]) == (nx.Graph, {"rows": 2})


def test_an_attribute_called_source_keeps_apart_from_the_ends(tmp_path):
    graph = read_graph(nx.Graph([("a", "b", {"source": "survey"})]))
    graph = replace(graph, edge_properties=graph.edge_properties.assign(reward_forward=1.0))
    assert list(to_pandas(graph)[1]) == ["source", "target", "attr_source", "reward_forward"]
    assert to_networkx(graph).edges["a", "b"] == {
        "source": "survey",
        "reward_source": "a",
        "reward_forward": 1.0,
    }


@pytest.mark.filterwarnings("ignore:Could not add vertex ids")
def test_a_csv_keeps_its_cost_through_a_spreadsheet_and_refuses_a_spoilt_one(read):
    text = "Source,Target,KM,Graphnav_Weight\na,b,1.5,km\nb,c,2,\n"
    graph = read(text, "edited.csv")
    assert (graph.weight, list(graph.edge_properties)) == ("KM", ["KM"])
    with pytest.raises(InputError, match="'b' → 'c' has KM = '#VALUE!'"):
        read(text.replace("2,", "#VALUE!,"), "edited.csv")


def test_igraph_and_gephi_find_the_names(read, tmp_path):
    graph = read('graph [ node [ id 7 label "Ann" ] node [ id 8 label "Bob" ] edge [ source 7 target 8 ] ]')
    [graphml] = write_graph(graph, tmp_path / "out.graphml")
    assert igraph.Graph.Read_GraphML(str(graphml)).vs["name"] == ["Ann", "Bob"]
    links, nodes = map(pd.read_csv, write_graph(graph, tmp_path / "out.csv"))
    assert nodes["id"].tolist() == [*links["source"], *links["target"]] == ["Ann", "Bob"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_no_draft_even_if_the_process_ends_at_once(tmp_path):
    script = """
import os, pathlib, signal, time
from graphnav.cli.interrupts import exit_on_interrupt
from graphnav.formats.export.atomic import write_all
signal.signal(signal.SIGINT, signal.default_int_handler)
exit_on_interrupt()
write_all({pathlib.Path(os.environ["OUT"]): lambda _: (signal.raise_signal(signal.SIGINT), time.sleep(30))}, False)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"OUT": str(tmp_path / "out.csv")}, check=False
    )
    assert (done.returncode, list(tmp_path.iterdir())) == (130, [])


@pytest.fixture
def learned():
    graph = read_graph(nx.DiGraph([("a", "b"), ("c", "b")]))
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


@pytest.mark.parametrize(("suffix", "load"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_networkx_reads_every_parallel_link(read, tmp_path, suffix, load):
    graph = read("source,target,key,w\na,b,1,1\na,b,1,2\na,b,,3\na,b,,3\n")
    other = load(*write_graph(graph, tmp_path / f"out.{suffix}"))
    assert sorted(w for _, _, w in other.edges(data="w")) == [1, 2, 3, 3]


def test_in_memory_exports(learned):
    other = to_networkx(replace(learned, directed=False))
    assert dict(other.nodes(data=True)) == {
        "a": {"flag": 1},
        "b": {"flag": 5, "hotspot_rank": 1},
        "c": {"flag": 2},
    }
    assert other.edges["b", "c"] == {"source": "c", "reward_forward": 2.0}
    assert list(to_networkx(learned).edges(data="reward_forward")) == [("a", "b", 0.5), ("c", "b", 2.0)]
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


def test_paths_as_csv():
    table = pd.DataFrame(
        {
            "source": ["=a", "b"],
            "cost": [0.1 + 0.2, None],
            "path": [["=a", 'say "hi"'], None],
            "against": [[1], None],
            "error": [None, "No path, sorry"],
        }
    )
    write_paths([table, table], stream := io.StringIO())
    rows = [
        ["'=a", repr(0.1 + 0.2), json.dumps(table["path"][0], separators=",:"), "[1]", ""],
        ["b", "", "", "", "No path, sorry"],
    ]
    assert list(csv.reader(io.StringIO(stream.getvalue()))) == [list(table), *rows, *rows]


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
