"""`hotspots --compare` and `--brokers`, held to NetworkX and to planted brokers."""

import random

import networkx as nx
import numpy as np
import pytest
from evocut_oracle import as_graph
from scipy.stats import poisson, spearmanr

from graphnav import InputError, NotLearnedError
from graphnav.core.graph import Adjacency
from graphnav.growth.models import generate_graph
from graphnav.learning.centrality.brokers import expected_flags, find_brokers
from graphnav.learning.centrality.measures import betweenness, pagerank, sample_sources
from graphnav.learning.learn import walked
from graphnav.learning.walk_graph import WalkGraph

BROKERS = {"150", "151"}


def arcs_of(graph):
    matrix = nx.to_scipy_sparse_array(graph, range(len(graph)))
    return Adjacency(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32))


def company(directed=False):
    """Three teams in a row. Two nodes of low degree join them."""
    rng = random.Random(1)
    teams = (nx.gnm_random_graph(50, 600 if directed else 300, seed, directed) for seed in range(3))
    graph = nx.disjoint_union_all(teams)
    for broker, team in [(150, 0), (150, 1), (151, 1), (151, 2)]:
        for member in rng.sample(range(50 * team, 50 * team + 50), 4):
            graph.add_edges_from([(broker, member), (member, broker)])
    graph.add_edges_from([(152, 3), (60, 153), (61, 153)])  # With directions, a source and a sink.
    return graph


@pytest.mark.parametrize("seed", range(12))
def test_pagerank_and_betweenness_equal_networkx(seed):
    graph = nx.gnm_random_graph(3 + 6 * seed, 2 + 11 * seed, seed, directed=bool(seed % 2))
    arcs = arcs_of(graph)
    assert pagerank(arcs) == pytest.approx(
        list(nx.pagerank(graph, tol=1e-12, max_iter=999).values()), abs=1e-8
    )
    assert betweenness(arcs, sample_sources(arcs)) == pytest.approx(
        list(nx.betweenness_centrality(graph).values())
    )

    sources, nodes = sample_sources(arcs, 2, seed), len(graph)
    partial = nx.betweenness_centrality_subset(graph.to_directed(), sources.tolist(), list(graph))
    scale = nodes / 2 / ((nodes - 1) * (nodes - 2))
    assert betweenness(arcs, sources) == pytest.approx([partial[node] * scale for node in graph])


def test_expected_flags_recover_a_known_law_in_each_component():
    graph = nx.disjoint_union_all(
        [nx.barabasi_albert_graph(size, 2, 1) for size in (900, 100)] + [nx.empty_graph(1)]
    )
    walks = WalkGraph.of(as_graph(graph), directed=False)
    law = arcs_of(graph).degrees ** 1.4 * np.where(np.arange(1001) < 900, 50, 5)
    flags = np.random.default_rng(1).poisson(law)
    assert expected_flags(walks, flags) == pytest.approx(law, rel=0.03)
    assert len(find_brokers(flags, expected_flags(walks, flags))) == 0


def test_an_excess_within_sampling_noise_is_no_broker():
    expected, flags = np.array([1.0, 100, 1000, 1000, 0]), np.array([4, 400, 1400, 3000, 0])
    assert poisson.sf(3, 1.5) > 0.05 / 5
    assert find_brokers(flags, expected).tolist() == [3, 1]


@pytest.mark.parametrize("model", ["ba", "er", "star"])
def test_a_network_without_bottlenecks_has_no_brokers(model):
    graph = generate_graph(model, 400, seed=1)
    flags = walked(graph).flags
    assert len(find_brokers(flags, expected_flags(WalkGraph.of(graph, directed=False), flags))) == 0


@pytest.mark.parametrize("directed", [False, True])
def test_planted_brokers_are_found_and_compared(db, directed):
    graph = company(directed)
    network = db.load(graph, name="company")
    assert network.learn(seed=1, engine="memory").directed == directed
    table = network.hotspots(brokers=True, compare=True)
    assert set(table["name"][:2]) == BROKERS
    assert table["degree_rank"][:2].min() > 100
    assert table["betweenness_rank"][:2].tolist() in ([1, 2], [2, 1], [1, 1])
    assert table["ratio"].min() > 1.5

    compared, plain = network.hotspots(compare=True), network.hotspots()
    assert compared[plain.columns].values.tolist() == plain.values.tolist()
    flags = dict(network.to_networkx().nodes(data="flag"))
    for measure, values in {
        "degree": dict(graph.to_undirected().degree),
        "pagerank": nx.pagerank(graph, tol=1e-12, max_iter=999),
        "betweenness": nx.betweenness_centrality(graph),
    }.items():
        assert compared[measure].tolist() == pytest.approx([values[int(name)] for name in compared["name"]])
        correlation = spearmanr([(flags[str(node)], values[node]) for node in graph]).statistic
        assert compared.attrs["correlations"]["flag"][measure] == pytest.approx(correlation, abs=1e-3)


def test_odd_networks_and_arguments(db):
    network = db.load(nx.cycle_graph(6), name="ring")
    with pytest.raises(NotLearnedError):
        network.hotspots(brokers=True)
    network.learn(seed=1)
    with pytest.raises(InputError, match="1 or more"):
        network.hotspots(0, compare=True)
    table = network.hotspots(brokers=True, compare=True)
    assert table.empty
    assert table.attrs["notes"][0].startswith("No brokers")
    assert "undefined with degree" in table.attrs["notes"][1]


def test_the_command(db, cli):
    db.load(company(), name="company").learn(seed=1)
    assert {row["name"] for row in cli.json("hotspots company --brokers --top 2")} == BROKERS
    assert (
        "Rank correlations (Spearman) over all 154 nodes"
        in cli("hotspots company --compare --show name").stdout
    )
