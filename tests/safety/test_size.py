"""Large, wide and wordy networks, within the memory that the docs promise. The benchmarks report the times."""

import numpy as np
import pandas as pd
import pytest
from servers import with_own_ports

import graphnav
from benchmarks.bench import Bench
from benchmarks.size import measure


@pytest.mark.stress
def test_ten_million_edges_load_learn_answer_and_drop_within_memory():
    with Bench.started() as bench:
        steps, _ = measure(bench, "BA 10M")
        assert bench.driver.execute_query("MATCH (node) RETURN count(node)").records[0][0] == 0
    for step, (_, python_gigabytes, server_gigabytes) in steps.items():
        assert 0 < python_gigabytes < 4, step
        assert 0 < server_gigabytes < 6, step


def links_with(columns, links):
    ends = np.arange(links)
    return pd.DataFrame({"source": ends % 997, "target": 997 + ends // 97} | columns)


def wide():
    values = np.random.default_rng(1).random((250, 30_000))
    return links_with({f"column_{number}": column for number, column in enumerate(values)}, 30_000)


def wordy():
    return links_with({"text": [f"{link:05}" * 3_000 for link in range(20_000)]}, 20_000)


def wordy_in_one_place():
    return links_with(
        {"text": [f"{link:05}" * (200_000 if link % 997 == 5 else 1) for link in range(200_000)]}, 200_000
    )


@pytest.mark.stress
@pytest.mark.parametrize("make_table", [wide, wordy, wordy_in_one_place])
def test_what_a_1_gb_heap_has_stored_can_be_read_learned_and_dropped(tmp_path, monkeypatch, make_table):
    monkeypatch.setenv("GRAPHNAV_HEAP", "1g")
    server, table = with_own_ports(graphnav.ManagedServer(tmp_path / "home")), make_table()
    try:
        address = server.start()
        with graphnav.connect(address.uri, (address.username, address.password)) as db:
            db.load(table, "heavy", directed=True)
        with graphnav.connect(address.uri, (address.username, address.password)) as db:
            _, links = db["heavy"].to_pandas()
            db["heavy"].learn(pairs=100, directed=False)
            db.drop("heavy")
    finally:
        server.stop()
    links = links.astype({"source": int, "target": int}).sort_values(["source", "target"])[table.columns]
    expected = table.sort_values(["source", "target"])
    assert (links.to_numpy(object) == expected.to_numpy(object)).all()
