"""Cutting a graph into batches, and running them side by side."""

import random
import threading

import networkx as nx
import numpy as np
import pytest

from graphnav.core.batches import side_by_side
from graphnav.formats.reading import read_graph
from graphnav.store import loading
from graphnav.store.partitioning import partition

SHAPES = {
    "hubs": nx.barabasi_albert_graph(300, 3, seed=1),
    "scattered": nx.gnm_random_graph(300, 200, seed=2),
    "hub first": nx.star_graph(300),
    "hub last": nx.compose(nx.empty_graph(300), nx.star_graph([300, *range(300)])),
    "no edges": nx.empty_graph(300),
    "one node": nx.empty_graph(1),
    "complete": nx.complete_graph(30),
}


@pytest.mark.parametrize("budget", [1, 7, 100, 10_000])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_plan_creates_everything_once_after_its_nodes_and_on_sessions_that_share_none(shape, budget):
    graph = read_graph(SHAPES[shape])
    rounds, stored = list(partition(graph, budget)), set()
    for queues in rounds:
        touched = []
        for queue in queues:
            made, used = set(stored), set()
            for nodes, edges in queue:
                made.update(nodes)
                used.update(nodes, graph.sources[edges], graph.targets[edges])
                assert used <= made
            touched.append(used)
        assert not touched[0] & touched[1]
        stored.update(*touched)
    batches = [batch for queues in rounds for queue in queues for batch in queue]
    assert sorted(node for batch in batches for node in batch.nodes) == list(range(len(graph.names)))
    assert sorted(edge for batch in batches for edge in batch.links) == list(range(len(graph.sources)))
    assert max(2 * len(nodes) + len(edges) for nodes, edges in batches) <= budget + 2


def test_two_communities_become_the_two_halves():
    source = nx.planted_partition_graph(2, 200, 0.1, 0.002, seed=3)
    _, *later = partition(read_graph(source), 500)
    planted = sum((a < 200) != (b < 200) for a, b in source.edges)
    assert sum(len(batch.links) for queues in later for queue in queues for batch in queue) <= 2 * planted


def test_both_sessions_share_nearly_all_of_a_network_without_communities():
    graph = read_graph(nx.gnm_random_graph(2_000, 10_000, seed=5))
    links = [
        [sum(len(batch.links) for batch in queue) for queue in queues] for queues in partition(graph, 500)
    ]
    assert sum(map(max, links)) < 0.53 * 10_000


@pytest.mark.parametrize("shape", SHAPES)
def test_many_batches_store_every_arrow_and_attribute(db, cypher, monkeypatch, shape):
    monkeypatch.setattr(loading, "BATCH", 40)
    source, chance = nx.DiGraph(), random.Random(4)
    source.add_nodes_from((node, {"size": 2 * node}) for node in SHAPES[shape])
    source.add_edges_from((*chance.sample(edge, 2), {"toll": sum(edge)}) for edge in SHAPES[shape].edges)
    db.load(source, "n")
    nodes = cypher("MATCH (n:NavNode) RETURN n.name, n.size ORDER BY n.index")
    links = cypher("MATCH (a)-[link:LINK]->(b) RETURN toInteger(a.name), toInteger(b.name), link.toll")
    assert nodes == [[str(node), size] for node, size in source.nodes(data="size")]
    assert sorted(map(tuple, links)) == sorted(source.edges(data="toll"))


@pytest.mark.parametrize("kinds", [1, 2, 50])
def test_links_that_share_some_properties_keep_their_own(db, cypher, monkeypatch, kinds):
    monkeypatch.setattr(loading, "BATCH", 400)
    source, chance = nx.DiGraph(SHAPES["hubs"].edges), random.Random(kinds)
    choices = {"sign": [-1, 0], "open": [True, False], "year": range(kinds), "toll": [0.5, 1.0], "by": "ab"}
    for *_, values in source.edges(data=True):
        values.update((key, chance.choice(among)) for key, among in choices.items() if chance.random() < 0.7)
    db.load(source, "n")
    links = cypher("MATCH (a)-[link:LINK]->(b) RETURN toInteger(a.name), toInteger(b.name), properties(link)")

    def spelled(edges):
        return sorted((a, b, repr(sorted(values.items()))) for a, b, values in edges)

    assert spelled(links) == spelled(source.edges(data=True))


def test_queues_run_at_once_and_each_in_order():
    both, done = threading.Barrier(2, timeout=30), []

    def work(job):
        if job in (1, -1):
            both.wait()
        done.append(job)
        return job

    assert sorted(side_by_side(work, [range(1, 20), range(-1, -5, -1)])) == [*range(-4, 0), *range(1, 20)]
    done = np.array(done)
    assert (np.diff(done[done > 0]) == 1).all()
    assert (np.diff(done[done < 0]) == -1).all()


def test_no_job_follows_one_that_failed():
    begun = []

    def work(job):
        begun.append(job)
        return 1 / (job - 2)

    with pytest.raises(ZeroDivisionError):
        list(side_by_side(work, [range(9)]))
    assert begun == [0, 1, 2]
