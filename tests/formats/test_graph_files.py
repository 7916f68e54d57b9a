"""The formats that are not tables, and what their parsers do with damaged files."""

import json
import pickle
import random
from datetime import date

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

from graphnav.errors import GraphnavError, InputError
from graphnav.formats.reading import read_graph
from graphnav.formats.tables.pairs import read_pairs, read_routes

# Each holds a path over the first three of four nodes, with weights 5 and 6.
SAMPLES = {
    "a.gml": 'Creator "x"\ngraph [\n# note\nnode [ id 1 at [ x 1 ] ] node [ id 2 ] node [ id 3 ] node [ id 4 ]\n'
    "edge [ source 1 target 2 weight 5 ]\nedge [ source 2 target 3 weight 6 ]\n]\n",
    "arcs.net": '*Network n\n*Vertices 4\n1 "x y" 0.1 0.2 ic Red\n*Arcs\n1 2 5 c Blue\n*Edges\n2 3 6\n',
    "matrix.net": "*vertices 4\n*matrix\n0 5 0 0\n0 0 6 0\n0 0 0 0\n0 0 0 0\n*Partition p\n*Vertices 4\n1\n",
    "a.mtx": "%MatrixMarket matrix coordinate integer general\n% note\n4 4 2\n1 2 5\n2 3 6\n",
    "dense.mtx": "%%MatrixMarket matrix array real skew-symmetric\n4 4\n5\n0\n0\n6\n0\n0\n",
    "a.graph": "% note\n4 2 011 1\n7 2 5\n7 1 5 3 6\n7 2 6\n7\n",
    "a.gr": "c note\np sp 4 2\na 1 2 5\nc more\na 2 3 6\n",
    "a.json": '{"nodes": [{"id": 1}, {"id": 2}, {"id": 3}, {"id": 4}],\n"links": ['
    '{"source": 1, "target": 2, "weight": 5}, {"source": 2, "target": 3, "weight": 6}]}',
    "positions.json": '{"nodes": [{"name": "1"}, {"name": "2"}, {"name": "3"}, {"name": "4"}],\n"links": ['
    '{"source": 0, "target": 1, "weight": 5}, {"source": 1, "target": 2, "weight": 6}]}',
    "a.graphml": '<?xml version="1.0"?>\n<!DOCTYPE graphml SYSTEM "absent.dtd">\n<graphml>'
    '<key id="w" for="edge" attr.name="weight"><default>5</default></key>\n<graph edgedefault="directed">'
    '<edge source="1" target="2"/><node id="1"><graph><node id="2"/></graph></node><node id="3"/>\n'
    '<node id="4"/><edge source="2" target="3" directed="false"><data key="w">6</data></edge>'
    "</graph></graphml>",
    "a.gexf": '<gexf xmlns="http://gexf.net/1.3"><graph><attributes class="node">\n'
    '<attribute id="0" title="n" type="integer"/></attributes><nodes><node id="1"><attvalues>'
    '<attvalue for="0" value="1"/></attvalues></node><node id="2"/><node id="3"/><node id="4"/></nodes>\n'
    '<edges><edge source="1" target="2" weight="5"/><edge source="2" target="3" weight="6"/></edges>'
    "</graph></gexf>",
}
TABLES = {
    "a.csv": 'Title\n\nSource,Target,Type,w\n"a\nb",c,Directed,1.5\n\\N,d,Undirected,\nc,\'=e,Directed,2\n',
    "a.txt": "# Nodes: 3 Edges: 2\n3 2\n1\t2 7\r\n2 3 8\n",
    "out.a": "% bip positive\n% 2 2 1\n1 1 3\n2 1 4\n",
    "matrix.csv": "name,a,b,c\na,0,1.5,\nb,1,0,2\nc,0,0,0\n",
    "admin.csv": ":START_ID(P),n:int[],:END_ID(Q),:TYPE,d:date\n1,1;2,2,T,2020-01-02\n2,,1,T,\n",
    "apoc.csv": '"_id","_labels","name","_start","_end","_type"\n"0",":P","A",,,\n"1",":P","B",,,\n,,,"0","1","T"\n',
    "a.jsonl": '{"type":"node","id":"0","labels":["P"],"properties":{"n":[1]}}\n'
    '{"type":"relationship","label":"T","start":{"id":"0"},"end":{"id":"1"}}\n',
    "a.sif": "a pp b c\nd\n",
    "a.adjlist": "# note\na: b c\nb c\n",
    "a.tntp": "<NUMBER OF LINKS> 2\n~ from to\n1 2 5 ;\n2 3 6 ;\n",
    "a.edgelist": "a b {'w': 1}\nb c {}\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format(read, edges, name):
    graph = read(SAMPLES[name], name.upper())
    assert graph.names == ["1", "2", "3", "4"]
    weights = zip(map(frozenset, edges(graph)), graph.edge_properties["weight"], strict=True)
    assert set(weights) == {(frozenset("12"), 5), (frozenset("23"), 6)}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_content_tells_the_format(read, name):
    format = "METIS" if name.endswith(".graph") else None
    assert len(read(SAMPLES[name], "download", format=format).names) == 4


@pytest.mark.parametrize("name", ["arcs.net", "a.graphml"])
def test_undirected_edges_of_a_mixed_file_are_two_links(read, edges, name):
    graph = read(SAMPLES[name], name)
    assert graph.directed
    assert edges(graph) == [("1", "2"), ("2", "3"), ("3", "2")]
    assert read(SAMPLES[name], name, directed=False).edge_properties["mutual"].notna().tolist() == [
        False,
        True,
    ]


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".net")])
def test_a_cut_off_file_is_refused(read, name):
    with pytest.raises(InputError, match=rf"{name}, line \d+: "):
        read(SAMPLES[name][:-7], name)


def test_a_repeated_gml_edge_is_merged(read):
    graph = read(
        "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] edge [ source 1 target 2 ] ]"
    )
    assert len(graph.sources) == 1
    assert any("Merged 1 repeated row" in note for note in graph.notes)


@pytest.mark.parametrize(
    ("second", "names", "kept"),
    [("b", ["é&", "b"], {"id": ["1", "2"]}), ("é&amp;", ["1", "2"], {"label": ["é&", "é&"]})],
)
def test_gml_labels_name_nodes_only_if_distinct(read, columns, second, names, kept):
    graph = read(f'graph [ node [ id 1 label "&#233;&" ] node [ id 2 label "{second}" ] ]')
    assert (graph.names, columns(graph.node_properties)) == (names, kept)


def test_pajek_vertices_need_no_lines(read):
    graph = read("*Vertices 5\n*Edges\n1 2")
    assert (len(graph.names), len(graph.sources)) == (5, 1)


def test_pajek_lists(read, edges):
    assert edges(read("*Vertices 3\n*Edgeslist\n1 2 3\n")) == [("1", "2"), ("1", "3")]


def test_yed_labels(read, columns):
    graph = read(
        '<graphml xmlns:y="y"><key id="d" for="node" yfiles.type="nodegraphics"/><graph><node id="n0">'
        '<data key="d"><y:ShapeNode><y:NodeLabel>Turin<y:LabelModel/></y:NodeLabel></y:ShapeNode></data>'
        "</node></graph></graphml>"
    )
    assert columns(graph.node_properties) == {"label": ["Turin"]}


@pytest.mark.parametrize(
    "document",
    [
        '{"directed": true, "elements": {"nodes": [{"data": {"id": "a", "x": 1}}, {"data": {"id": "b"}}],'
        '"edges": [{"data": {"source": "a", "target": "b"}}]}}',
        '{"options": {"type": "directed"}, "nodes": [{"key": "a", "attributes": {"x": 1}}, {"key": "b"}],'
        '"edges": [{"source": "a", "target": "b"}]}',
        '{"directed": true, "elements": [{"data": {"id": "a", "x": 1}}, {"data": {"source": "a", "target": "b"}},'
        '{"group": "nodes", "data": {"id": "b"}}]}',
    ],
    ids=["cytoscape", "graphology", "flat cytoscape"],
)
def test_other_json_layouts(read, edges, columns, document):
    graph = read(document)
    assert (edges(graph), graph.directed) == ([("a", "b")], True)
    assert columns(graph.node_properties) == {"x": [1, None]}


def test_a_nested_attribute_is_json(read, columns):
    graph = read('{"nodes": [{"id": "a", "about": {"tags": ["x"]}}], "links": []}')
    assert columns(graph.node_properties) == {"about": ['{"tags": ["x"]}']}


@pytest.mark.parametrize(
    "write", [nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek, nx.write_edgelist]
)
def test_files_that_networkx_writes(tmp_path, edges, write):
    source = nx.les_miserables_graph()
    write(source, tmp_path / "graph")
    graph = read_graph(tmp_path / "graph")
    weights = dict(zip(map(frozenset, edges(graph)), graph.edge_properties["weight"], strict=True))
    assert weights == {frozenset((a, b)): weight for a, b, weight in source.edges(data="weight")}


@pytest.mark.parametrize("form", [np.array, scipy.sparse.coo_array])
def test_a_rectangular_matrix_is_two_mode(tmp_path, edges, form):
    scipy.io.mmwrite(tmp_path / "a.mtx", form(np.array([[0, 2, 0], [0, 0, 3]])))
    assert edges(read_graph(tmp_path / "a.mtx")) == [("row:1", "column:2"), ("row:2", "column:3")]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.gml", "target 3", "target 9", "line 6: .*'9'"),
        ("a.gml", "id 4", "id 3", "line 4: two nodes"),
        ("arcs.net", "2 3 6", "2 9 6", "line 7: there is no node 9"),
        ("a.mtx", "2 3 6", "0 3 6", "line 5: .*not '0'"),
        ("a.mtx", "4 4 2", "4 4 1", "line 5: .*only 1 edge"),
        ("a.graph", "7 2 6", "7 4 6", "line 4: .*list it back"),
        ("a.gr", "a 2 3 6", "a 2 3", "line 5: .*lacks a value"),
        ("a.gexf", 'value="1"', 'value="one"', "line 2: 'one'"),
        ("a.json", '"target": 3', '"target": 9', "'9', which is not among"),
    ],
)
def test_refusals_name_the_line(read, name, old, new, message):
    with pytest.raises(InputError, match=message):
        read(SAMPLES[name].replace(old, new), name)


def test_gexf_keeps_its_times_and_earlier_values(read, columns):
    graph = read(
        '<gexf><graph mode="dynamic" timeformat="date"><attributes class="node" mode="dynamic">'
        '<attribute id="0" title="size" type="integer"/><attribute id="1" title="end" type="string"/></attributes>'
        '<nodes><node id="a" start="2020-01-02" end="2021-01-01"><attvalues><attvalue for="1" value="north"/>'
        '<attvalue for="0" value="1" end="2020-06-01"/><attvalue for="0" value="2" start="2020-06-01"/>'
        '</attvalues></node><node id="b"/></nodes><edges><edge source="a" target="b"><spells>'
        '<spell start="2020-02-01" end="2020-03-01"/><spell start="2020-05-01"/></spells></edge></edges>'
        "</graph></gexf>"
    )
    nodes, links = (
        {title: values[0] for title, values in columns(frame).items()}
        for frame in (graph.node_properties, graph.edge_properties)
    )
    history = [{"value": 1, "end": "2020-06-01"}, {"value": 2, "start": "2020-06-01"}]
    assert json.loads(nodes.pop("size_history")) == history
    assert nodes == {"size": 2, "end": "north", "start": date(2020, 1, 2), "attr_end": date(2021, 1, 1)}
    assert json.loads(links.pop("spells")) == [
        {"start": "2020-02-01", "end": "2020-03-01"},
        {"start": "2020-05-01"},
    ]
    assert links == {"start": date(2020, 2, 1)}


@pytest.mark.parametrize(("first", "marked"), [(1, {}), (3, {"zone": [True, True, False, False]})])
def test_tntp_marks_the_zones_that_routes_should_not_cross(read, columns, first, marked):
    graph = read(f"<FIRST THRU NODE> {first}\n<NUMBER OF LINKS> 3\n1 3 5 ;\n3 2 6 ;\n2 4 6 ;\n", "a.tntp")
    assert (graph.names, columns(graph.node_properties)) == (["1", "2", "3", "4"], marked)


def test_yed_arrowheads_overrule_the_default(read, edges):
    def drawing(*heads):
        edge = '<edge source="a" target="{}"><data key="d"><Line><Arrows source="{}" target="{}"/></Line></data></edge>'
        lines = "".join(edge.format(target, *ends) for target, ends in zip("bc", heads, strict=True))
        return read(f'<graphml><graph edgedefault="directed">{lines}</graph></graphml>')

    assert not drawing(("none", "none"), ("none", "none")).directed
    assert edges(drawing(("standard", "none"), ("none", "none"))) == [("b", "a"), ("a", "c"), ("c", "a")]


def test_osmnx_text_gets_its_types(tmp_path, columns):
    streets = nx.MultiDiGraph(crs="epsg:4326", created_with="OSMnx 2.0")
    streets.add_node(1, x="13.5", y="52.5")
    streets.add_edge(1, 2, osmid="[7, 8]", length="10.5", oneway="True", name="['High St', \"St Ann's\"]")
    streets.add_edge(1, 2, osmid="9", length="12", oneway="False", name="Low St")
    nx.write_graphml(streets, tmp_path / "a.graphml")
    graph = read_graph(tmp_path / "a.graphml")
    assert (graph.weight, graph.multigraph, graph.metadata["crs"]) == ("length", True, "epsg:4326")
    assert columns(graph.node_properties) == {"x": [13.5, None], "y": [52.5, None]}
    assert columns(graph.edge_properties) == {
        "osmid": [[7, 8], 9],
        "length": [10.5, 12.0],
        "oneway": [True, False],
        "name": [["High St", "St Ann's"], "Low St"],
    }


@pytest.mark.parametrize(
    ("name", "text", "names", "links"),
    [
        ("a.txt", "a 0 7 5\na 7 3 6\n", "0 3 7", "0-7 7-3"),
        ("a.gr", "c PACE\np tw 4 2\n1 2\n2 3\n", "1 2 3 4", "1-2 2-3"),
        (
            "a.txt",
            "<NUMBER OF LINKS> 2\n\n~ From node\tTo node ;\n\t5\t2\t9\t;\n\t2\t4\t8;\n",
            "2 4 5",
            "5-2 2-4",
        ),
        ("sizes.graph", "3 2 100\n9 2\n9 1 3\n9 2\n", "1 2 3", "1-2 2-3"),
        ("parallel.graph", "3 3 100\n2 2\n1 1 3\n2\n", "1 2 3", "1-2 2-3"),
        ("a.sif", "a pp b c\nd\n", "a b c d", "a-b a-c"),
        ("a.sif", "a 1\tbinds to\tb\n", "a_1 b", "a_1-b"),
        ("a.adjlist", "a b c\nb c\nd\n", "a b c d", "a-b a-c b-c"),
        ("a.adj", "a: b, c\nb: c, d\ne:\n", "a b c d e", "a-b a-c b-c b-d"),
        ("a.txt", "#script.py\n# GMT Mon\n# \n1 2 3\n2\n3\n", "1 2 3", "1-2 1-3"),
        ("a.txt", '{"source": "a", "target": "b"}\n{"source": "b", "target": "c"}\n', "a b c", "a-b b-c"),
    ],
)
def test_dialects(read, edges, name, text, names, links):
    graph = read(text, name)
    assert [name.replace(" ", "_") for name in graph.names] == names.split()
    assert ["-".join(ends).replace(" ", "_") for ends in edges(graph)] == links.split()


APOC_NODES = [
    {"type": "node", "id": str(at), "labels": ["P"], "properties": {"name": name, "age": at}}
    for at, name in enumerate(["Ann", "Bob", "Cy"])
]
APOC_LINK = {
    "type": "relationship",
    "label": "T",
    "properties": {"w": 2},
    "start": {"id": "1"},
    "end": {"id": "0"},
}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, [*APOC_NODES, APOC_LINK])),
        json.dumps([*APOC_NODES, APOC_LINK]),
        json.dumps({"nodes": APOC_NODES, "rels": [APOC_LINK]}),
        json.dumps({"nodes": dict(enumerate(APOC_NODES)), "rels": {0: APOC_LINK}}),
        '"_id","_labels","age","name","_start","_end","_type","w"\n'
        '"0",":P","0","Ann",,,,\n"1",":P","1","Bob",,,,\n"2",":P","2","Cy",,,,\n,,,,"1","0","T","2"\n',
    ],
)
def test_apoc_exports(read, edges, columns, text):
    graph = read(text)
    assert (graph.names, edges(graph)) == (["Ann", "Bob", "Cy"], [("Bob", "Ann")])
    assert columns(graph.node_properties) == {"id": ["0", "1", "2"], "labels": [["P"]] * 3, "age": [0, 1, 2]}
    assert columns(graph.edge_properties) == {"type": ["T"], "w": [2]}


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (
            '<?xml version="1.0"?>\n<graph label="n" xmlns="http://www.cs.rpi.edu/XGMML"><node id="1"/></graph>',
            "XGMML",
        ),
        ("// made by hand\ndigraph G\n{\n a -> b;\n}\n", "DOT"),
        ("dl n=3\ndata:\n", "DL"),
        ("a 1\nb {}\nb 0\n", "multiline adjacency list"),
        (":begin\nCREATE (:P);\n", "Cypher"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (pickle.dumps(nx.path_graph(2)), "pickle"),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.graphml"])
def test_other_formats_are_refused_by_name(read, content, what, name):
    with pytest.raises(InputError, match=f"this is .*{what}"):
        read(content, name)


def mutated(data, generator):
    pieces = [
        b"",
        b"\n",
        b"\r",
        b" ",
        b"\t",
        b"0",
        b"-1",
        b"9" * 30,
        b"1e999",
        b"null",
        b"\\N",
        b"\xff",
        "²".encode(),
        *(bytes([mark]) for mark in b"\"'[]{}<>,;#%*:&\0"),
    ]
    for _ in range(generator.randint(1, 3)):
        at, other = generator.randrange(len(data) + 1), generator.randrange(len(data) + 1)
        piece = generator.choice([*pieces, data[other : other + 12]])
        data = data[:at] + piece + data[at + generator.choice([0, 1, 1, 2, 8, 30, 999]) :]
    return data


@pytest.mark.parametrize("rounds", [40, pytest.param(3000, marks=pytest.mark.stress)])
@pytest.mark.parametrize("name", SAMPLES | TABLES)
def test_damage_gives_a_sound_graph_or_a_clear_error(save, name, rounds):
    generator, refused = random.Random(name), 0
    for _ in range(rounds):
        path = save(mutated((SAMPLES | TABLES)[name].encode(), generator), name)
        try:
            graph = read_graph(path)
            assert len(set(graph.names)) == len(graph.names)
            assert graph.edges <= len(graph.sources) == len(graph.edge_properties)
            if name in TABLES:
                read_routes(path), read_pairs(path), read_graph(path, nodes=path)
        except GraphnavError:
            refused += 1
    assert refused
