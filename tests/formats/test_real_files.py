"""Real files, against counts from other readers."""

import csv

import numpy as np
import pytest

from graphnav.errors import InputError
from graphnav.formats.export.conversions import to_pandas
from graphnav.formats.reading import read_graph
from graphnav.formats.tables.pairs import read_routes

ROUTES = "networks/openflights_routes.dat"


def test_every_network_gives_its_counts(data):
    with (data / "expected.tsv").open(encoding="utf-8") as listing:
        rows = [row for row in csv.DictReader(listing, delimiter="\t") if row["nodes"]]
    assert rows
    for row in rows:
        options = {"source_column": 3, "target_column": 5} if row["path"] == ROUTES else {}
        graph = read_graph(data / row["path"], **options)
        counts = len(graph.names), graph.edges, np.bincount(graph.components).max()
        assert counts == (int(row["nodes"]), int(row["edges"]), int(row["largest_component"])), row["path"]
        assert any("self-loop" in note for note in graph.notes) == (row["self_loops"] != "0"), row["path"]


@pytest.mark.parametrize(
    ("name", "nodes", "rows", "weight"),
    [
        ("roads/bremen_time.gr.gz", 40_461, 86_475, "weight"),
        ("roads/south_seattle_car.gr.gz", 26_261, 49_604, "weight"),
        ("roads/ChicagoRegional_net.tntp.gz", 12_979, 39_018, None),
        ("formats/graphml/osmnx_piedmont.graphml", 351, 945, "length"),
        ("timed/CollegeMsg.txt.gz", 1_899, 59_835, None),
    ],
)
def test_directed_networks_keep_every_row(data, name, nodes, rows, weight):
    graph = read_graph(data / name)
    assert (len(graph.names), len(to_pandas(graph)[1]), graph.directed, graph.weight) == (
        nodes,
        rows,
        True,
        weight,
    )


@pytest.mark.parametrize(
    ("name", "nodes", "edges"),
    [
        *(
            (name, 30, 45)
            for name in (
                "admin-import.csv",
                "hash-header.tsv",
                "matrix-named.csv",
                "yeast.sif",
                "club.adjlist",
            )
        ),
        *((name, 6, 6) for name in ("matrix-bare.txt", "apoc.csv", "apoc-lines.json")),
        *((name, 4, 3) for name in ("excel-ansi.csv", "links.xlsx", "edges.parquet")),
        ("literal-quotes.tsv", 11, 10),
        ("multi.sif", 6, 4),
        ("ratings.csv", 9, 7),
    ],
)
def test_files_that_other_tools_misread(data, name, nodes, edges):
    graph = read_graph(data / "inputs" / name, two_mode=name == "ratings.csv" or None)
    assert (len(graph.names), graph.edges) == (nodes, edges)


def test_a_cut_off_download_is_refused(data):
    with pytest.raises(InputError, match="cut off"):
        read_graph(data / "formats/snap/ca-GrQc.TRUNCATED.txt.gz")


def test_openflights_asks_for_its_columns(data):
    with pytest.raises(InputError, match=r"3 'AER'.*5 'KZN'.*--source and --target"):
        read_graph(data / ROUTES)


@pytest.mark.parametrize("missing", [None, r"\N"])
@pytest.mark.parametrize(
    ("ends", "key", "heathrow"), [((3, 5), "iata", "LHR"), ((4, 6), "id", "507"), ((3, 5), None, "LHR")]
)
def test_openflights_with_its_airports(data, ends, key, heathrow, missing):
    graph = read_graph(
        data / ROUTES,
        source_column=ends[0],
        target_column=ends[1],
        missing=missing,
        nodes=data / "networks/openflights_airports.dat",
        node_key=key,
        node_columns="id,airport,city,country,iata,icao,lat,lon,altitude,offset,dst,zone,type,origin",
    )
    assert r"\N" not in graph.names
    airport = graph.node_properties.iloc[graph.names.index(heathrow)]
    assert (airport["city"], round(airport["lat"])) == ("London", 51)


def test_wikispeedia_routes(data):
    routes = read_routes(data / "wikispeedia/wikipedia_clickstreams.ngram")
    assert (len(routes), sum(len(route) - 1 for route in routes)) == (51_318, 295_460)
