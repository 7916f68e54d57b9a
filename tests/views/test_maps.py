"""Routes and reaches on a map, and GeoJSON."""

import json
from datetime import date
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from graphnav import ConflictError, InputError, NotFoundError
from graphnav.core.geography import EARTH_RADIUS_KM, coordinate_keys, coordinates, great_circle
from graphnav.core.places import cut_at_antimeridian

AIRPORTS = {"SYD": (151, -34), "NAN": (177, -18), "HNL": (-158, 21), "LAX": (-118, 34), "LHR": (0, 51)}
BEND = [[10.0, 50.0], [10.0, 50.01], [10.01, 50.01]]
POSITIONS = st.tuples(st.floats(-180, 180), st.floats(-90, 90))


@pytest.fixture
def flights(db):
    graph = nx.path_graph([*AIRPORTS, "???"])
    graph.add_edge("SYD", "HNL", since=date(2020, 1, 2), source="timetable", price=float("inf"))
    for name, (longitude, latitude) in AIRPORTS.items():
        graph.add_node(name, Latitude=latitude, Longitude=longitude, city=f"${name.title()}$")
    return db.load(graph, "flights")


@pytest.fixture
def streets():
    graph = nx.MultiDiGraph(crs="epsg:4326")
    graph.add_nodes_from([("a", {"x": 10.0, "y": 50.0}), ("b", {"x": 10.01, "y": 50.01})])
    graph.add_edge("a", "b", metres=2_000, geometry="LINESTRING (10 50, 10.02 50, 10.01 50.01)")
    graph.add_edge("a", "b", metres=1_800, geometry="LINESTRING (10 50, 10 50.01, 10.01 50.01)")
    return graph


def features(file):
    collection = json.loads(file.read_text("utf-8"), parse_constant=pytest.fail)
    assert collection.keys() == {"type", "features"}
    return [(feature["geometry"], feature["properties"]) for feature in collection["features"]]


@pytest.mark.parametrize(
    ("keys", "crs", "assume", "expected"),
    [
        (["LAT", "Lng", "x", "y"], "epsg:4326", False, ("LAT", "Lng")),
        (["x", "y"], "EPSG:4326", False, ("y", "x")),
        (["x", "y"], "+proj=longlat +datum=WGS84", False, ("y", "x")),
        (["x", "y"], None, False, None),
        (["x", "y"], None, True, ("y", "x")),
        (["x", "y"], "epsg:32610", True, None),
        (["x", "y"], "+proj=utm +zone=10 +ellps=WGS84", True, None),
        (["latitude"], None, True, None),
    ],
)
def test_coordinates_are_found_by_name(keys, crs, assume, expected):
    assert coordinate_keys(keys, {"crs": crs}, assume=assume) == expected


@pytest.mark.parametrize("latitude", [91, "north", float("inf")])
def test_a_value_that_is_no_latitude_is_refused(latitude):
    with pytest.raises(InputError, match=r"'lat' holds .* not a latitude"):
        coordinates(pd.DataFrame({"lat": [1, latitude], "lon": [0, 0]}))


@settings(derandomize=True)
@given(POSITIONS, POSITIONS)
def test_a_great_circle_is_the_angle_between_two_vectors(one, other):
    longitude, latitude = np.radians([one, other]).T
    a, b = np.column_stack(
        [np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)]
    )
    angle = np.arctan2(np.linalg.norm(np.cross(a, b)), a @ b)
    assert great_circle(one[::-1], other[::-1]) == pytest.approx(EARTH_RADIUS_KM * angle, abs=1e-3)


@settings(derandomize=True)
@given(st.lists(POSITIONS, min_size=2, max_size=6))
def test_a_cut_line_keeps_its_length_and_never_crosses_the_antimeridian(positions):
    parts = list(cut_at_antimeridian(np.array(positions)))
    steps = np.concatenate([np.diff(part, axis=0) for part in parts])
    assert all(len(part) > 1 and (np.abs(part) <= (180, 90.000001)).all() for part in parts)
    assert (np.abs(steps[:, 0]) <= 180).all()
    short_ways = [(min(abs(a - c), 360 - abs(a - c)), b - d) for (a, b), (c, d) in pairwise(positions)]
    assert np.hypot(*steps.T).sum() == pytest.approx(np.hypot(*np.transpose(short_ways)).sum(), abs=1e-6)


def test_geojson_has_each_alternative_cut_at_the_date_line(flights, tmp_path):
    path = flights.path("SYD", "LAX", weight="geo", alternatives=2)
    (line, first), (_, second), *points = features(flights.write_map(path, tmp_path / "route.geojson"))
    crossing = pytest.approx(-34 + 55 * 29 / 51)
    assert line["coordinates"] == [[[151, -34], [180, crossing]], [[-180, crossing], [-158, 21], [-118, 34]]]
    assert (first["rank"], first["path"], first["cost"]) == (1, path.nodes, path.cost)
    assert (second["rank"], second["path"]) == (2, ["SYD", "NAN", "HNL", "LAX"])
    assert {
        values["name"]: tuple(point["coordinates"]) for point, values in points
    }.items() < AIRPORTS.items()


def test_a_route_over_the_date_line_is_drawn_in_one_piece(flights):
    ax = flights.plot_map(flights.path("SYD", "LAX"), Figure().subplots(), show="city")
    (west, east), (south, north) = ax.get_xlim(), ax.get_ylim()
    [line] = ax.collections[2].get_segments()
    assert (line - line[0]).tolist() == [[0, 0], [51, 55], [91, 68]]
    assert west < line[0, 0] < line[-1, 0] < east < west + 200
    assert south < -34 < 34 < north
    assert ax.get_title() == "From $Syd$ (SYD) to $Lax$ (LAX)"
    assert ax.get_xlabel() == "Not shown: 1 node without coordinates."


def test_a_reach_has_its_costs_and_counts_what_it_cannot_place(flights, tmp_path):
    reach = flights.within("LHR", cost=2)
    written = features(flights.write_map(reach, tmp_path / "reach.json", format="geojson"))
    assert [values for _, values in written] == reach.to_dict("records")
    assert [values["name"] for point, values in written if point is None] == ["???"]
    ax = flights.plot_map(reach, Figure().subplots())
    assert sorted(ax.collections[2].get_array().compressed()) == [0, 1, 2]
    assert ax.get_title() == "4 nodes within reach of LHR"
    assert "1 of them in this result" in ax.get_xlabel()


def test_a_route_follows_the_shape_of_the_link_that_it_took(db, streets, tmp_path):
    network = db.load(streets, "streets")
    for ends, expected in (("ab", BEND), ("ba", BEND[::-1])):
        path = network.path(*ends, weight="metres", directed=False)
        line, _ = features(network.write_map(path, tmp_path / f"{ends}.geojson"))[0]
        assert line == {"type": "LineString", "coordinates": expected}
    aspect = network.plot_map(path, Figure().subplots()).get_aspect()
    assert aspect == pytest.approx(
        great_circle((50, 10), (50.01, 10)) / great_circle((50, 10), (50, 10.01)), rel=1e-3
    )


def test_shapes_place_nodes_that_have_no_coordinates(db, streets, tmp_path):
    network = db.load(nx.MultiDiGraph(list(streets.edges(data=True))), "streets")
    [file] = network.export(tmp_path / "streets.geojson")
    assert [point["coordinates"] for point, _ in features(file)[:2]] == [BEND[0], BEND[-1]]


def test_export_writes_every_node_and_link(flights, tmp_path):
    [file] = flights.export(tmp_path / "flights.geojson")
    written = features(file)
    assert len(written) == 6 + 6
    assert written[0][0] == {"type": "Point", "coordinates": [151, -34]}
    assert written[0][1]["city"] == "$Syd$"
    assert sum(geometry is None for geometry, _ in written) == 2
    [values] = [values for _, values in written if "since" in values]
    assert values == {
        "source": "SYD",
        "target": "HNL",
        "since": "2020-01-02",
        "attr_source": "timetable",
        "price": "inf",
    }


def test_maps_that_cannot_be_made_say_why_and_leave_no_file(db, flights, streets, tmp_path):
    streets.graph["crs"] = "epsg:32632"
    projected, plain = db.load(streets, "projected"), db.load(nx.path_graph("ab"), "plain")
    route = flights.path("SYD", "LAX")
    for network, result, name, error, cause in [
        (plain, plain.path("a", "b"), "map.png", InputError, "needs coordinates"),
        (projected, projected.path("a", "b"), "map.geojson", InputError, "not a system of degrees"),
        (flights, flights.within("???", cost=0), "map.png", InputError, "No node of this result"),
        (flights, plain.path("a", "b"), "map.png", NotFoundError, "no node 'a'"),
        (flights, ["SYD"], "map.png", InputError, "a Path, or a table"),
        (flights, route, "map.txt", InputError, "End it in .png"),
    ]:
        with pytest.raises(error, match=cause):
            network.write_map(result, tmp_path / name)
    with pytest.raises(InputError, match="needs coordinates"):
        plain.export(tmp_path / "plain.geojson")
    assert list(tmp_path.iterdir()) == []


def test_commands_write_maps_and_overwrite_none_unasked(flights, cli):
    cli("path flights SYD LAX --plot route.png --geojson route.json")
    assert (cli.folder / "route.png").read_bytes().startswith(b"\x89PNG")
    assert features(cli.folder / "route.json")[0][1]["path"] == ["SYD", "HNL", "LAX"]
    assert "--replace" in cli("within flights SYD --cost 1 --geojson route.json", status=1).stderr
    with pytest.raises(ConflictError):
        flights.write_map(flights.path("SYD", "NAN"), cli.folder / "route.png")
    cli("within flights SYD --cost 1 --geojson route.json --replace")
    assert {values["name"] for _, values in features(cli.folder / "route.json")} == {"SYD", "NAN", "HNL"}
