"""`update`: what it matches, what it refuses, and what it leaves alone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import networkx as nx
import pandas as pd
import pytest
from safety.witness import everything

from graphnav import InputError, NetworkChangedError, NotFoundError
from graphnav.updating import update

FLIGHTS = [("a", "b", "BA", 5), ("a", "b", "AA", 7), ("b", "c", "BA", 1), ("c", "a", "12", 2)]


def table(rows, *columns):
    return pd.DataFrame(rows, columns=["source", "target", *columns])


def stored(cypher, *keys):
    return cypher(
        "MATCH (a)-[r:LINK]->(b) RETURN [a.name, b.name] + [key IN $keys | r[key]] AS link ORDER BY link",
        keys=keys,
    )


@pytest.fixture
def flights(db):
    return db.load(table(FLIGHTS, "airline", "km"), "n", directed=True, weight="km")


def test_rows_match_on_their_ends_and_columns(flights, cypher):
    done = flights.update(
        remove=table([("c", "a", 12)], "airline"),
        add=table([("c", "d", "LH", 3), ("b", "c", "BA", 1.0)], "airline", "km"),
        set=table([("a", "b", "AA", 4), ("c", "d", "LH", None)], "Airline", "km").rename(columns=str.lower),
        match="Airline",
    )
    counts = done.removed_links, done.added_links, done.added_nodes, done.merged_rows, done.set_links
    assert (counts, done.links, done.directed, done.weight) == ((1, 1, 1, 1, 2), 4, True, "km")
    assert [link for (link,) in stored(cypher, "airline", "km", "rows")] == [
        ["a", "b", "AA", 4, None],
        ["a", "b", "BA", 5, None],
        ["b", "c", "BA", 1, 2],
        ["c", "d", "LH", None, None],
    ]
    assert flights.path("a", "c").cost == 5
    assert flights.update(remove=table([("a", "b")])).removed_links == 2


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"remove": table([("b", "a")])}, NotFoundError, "no link 'b' → 'a'"),
        ({"remove": table([("a", "b", "LH")], "airline")}, NotFoundError, "with airline = 'LH'"),
        ({"remove": table([("a", "z")])}, NotFoundError, "no node 'z'"),
        ({"set": table([("a", "c", 1)], "km")}, NotFoundError, "rows to set"),
        ({"set": table([("a", "b", -1)], "km")}, InputError, "km = -1"),
        ({"set": table([("a", "b", 1)], "km"), "match": ["carrier"]}, InputError, "no attribute 'carrier'"),
        ({"set": table([("a", "b")])}, InputError, "needs a column"),
        ({"add": table([("a", "x" * 2000)])}, InputError, "characters long"),
        ({"add": table([("a", "b", "far")], "km")}, InputError, "km = 'far'"),
        ({"match": ["km"]}, InputError, "--match"),
    ],
)
def test_a_bad_update_changes_nothing(flights, cypher, options, error, message):
    before = everything(cypher)
    with pytest.raises(error, match=message):
        flights.update(**{"add": table([("c", "new")])} | options)
    assert everything(cypher) == before


@pytest.mark.parametrize(
    "edit", ["CREATE (:NavNode {network: 'n', name: 'new'})", "MATCH ()-[r {km: 1}]->() DELETE r"]
)
def test_an_edited_network_is_refreshed_first(flights, cypher, edit):
    cypher(edit)
    with pytest.raises(NetworkChangedError):
        flights.update(add=table([("c", "new")]))


def test_values_keep_their_types(db, flights):
    values = {
        "day": date(2024, 2, 29),
        "utc": datetime(2024, 1, 2, 3, 4, tzinfo=UTC),
        "zoned": datetime(2024, 7, 2, 3, 4, tzinfo=ZoneInfo("Europe/Rome")),
        "clock": time(5, 6),
        "lasts": timedelta(days=1, microseconds=5),
        "days": [date(2024, 1, 1)],
        "odd` name": "$text",
    }
    row = table([("c", "d", *values.values())], *values)
    flights.update(add=row)
    assert flights.path("c", "d", weight="hops").links == [values]
    assert flights.update(remove=row).removed_links == 1
    assert db.load(row, "typed", directed=True).path("c", "d").links == [values]


def test_rows_picked_from_an_export_can_be_set_and_removed(flights, cypher):
    flights.learn(pairs=20, engine="memory")
    _, links = flights.to_pandas()
    flights.update(set=links.assign(km=links["km"] * 2), match="airline")
    assert (flights.path("a", "c").cost, stored(cypher, "attr_reward")[0]) == (12, [["a", "b", None]])
    _, links = flights.to_pandas()
    assert flights.update(remove=links[links["airline"] == "BA"]).removed_links == 2


def test_a_two_mode_network_keeps_its_modes(db):
    network = db.load(pd.DataFrame({"user": [1, 2], "film": [1, 1]}), "n", two_mode=True)
    new = pd.DataFrame({"user": [3], "film": [1]})
    with pytest.raises(InputError, match="--two-mode"):
        network.update(add=new)
    network.update(add=new, two_mode=True)
    assert network.to_networkx().nodes["user:3"] == {"mode": "user"}


def test_an_index_stays_unless_the_change_can_affect_it(flights):
    def stale_after(**change):
        for weight in ("km", "hops"):
            flights.index(weight)
        done = flights.update(**change)
        assert done.indexes == flights.info().indexes  # `info` checks them against the links.
        return {index["weight"] for index in done.indexes if index["stale"]}

    assert stale_after(set=table([("a", "b", "yes")], "meal")) == set()
    assert stale_after(add=table([("a", "b", 9.5), ("a", "a", 0)], "km")) == set()
    assert stale_after(add=table([("a", "c")])) == {"hops"}
    assert flights.path("a", "c").left_out == 1
    assert stale_after(set=table([("b", "c", 0.5)], "km")) == {"km"}
    assert flights.path("a", "c").cost == 5.5


def test_a_large_network_is_repaired_with_few_writes_and_says_what_is_stale(db, cypher, monkeypatch):
    monkeypatch.setattr(update, "QUICK_TO_REBUILD", 0)
    network = db.load(nx.cycle_graph(40), "n")
    network.learn(pairs=200, hotspots=4, engine="memory")
    network.power(1)
    cypher("MATCH (a:NavNode {name: '3'}) SET a:Mine, a.note = 1 CREATE (a)<-[:OWNS]-(:Person)")
    ends = network.hotspots()["name"][:2].tolist()
    cut = network.path(*ends, "greedy").nodes[:2]

    done = network.update(remove=table([cut]))
    assert (done.routes_stale, done.changed_share, done.power_radius) == (True, 1 / 40, None)
    assert cypher("MATCH (n:NavNode) RETURN count(n.power)") == [[0]]
    for strategy in ("greedy", "landmark"):
        assert network.explain(*ends, strategy, engine="cypher").path.nodes == network.path(*ends).nodes
    assert not network.refresh().routes_stale

    done = network.update(add=table([(node, "hub") for node in range(5)]))
    assert done.changed_share == network.info().changed_share == 6 / 45
    assert (
        "graphnav learn n" in done.notes[-1] and "graphnav learn n" in network.path(*ends, "greedy").notes[0]
    )
    assert cypher("MATCH ()-[r]->({name: 'hub'}) RETURN count(r.reward)") == [[0]]
    assert cypher("MATCH (:Person)-[:OWNS]->(a:Mine) RETURN a.name, a.note") == [["3", 1]]
    network.learn(pairs=50, engine="memory")
    assert network.info().changed_share == 0


def test_hotspots_that_an_update_joins_get_a_path(db, monkeypatch):
    monkeypatch.setattr(update, "is_worth_rebuilding", lambda *_: False)
    graph = nx.disjoint_union(nx.star_graph(5), nx.star_graph(5))
    network = db.load(graph, "n")
    network.learn(pairs="all", hotspots=2, engine="memory")
    network.update(add=table([(1, 7)]))
    for engine in ("cypher", "memory"):
        path = network.path(2, 8, "greedy", engine=engine)
        assert (path.strategy, path.nodes) == ("greedy", ["2", "0", "1", "7", "6", "8"])


def test_the_command_line_updates_from_files(flights, cli, tmp_path):
    (tmp_path / "new.csv").write_text("source,target,km\nc,d,3\n")
    (tmp_path / "none.csv").write_text("source,target\n")
    (tmp_path / "fares.csv").write_text("source,target,airline,km\na,b,AA,1\n")
    done = cli.json("update n --add new.csv --remove none.csv --set fares.csv --match airline")
    assert (done["links"], done["added_links"], done["set_links"]) == (5, 1, 1)
    assert flights.path("a", "d").cost == 5
