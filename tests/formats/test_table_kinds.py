"""Tables that are not plain edge lists in UTF-8."""

import io
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from graphnav.errors import InputError
from graphnav.formats.reading import read_graph


@pytest.mark.parametrize(("encoding", "named"), [("cp1252", "Windows-1252"), ("utf-16", "UTF-16")])
@pytest.mark.parametrize("names", [["Zoë", "André"], ["Éloïse", "Œuvre – “x”"], ["Åsa", "Ærø"], ["é", "b"]])
def test_encodings_that_excel_saves(read, encoding, named, names):
    graph = read(f"source\ttarget\n{names[0]}\t{names[1]}\n".encode(encoding))
    assert graph.names == names
    assert any(named in note for note in graph.notes)


def test_an_encoding_that_is_named_or_declared(read):
    assert read("Łódź,Kraków\n".encode("cp1250"), encoding="cp1250").names == ["Łódź", "Kraków"]
    document = '<?xml version="1.0" encoding="{}"?><graphml><graph><node id="Łódź"/></graph></graphml>'
    for encoding in ("ISO-8859-2", "UTF-16"):
        assert read(document.format(encoding).encode(encoding)).names == ["Łódź"]
    with pytest.raises(InputError, match="no encoding 'ansi-1'"):
        read("a b\n", encoding="ansi-1")


@pytest.mark.parametrize(
    "header",
    [
        "#node1\tnode2\tscore",
        "# From\tTo\tscore",
        "Proteins\n\n#node1\tnode2\tscore",
        "## v2\n#ID(s) interactor A\tID(s) interactor B\tscore",
    ],
)
@pytest.mark.parametrize("said", [None, True])
def test_a_header_that_starts_with_a_hash(read, edges, columns, header, said):
    graph = read(f"{header}\nP1\tP2\t0.5\nP2\tP3\t0.7\n", header=said)
    assert (edges(graph), columns(graph.edge_properties)) == (
        [("P1", "P2"), ("P2", "P3")],
        {"score": [0.5, 0.7]},
    )


@pytest.mark.parametrize("comment", ["#2,3", "#old rows, removed"])
def test_a_comment_among_rows_is_counted(read, comment):
    graph = read(f"source,target\n1,2\n{comment}\n\n3,4\n")
    assert graph.names == ["1", "2", "3", "4"]
    assert "Skipped 1 comment line and 1 empty line." in graph.notes


def test_a_hashtag_or_a_comment_is_the_user_s_to_say(read):
    text = "#python,alice\n#rust,bob\nalice,bob\nbob,carol\n"
    with pytest.raises(InputError, match=r"line 1: .*--no-comments or --comments"):
        read(text)
    assert (read(text, comments=False).edges, read(text, comments=True).edges) == (4, 2)


def test_quotes_that_are_text(read):
    graph = read('a\t"Untitled\nb\t"Heroes"\nc\tSingle 7"\n"Weird Al" Y\ta\n')
    assert graph.names == ["a", '"Untitled', "b", '"Heroes"', "c", 'Single 7"', '"Weird Al" Y']


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["Cy Young", "Cy\xa0Young"], "no-break space"), (["1.29403E+18", "7"], "spreadsheet")],
)
def test_damaged_names_get_a_note(read, names, cause):
    graph = read("source,target\n" + ",".join(names))
    assert graph.names == names
    assert any(cause in note for note in graph.notes)


def test_iso_dates_and_json_lists_get_their_types(read, columns):
    graph = read('source,target,day,at,tags,other\na,b,2020-01-02,2020-01-02T03:04:05,"[1, 2]",01/02/2020\n')
    assert columns(graph.edge_properties) == {
        "day": [date(2020, 1, 2)],
        "at": [datetime(2020, 1, 2, 3, 4, 5)],
        "tags": [[1, 2]],
        "other": ["01/02/2020"],
    }


MATRIX = pd.DataFrame([[0, 2, 0], [0, 0, 3], [4, 0, 0]], list("abc"), list("abc"))


@pytest.mark.parametrize(
    "content",
    [
        MATRIX.to_csv(),
        MATRIX.to_csv(index_label="who", sep=";"),
        MATRIX.to_csv(index_label=False, sep=" "),
        MATRIX.to_csv(index=False),
        "Trade\n\n" + MATRIX.to_csv(sep="\t").replace("0", ""),
        MATRIX[["c", "a", "b"]].to_csv(),
        MATRIX,
    ],
)
def test_a_matrix_with_names(read, edges, content):
    graph = read(content) if isinstance(content, str) else read_graph(content)
    assert (edges(graph), graph.directed) == ([("a", "b"), ("b", "c"), ("c", "a")], True)
    assert graph.edge_properties["weight"].tolist() == [2, 3, 4]


def test_a_matrix_without_names(read, edges):
    saved, path = io.StringIO(), np.eye(4, k=1) + np.eye(4, k=-1)
    np.savetxt(saved, path)
    for graph in read(saved.getvalue()), read(pd.DataFrame(path).to_csv()):
        assert (edges(graph), graph.directed) == ([("0", "1"), ("1", "2"), ("2", "3")], False)
    assert read("1 2 1\n1 3 1\n2 3 1\n").edge_properties["column_3"].tolist() == [1, 1, 1]


def test_a_matrix_that_is_cut_off_is_refused(read):
    with pytest.raises(InputError):
        read("name,a,b,c,d\na,0,2,0,5\nb,2,0,3,0\nc,0,3,0,0\n")


def test_two_kinds_of_id(read, edges, columns):
    text = "userId,movieId,stars\n1,1,5\n2,1,3\n"
    with pytest.raises(InputError, match=r"userId '1'.*movieId '1'.*--two-mode"):
        read(text)
    graph = read(text, two_mode=True, nodes=pd.DataFrame({"movieId": [1], "title": ["Up"]}))
    assert edges(graph) == [("userId:1", "movieId:1"), ("userId:2", "movieId:1")]
    assert columns(graph.node_properties) == {
        "mode": ["userId", "movieId", "userId"],
        "title": [None, "Up", None],
    }
    assert read(text, two_mode=False).names == read(text.replace("movie", "friend")).names == ["1", "2"]


def test_a_two_mode_matrix(read, edges):
    graph = read("who,ball,tea,fair\nAnn,1,0,0\nBob,0,1,0\n", two_mode=True)
    assert (len(graph.names), edges(graph)) == (5, [("row:Ann", "column:ball"), ("row:Bob", "column:tea")])


def test_neo4j_admin_headers(read, save, edges, columns):
    graph = read(
        ":START_ID(P),zip:string,roles:string[],on:date,x:IGNORE,:END_ID(M),:TYPE\n1,12,a;b,2020-01-02,x,1,ACTED\n",
        nodes=save("key:ID(P),born:int,:LABEL\n1,1964,P;Actor\n2,,P\n", "people.csv"),
    )
    assert (graph.names, edges(graph)) == (["P:1", "P:2", "M:1"], [("P:1", "M:1")])
    assert columns(graph.edge_properties) == {
        "zip": ["12"],
        "roles": [["a", "b"]],
        "on": [date(2020, 1, 2)],
        "type": ["ACTED"],
    }
    assert columns(graph.node_properties)["labels"] == [["P", "Actor"], ["P"], None]


@pytest.mark.parametrize("ends", [":start_id(P),:end_id(M)", ":Start Id(P),:End Id (M)"])
def test_neo4j_admin_titles_in_any_spelling(read, edges, columns, ends):
    graph = read(f"{ends},zip:String\n1,1,12\n")
    assert (edges(graph), columns(graph.edge_properties)) == ([("P:1", "M:1")], {"zip": ["12"]})
    graph = read(f"{ends},zip:String\n1,1,12\n", source_column=2, target_column=1)
    assert (edges(graph), columns(graph.edge_properties)) == ([("M:1", "P:1")], {"zip": ["12"]})


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_workbooks(read, save, edges, columns):
    links = [
        ["Our links"],
        [],
        [None, "Source", "Target", "on", "w"],
        [None, 1, "007", date(2020, 1, 2), 0.5],
    ]
    book = workbook(people=[["id", "age"], [1, 30]], links=links)
    graph = read(book, nodes=save(book, "same.xlsx"), node_sheet="People")
    assert (edges(graph), columns(graph.node_properties)) == ([("1", "007")], {"age": [30, None]})
    assert columns(graph.edge_properties) == {"on": [date(2020, 1, 2)], "w": [0.5]}
    two = workbook(old=links, new=[["a", "b"]])
    assert read(two, sheet="new").names == read(two, sheet=3).names == ["a", "b"]
    for content, message in (
        (workbook(old=links, new=links), "'old', 'new'.*--sheet"),
        (book[:-40], "cut off"),
    ):
        with pytest.raises(InputError, match=message):
            read(content)


def test_parquet(read, edges, columns):
    frame = pd.DataFrame(
        {"src": [1, 2], "dst": [2, 3], "n": pd.array([2**60 + 1, None]), "tags": [["x"], None]}, [5, 9]
    )
    graph = read(frame.to_parquet())
    assert edges(graph) == [("1", "2"), ("2", "3")]
    assert columns(graph.edge_properties) == {"n": [2**60 + 1, None], "tags": [["x"], None]}
    with pytest.raises(InputError, match="Parquet file is cut off"):
        read(frame.to_parquet()[:-20])
