"""Large, wide and wordy networks, within the memory that the docs promise. The benchmarks report the times."""

import networkx as nx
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
    values = np.random.default_rng(1).random((250, 90_000))
    return links_with({f"column_{number}": column for number, column in enumerate(values)}, 90_000)


def wordy():
    return links_with({"text": [f"{link:05}" * 3_000 for link in range(20_000)]}, 20_000)


def wordy_between_two_nodes():
    texts = [f"{link:05}" * 200_000 for link in range(300)]
    return pd.concat(
        [links_with({"text": "short"}, 50_000), pd.DataFrame({"source": 5, "target": 6, "text": texts})]
    )


@pytest.fixture
def small_server(tmp_path, monkeypatch):
    """Connects anew to a server with a heap of 1 GB, so that nothing is answered from memory."""
    monkeypatch.setenv("GRAPHNAV_HEAP", "1g")
    server = with_own_ports(graphnav.ManagedServer(tmp_path / "home"))
    address = server.start()
    yield lambda: graphnav.connect(address.uri, (address.username, address.password))
    server.stop()


@pytest.mark.stress
@pytest.mark.parametrize("make_table", [wide, wordy, wordy_between_two_nodes])
def test_heavy_links_can_be_read_learned_and_dropped_on_a_1_gb_heap(small_server, make_table):
    table = make_table()
    with small_server() as db:
        db.load(table, "heavy", directed=True)
    with small_server() as db:
        _, links = db["heavy"].to_pandas()
        db["heavy"].learn(pairs=100, directed=False)
        db.drop("heavy")
    order = list(table.columns[:3])
    links = links.astype({"source": int, "target": int}).sort_values(order)[table.columns]
    assert (links.to_numpy(object) == table.sort_values(order).to_numpy(object)).all()


@pytest.mark.stress
def test_heavy_nodes_can_be_replaced_learned_updated_and_read_on_a_1_gb_heap(small_server):
    source = nx.path_graph(3_000)
    nx.set_node_attributes(source, {node: f"{node:05}" * 200_000 for node in range(300)}, "text")
    with small_server() as db:
        db.load(nx.path_graph(2), "heavy")
        network = db.load(source, "heavy", replace=True)
        network.learn(pairs=100)
        network.power(1)
        network.update(remove=pd.DataFrame({"source": [0], "target": [1]}))
    with small_server() as db:
        texts = nx.get_node_attributes(db["heavy"].to_networkx(), "text")
        db.drop("heavy")
    assert texts == {str(node): text for node, text in nx.get_node_attributes(source, "text").items()}
