"""From rows to links: merging, the default direction and the default cost."""

import random
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from graphnav.errors import InputError
from graphnav.formats.reading import read_graph, read_rows

ONE_WAY = "".join(f"n{at} n{at + 1}\n" for at in range(20))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_one_link_for_each_distinct_row(edges, columns, seed, directed):
    generator = random.Random(seed)
    rows = [(*generator.choices("abcdef", k=2), generator.choice([0, 1, None])) for _ in range(60)]
    graph = read_graph(pd.DataFrame(rows, columns=["source", "target", "w"], dtype=object), directed=directed)
    expected = Counter()
    for a, b, w in rows:
        expected[(b, a, w) if not directed and (b, a, w) in expected else (a, b, w)] += 1
    found = columns(graph.edge_properties.reindex(columns=["w", "rows", "mutual"]).astype("Int64"))
    assert graph.names == list(nx.Graph(row[:2] for row in rows))
    assert [(*ends, w) for ends, w in zip(edges(graph), found["w"], strict=True)] == list(expected)
    assert [count or 1 for count in found["rows"]] == list(expected.values())
    assert list(map(bool, found["mutual"])) == [
        not directed and a != b and (b, a, w) in rows for a, b, w in expected
    ]


@pytest.mark.parametrize(
    ("text", "options", "directed", "reason"),
    [
        ("a b\nb a\n", {"directed": True}, True, "--directed says"),
        ("# Directed\na b\n", {"directed": False}, False, "--undirected says"),
        ("# Directed\na b 1\nb a 1\nc c 2\n", {}, False, "mirror image. --directed overrules"),
        ("# Directed\na b\n", {}, True, "the input says. --undirected overrules"),
        ("# Undirected\na b 1\nb a 2\n", {}, False, "the input says"),
        ("a b 1\nb a 2\n", {}, True, "1 of 1 pair both ways"),
        (ONE_WAY + "n1 n0\n", {}, True, "1 of 20 pairs both ways, which is at least 5%"),
        (ONE_WAY + "n1 n0\nn0 n9\n", {}, False, "1 of 21 pairs both ways, which is under 5%"),
    ],
)
def test_the_first_rule_that_fits_decides_the_direction(read, text, options, directed, reason):
    graph = read(text, **options)
    assert graph.directed == directed
    assert any(reason in note for note in graph.notes)


def test_ends_that_have_no_order_give_two_links_when_directed(edges):
    assert edges(read_graph(nx.Graph([("a", "b")]), directed=True)) == [("a", "b"), ("b", "a")]


def test_filters_keep_whole_links(read, edges):
    text = "b a 1\nc c 2\na b 3\nb d 4\nb a 5\ne f 6\n"
    assert edges(read(text, mutual_only=True)) == [("b", "a"), ("c", "c"), ("a", "b"), ("b", "a")]
    largest = read(text, largest_component=True, weight="column_3")
    assert (largest.names, largest.edge_properties["column_3"].tolist()) == (list("bad"), [1, 3, 4, 5])
    assert (largest.directed, largest.weight) == (True, "column_3")
    with pytest.raises(InputError, match="No edge runs both ways"):
        read("A B\nB C\nC C\n", mutual_only=True)


COSTS = "source,target,weight,drop,km,road\na,b,0,1,1,x\nb,c,,-2,n/a,y\n"


def test_only_the_user_or_the_format_sets_a_cost(read):
    assert read(COSTS).weight is None
    graph = read(COSTS, weight="weight")
    assert graph.weight == "weight"
    assert any("leave out 1 link without that cost" in note for note in graph.notes)
    assert read("p sp 2 1\na 1 2 5\n").weight == "weight"
    assert read("p sp 2 1\na 1 2 -5\n", weight="hops").weight is None
    assert read("p max 2 1\na 1 2 5\n").weight is None
    places = pd.DataFrame({"id": ["a", "b"], "lat": [1, 2], "lon": [3, 4]})
    assert read(COSTS, nodes=places, weight="geo").weight == "geo"


@pytest.mark.parametrize(
    ("weight", "message"),
    [
        ("time", "No link has the cost 'time'.*'weight', 'drop'"),
        ("drop", "'b' → 'c' has drop = -2.*negative"),
        ("km", "'b' → 'c' has km = 'n/a'.*'weight', 'drop'"),
        ("geo", "latitude and longitude"),
    ],
)
def test_unfit_costs_are_refused(read, weight, message):
    with pytest.raises(InputError, match=message):
        read(COSTS, weight=weight)


def test_rows_for_an_update_stay_unmerged(save, edges, columns):
    rows = read_rows(save("source,target,reward,toll\na,b,1,\na,b,1,\nb,a,2,\n"))
    assert edges(rows) == [("a", "b"), ("a", "b"), ("b", "a")]
    assert columns(rows.edge_attributes) == {"attr_reward": [1, 1, 2], "toll": [None] * 3}
