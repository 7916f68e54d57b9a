"""Edge lists, CSV and node tables."""

import bz2
import gzip
import io
import lzma
import zipfile

import pandas as pd
import pytest

from graphnav.errors import InputError
from graphnav.formats.origins import default_name
from graphnav.formats.reading import read_graph

CLEAN = "source,target,weight\nAnn,Bob,1.5\nBob,Cy Young,2\nZoë,Ann,3\n"
SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr and quotes": CLEAN.replace("\n", "\r ").replace("Bob", '"Bob"'),
    "byte-order mark": "\ufeff" + CLEAN,
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace("Cy Young", '"Cy Young"').replace(",", "  "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "padding": CLEAN.replace(",", " , "),
    "capitals": CLEAN.replace("source,target", "SOURCE,Target"),
    "other titles": CLEAN.replace("source,target", "person,buddy"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n  \n,,\n"),
    "empty last column": CLEAN.replace("\n", ",\n"),
    "title": "Who knows whom\n\n" + CLEAN,
    "details": "Exported,2024-01-01\nBy,admin\n" + CLEAN,
    "group row": "People,,Numbers\n" + CLEAN,
    "excel hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "comments": "# it's \"big\n" + CLEAN.replace("Zoë", "# more, below\nZoë"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "reversed columns": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split("\n")),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_table_reads_the_same_however_it_was_saved(read, edges, columns, text):
    graph = read(text, "input.csv")
    assert edges(graph) == [("Ann", "Bob"), ("Bob", "Cy Young"), ("Zoë", "Ann")]
    assert graph.names == ["Ann", "Bob", "Cy Young", "Zoë"]
    assert columns(graph.edge_properties) == {"weight": [1.5, 2, 3]}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 2\n2 1000", "1 2 1000"),
        ("007 7", "007 7"),
        ("2 1\n3 1\n", "2 1 3"),
        ("NA null\nnan NA\n", "NA null nan"),
        ("1, 2\n2, 3\n", "1 2 3"),
        ("1\t2\n2 3\n  3   4 \n", "1 2 3 4"),
        ("1 2\n#2 3\n%note\n2 4\n", "1 2 4"),
        ("%C3%81 b\nb c\n", "%C3%81 b c"),
        ("#cats #dogs\n#dogs #mice\n", "#cats #dogs #mice"),
        ("source,target\n#cats,ann\n", "#cats ann"),
        ("#FromNodeId\tToNodeId\n1\t2\n", "1 2"),
        ("My roads,,\n,,\n1,2,5\n2,3,6\n", "1 2 3"),
        ("a list of roads\n1 2\n2 3\n", "1 2 3"),
        ("u v\n1 2\n", "1 2"),
        ("id,node1,node2\n0,a,b\n", "a b"),
        ("node1,node2,start,end\na,b,1,2\n", "a b"),
        ("who,whom,lat1,lat2\na,b,1,2\n", "a b"),
        ("A1,A2\nB1,B2\n", "A1 A2 B1 B2"),
        ("a,b\nc,d\nd,e\n", "a b c d e"),
        ("a a\nb c\n", "a b c"),
        ("1 2\n2 3 0.5\n", "1 2 3"),
        ("1,2 \n2,3 \n", "1 2 3"),
        ("2 3\n1 2\n1 3\n", "2 3 1"),
        ("s 1\ns 2\n1 t\n2 3\n3 t\n", "s 1 2 t 3"),
        ("Character1,Character2\nAnn,Bob\n", "Ann Bob"),
        ("node1,node2\nnode3,node4\n", "node1 node2 node3 node4"),
        ("student,course,grade\nAnn,101,1\n", "Ann 101"),
        ("Genes,,\n#node1,node2,score\n-,-,(%)\nTP53,EGFR,5\n", "TP53 EGFR"),
        ("(0, 0) (0, 1) {}\n", "(0,_0) (0,_1)"),
    ],
)
def test_names(read, text, names):
    assert [name.replace(" ", "_") for name in read(text).names] == names.split()


def test_a_third_column_is_kept(read, edges, columns):
    graph = read("1 2 1\n1 3 1")
    assert edges(graph) == [("1", "2"), ("1", "3")]
    assert columns(graph.edge_properties) == {"column_3": [1, 1]}
    assert any("hops, not weights" in note for note in graph.notes)


def test_networkx_default_edge_list(read, columns):
    graph = read("a b {'weight': np.float64(2.5), 'tags': ['x', 'y']}\nb c {}\n")
    assert columns(graph.edge_properties) == {"weight": [2.5, None], "tags": [["x", "y"], None]}


@pytest.mark.parametrize("first", ["4 3", "3 4 4", "4 4 3", "4"])
def test_a_count_line_is_not_an_edge(read, edges, first):
    graph = read(f"{first}\n0 1\n1 2\n2 3\n")
    assert edges(graph) == [("0", "1"), ("1", "2"), ("2", "3")]
    assert graph.edge_properties.columns.empty
    assert any("only counts" in note for note in graph.notes)


def test_no_header_keeps_a_line_that_looks_like_counts(read):
    assert len(read("4 3\n0 1\n1 2\n2 3\n", header=False).sources) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("source,target\na,b\nc,", r"input.txt, line 3: .*two names"),
        ('source,target\n"a\nb",c\n\n# note\nd,\n', "line 6"),
        ("source,target\na,b\nc,d,e\n", "line 3: there are more than 2"),
        ("source,target\na,b\nc,d,e,f\n", "line 3: there are more than 2"),
        ('source,target\na,b\n"c,d\n', "line 3: a quote"),
        ("source,target,weight\na,b,1\nc,d", "line 3: .*cut off"),
        ("source,target\n", "no edges"),
        ("target,weight\na,1\n", "which two columns"),
        ("person,firm,start,end\na,b,1,2\n", "which two columns"),
        ("0,1,1,0,1\n1,0,0,1,1\n1,0,0,1,0\n0,1,1,0,0\n", "which two columns.*--format matrix"),
        ("who,ball,tea,fair\nAnn,1,0,1\nBob,0,1,1\nCy,1,1,0\n", "which two columns.*--format matrix"),
        ("1 2 3\n2 3\n3 4 1\n4 2\n", "line 2: .*adjlist"),
        ("ann,bob,cy\nbob,cy,di\ncy,di,ann\ndi,eve,bob\n", "adjlist"),
        ("1 -> 2\n2 -> 3\n", "which two columns"),
        ("0 1 5\n1 0 5\n1 2 0\n", "a matrix or three edges"),
        ("[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", "not links"),
        ("key:ID,name\n1,Ann\n", "file of nodes"),
        ("source,target\nal,bo\n#1 Fan,al\n", "line 3: is '#1 Fan' a name"),
        ("x 1 2 5\nx 2 3 6\nx 3 1 7\n", "which two columns"),
        ("a,b\n#b,c\nc,a\n", "line 2: is '#b' a name"),
        ('ann,"Untitled\nbob,cy\ncy,Single 7"\n', "line 1: a quote opens"),
        ("source,target\nid,id\n1,2\n2,3\n", "line 2: .*units"),
        ("2B,410,AER,2965,KZN,2990\n2B,410,ASF,2966,KZN,2990\n", "3 'AER'.*--source and --target"),
        ("hunter,prey\nfox,hare\nowl,hare\n", "line 1: .*a header or an edge"),
        ("Rome Paris\nNew York Rome\n", "line 2: .*number of cells"),
        ("a,b\n1,2.0\n2,3.0\n", "line 2: are '2.0' and '2' one node"),
        ("source,target\n1,2\n2,3\nTotal,5\n", "line 4: .*total"),
        ("# Nodes: 3 Edges: 3\n1 2\n2 3\n", "line 3: .*2 of the 3 edges"),
        ("% sym unweighted\n% 3 3 3\n1 2\n", "1 of the 3 edges"),
        ("50 90\n" + "".join(f"0 {n}\n" for n in range(1, 30)), "line 30: .*cut off"),
        ("Our club\n\nAnn Bob\nBob Eve\n", "line 1: .*a header or an edge"),
        ("source,target\na,b\nsource,target\nb,c\n", "line 3: the header stands here again"),
        ('a,b\n"1,001",7\n7,1001\n', "line 2: are '1,001' and '1001' one node"),
        ("Ann knows Bob\nCy likes Di\n", "which two columns"),
        ("date,a,b\n2020-01-01,x,y\n", "which two columns"),
        ("c,b,a,\n0,2,0,a\n3,0,2,b\n0,3,0,c\n", "which two columns.*look like a matrix"),
        (",a,b,c\na,0,1,x\nb,1,0,0\nc,0,0,0\n", "line 2: 'x' is not clearly a number"),
        (",,\n,,\n", "empty rows"),
        ("a\nb\n", "only one column"),
        ("# nothing\n", "only comments"),
        (" \n", "empty"),
        ("é b\n".encode() + b"\xe9 c\n", "line 2: .*UTF-8.*--encoding"),
        ("<!DOCTYPE html>\n<p>Not found</p>", "web page"),
    ],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "question", "answer", "expected"),
    [
        ("3 2\n1 2\n1 3\n", "a line of counts.*--header", {"header": True}, "1>2 1>3"),
        ("3 2\n1 2\n1 3\n", "a line of counts.*--no-header", {"header": False}, "3>2 1>2 1>3"),
        ("1 2\nNA 3\n3 4\nNA 1\n", "line 2: .*'NA'.*--missing", {"missing": "NA"}, "1>2 3>4"),
        ("1 2\nhub 3\n3 1\n", "line 2: .*'hub'.*--no-header", {"header": False}, "1>2 hub>3 3>1"),
        ("a,b\n#old rows, removed\nb,c\n", "line 2: .*--comments", {"comments": True}, "a>b b>c"),
        ("a,b,x\nc,d,y\n", "--source and --target", {"source_column": 1, "target_column": 2}, "a>b c>d"),
        ("k,a\n1,2\n2,1\n3,1\n", "--two-mode", {"two_mode": True}, "k:1>a:2 k:2>a:1 k:3>a:1"),
    ],
)
def test_a_question_names_the_option_that_answers_it(read, edges, text, question, answer, expected):
    with pytest.raises(InputError, match=question):
        read(text)
    assert set(map(">".join, edges(read(text, **answer)))) == set(expected.split())


@pytest.mark.parametrize(
    ("cells", "values"),
    [("2.001 15", ["2.001", "15"]), ("2,001 15", ["2,001", "15"]), ("2.001 1.5", [2.001, 1.5])],
)
def test_between_semicolons_what_may_mark_thousands_stays_text(read, columns, cells, values):
    graph = read("source;target;n\na;b;{}\nb;c;{}\n".format(*cells.split()))
    assert columns(graph.edge_properties) == {"n": values}
    assert any("'n' is kept as text" in note for note in graph.notes) == isinstance(values[0], str)


def test_a_wrong_format_gets_no_advice_on_columns(read):
    with pytest.raises(InputError, match="this is dimacs, not edgelist"):
        read("a 0 5 3\na 1 5 4\n", format="edgelist")


def test_a_file_name_that_is_not_unicode_gives_a_name_that_is():
    assert default_name("caf\udce9.csv") == r"caf\xe9"


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent"):
        read_graph(tmp_path / "absent.csv")


@pytest.mark.parametrize("ends", [("C", "a"), (3, 1), ("3", "1")])
def test_columns_by_name_or_number(read, edges, columns, ends):
    graph = read(
        "x,-,y\ny,4,-\nz,5,x\n",
        columns=["a", "b", "c"],
        missing="-",
        source_column=ends[0],
        target_column=ends[1],
    )
    assert edges(graph) == [("y", "x"), ("x", "z")]
    assert columns(graph.edge_properties) == {"b": [None, 5]}


def test_wrong_columns_are_refused(read):
    with pytest.raises(InputError, match=r"no column 'x'.*1 'source'"):
        read(CLEAN, source_column="x", target_column=2)
    with pytest.raises(InputError, match="3 columns, but 2"):
        read(CLEAN, columns=["a", "b"])


def test_the_sql_null_is_never_a_node(read):
    graph = read("1,2\n\\N,3\n2,\\N\n")
    assert graph.names == ["1", "2"]
    assert "Skipped 2 rows in which a name is missing." in graph.notes


def test_types(read, columns):
    graph = read(
        "from,to,n,x,ok,zip,land,huge,tel\na,b,1,1,TRUE,007,NA,99999999999999999999,+4930\nb,c,,2.5,false,1,,1,1\n"
    )
    assert list(map(str, graph.edge_properties.dtypes)) == ["Int64", "Float64", "boolean", *["string"] * 4]
    assert columns(graph.edge_properties[["n", "zip", "land"]]) == {
        "n": [1, None],
        "zip": ["007", "1"],
        "land": ["NA", None],
    }


def test_clashing_attributes_get_names_of_their_own(read, columns):
    graph = read("source,target,reward,attr_reward,mutual,,w,w\na,b,1,2,true,4,5,6\n")
    assert columns(graph.edge_properties) == {
        "attr_reward_2": [1],
        "attr_reward": [2],
        "attr_mutual": [True],
        "column_6": [4],
        "w": [5],
        "attr_w": [6],
    }


@pytest.mark.parametrize("last", ["07 7", "7 +7", "7 -0", "7 7_0", "7 " + "9" * 19, "7 8"])
def test_a_late_odd_name_among_integers_stays_text(read, edges, last):
    graph = read("".join(f"{n} {n + 1}\n" for n in range(100, 500)) + last)
    assert edges(graph)[-1] == tuple(last.split())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("last", "first_value", "last_value"),
    [("8", 700, 8), ("-8", 700, -8), ("0.5", 700.0, 0.5), ("08", "700", "08")],
)
def test_the_last_row_has_its_say_in_the_type_of_a_column_of_integers(
    read, columns, line_end, last, first_value, last_value
):
    graph = read("".join(f"{n} {n + 1} {7 * n}{line_end}" for n in range(100, 500)) + f"1 2 {last}{line_end}")
    values = columns(graph.edge_properties)["column_3"]
    assert repr([values[0], values[-1]]) == repr([first_value, last_value])


def test_every_row_having_a_number_more_than_the_header_is_refused(read):
    with pytest.raises(InputError, match="line 2: there are more than 2 cells"):
        read("source,target\n1,2,3\n", header=True)


def test_a_full_width_digit_among_numbered_nodes_gets_a_note(read):
    graph = read("1 2\n2 3\n3 １\n")
    assert graph.names == ["1", "2", "3", "１"]
    assert any(note.startswith("'1' and '１' differ only in") for note in graph.notes)


def test_two_mode_konect(read, edges):
    assert edges(read("% bip unweighted\n1 1\n2 1\n")) == [("left:1", "right:1"), ("left:2", "right:1")]


def zipped(data, names=("edges.csv", "README.txt")):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
def test_archives_whole_and_cut_off(read, monkeypatch, pack):
    packed = pack(CLEAN.encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(packed)))
    assert read(packed).names == read_graph("-").names == read(CLEAN).names
    with pytest.raises(InputError, match=r"input\.txt: .*cut off"):
        read(packed[:-12])


def test_a_zip_of_two_files_is_refused(read):
    with pytest.raises(InputError, match="holds 2 files"):
        read(zipped(b"a b", ["one", "two"]))


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("id,city,flag\nBob,Rome,1\nEve,Oslo,2\nAnn,,3\nBob,Rome,1\n", {}),
        ("City list\n\ncity;who;flag\nRome;Bob;1\nOslo;Eve;2\n;Ann;3\n", {"node_key": "WHO"}),
        ("Bob,Rome,1\n\\N,Oslo,2\n\\N,Bern,2\nAnn,\\N,3\n", {"node_columns": ["id", "city", "flag"]}),
        (pd.DataFrame({"city": ["Rome", None], "flag": [1, 3]}, index=["Bob", "Ann"]), {}),
    ],
)
def test_a_node_table_only_adds_properties(read, save, columns, table, options):
    graph = read(CLEAN, nodes=save(table, "nodes.csv") if isinstance(table, str) else table, **options)
    assert columns(graph.node_properties) == {
        "city": [None, "Rome", None, None],
        "attr_flag": [3, 1, None, None],
    }
    assert any("matched 2 of 4 nodes" in note for note in graph.notes)


@pytest.mark.parametrize(
    ("table", "message"), [("id,age\nBob,1\nBob,2\n", "line 3: .*'Bob'"), ("id,age\nEve,1\n", "--node-key")]
)
def test_an_unusable_node_table_is_refused(read, save, table, message):
    with pytest.raises(InputError, match=message):
        read(CLEAN, nodes=save(table, "nodes.csv"))


def test_names_that_look_alike_stay_apart_and_are_pointed_out(tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\nAnn,Bo\nANN,Cy\nBo,Cy.\n")
    graph = read_graph(tmp_path / "edges.csv")
    assert graph.names == ["Ann", "Bo", "ANN", "Cy", "Cy."]
    assert any("'Ann' and 'ANN'" in note and "2 such pairs" in note for note in graph.notes)
