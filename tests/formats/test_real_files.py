"""Real files, against counts from other readers."""

import csv

import numpy as np
import pytest

from graphnav.errors import InputError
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
        counts = len(graph.names), len(graph.sources), np.bincount(graph.components).max()
        assert counts == (int(row["nodes"]), int(row["edges"]), int(row["largest_component"])), row["path"]
        assert any("self-loop" in note for note in graph.notes) == (row["self_loops"] != "0"), row["path"]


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
