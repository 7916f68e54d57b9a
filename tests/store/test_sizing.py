"""Batches that are sized by memory."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from graphnav.store import catalogue, lease, sizing
from graphnav.store.sizing import BATCH, LARGEST_BATCH, batch_size, size_histogram


@pytest.mark.parametrize("seed", range(20))
def test_a_batch_of_the_largest_items_fits_and_fills_half_the_room(seed):
    sizes = np.random.default_rng(seed).zipf(1.3 + seed / 20, 50_000).clip(max=100_000)
    batch = batch_size(size_histogram(sizes[:30_000], size_histogram(sizes[30_000:])))
    largest = np.sort(sizes)[::-1]
    assert largest[:batch].sum() <= LARGEST_BATCH
    assert batch == BATCH or largest[: batch + 1].sum() > LARGEST_BATCH / 2


def test_an_item_larger_than_a_batch_goes_alone():
    assert batch_size(size_histogram([1, 10 * LARGEST_BATCH])) == 1


def test_long_texts_that_updates_add_make_later_batches_smaller(db, monkeypatch):
    monkeypatch.setattr(sizing, "LARGEST_BATCH", 1_000)
    network, batches = db.load(nx.path_graph(9), "n"), []
    for source in range(4):
        network.update(add=pd.DataFrame({"source": [source], "target": [8], "text": "x" * 25_000}))
        batches.append(catalogue.look_up(db.connection, "n")[0].link_batch)
    assert batches == [BATCH, BATCH, BATCH, 3]


def test_parallel_links_that_fill_several_batches_all_get_their_rewards(db, cypher, monkeypatch):
    source = nx.MultiGraph(nx.karate_club_graph())
    source.add_edges_from((0, target, {"copy": copy}) for target in (1, 2) for copy in range(25))
    rewards = "MATCH (a {network: $name})-[link:LINK]->(b) RETURN a.name, b.name, link.reward"
    db.load(source, "whole").learn(pairs=300, seed=1)
    monkeypatch.setattr(sizing, "BATCH", 7)
    db.load(source, "cut").learn(pairs=300, seed=1)
    assert sorted(cypher(rewards, name="cut")) == sorted(cypher(rewards, name="whole"))


@pytest.mark.parametrize("value", ["x" * 10_000, list(range(10_000)), bytes(10_000)], ids=type)
@pytest.mark.parametrize("items", ["(item:NavNode)", "()-[item:LINK]->()"])
def test_a_drop_measures_values_that_were_enlarged_by_hand(db, cypher, monkeypatch, items, value):
    db.load(nx.cycle_graph(12), "n")
    cypher(f"MATCH {items} SET item.long = $value", value=value)
    monkeypatch.setattr(lease, "LARGEST_BATCH", 300)
    left, run = [], lease.Lease.run

    def counting(*arguments, **parameters):
        left.append(cypher(f"MATCH {items} RETURN count(item)")[0][0])
        return run(*arguments, **parameters)

    monkeypatch.setattr(lease.Lease, "run", counting)
    db.drop("n")
    assert sorted(set(left)) == [0, 3, 6, 9, 12]
