import networkx as nx
import numpy as np
import psutil
import pytest
from scipy.special import beta

from graphnav.errors import InputError
from graphnav.growth.models import MODELS, generate_graph

RANDOM = ["ba", "er", "dms", "spsk", "akr"]


def edges(graph):
    return list(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("nodes", [5, 6, 7, 50, 201])
def test_every_model_makes_a_simple_graph_of_the_asked_size(model, nodes):
    graph = generate_graph(model, nodes, seed=nodes)
    assert graph.names == [str(node) for node in range(nodes)]
    assert len({frozenset(edge) for edge in edges(graph)}) == len(graph.sources)
    assert all(source != target and {source, target} <= set(range(nodes)) for source, target in edges(graph))
    assert graph.notes[0].startswith("Generated ")


@pytest.mark.parametrize("model", ["er", "akr", "path", "grid", "tree", "star"])
def test_one_node_has_no_edges(model):
    assert edges(generate_graph(model, 1)) == []


@pytest.mark.parametrize("model", RANDOM)
def test_the_seed_decides(model):
    first, again, other = (edges(generate_graph(model, 60, seed=seed)) for seed in (-1, -1, 2**70))
    assert first == again != other


@pytest.mark.parametrize(
    ("model", "nodes", "parameters", "expected"),
    [
        ("path", 9, {}, nx.path_graph(9)),
        ("star", 9, {}, nx.star_graph(8)),
        ("grid", 25, {}, nx.grid_2d_graph(5, 5)),
        ("grid", 12, {"columns": 2}, nx.grid_2d_graph(6, 2)),
        ("grid", 7, {}, nx.grid_2d_graph(3, 3).subgraph(list(np.ndindex(3, 3))[:7])),
        ("tree", 20, {"branching": 3}, nx.full_rary_tree(3, 20)),
        ("er", 9, {"probability": 1}, nx.complete_graph(9)),
        ("er", 9, {"probability": 0}, nx.empty_graph(0)),
        ("er", 9, {"probability": 1e-300}, nx.empty_graph(0)),
        ("spsk", 9, {"deletion": 1, "mutation": 0}, nx.cycle_graph(5)),
    ],
)
def test_shapes_agree_with_networkx(model, nodes, parameters, expected):
    assert nx.is_isomorphic(nx.Graph(edges(generate_graph(model, nodes, **parameters))), expected)


def test_barabasi_albert_has_its_known_degree_distribution():
    graph = generate_graph("ba", 100_000, links=3)
    assert len(graph.sources) == 3 * (100_000 - 3)
    k = np.arange(3, 12)
    shares = np.bincount(graph.adjacency.degrees)[k] / 100_000
    assert shares == pytest.approx(2 * 3 * 4 / (k * (k + 1) * (k + 2)), abs=0.004)


def test_barabasi_albert_treats_its_first_nodes_as_networkx_does():
    ours = [generate_graph("ba", 30, links=3, seed=seed).adjacency.degrees[:4] for seed in range(800)]
    theirs = [[d for _, d in nx.barabasi_albert_graph(30, 3, seed).degree(range(4))] for seed in range(800)]
    assert np.sort(np.mean(ours, axis=0)) == pytest.approx(np.sort(np.mean(theirs, axis=0)), abs=0.6)


def test_erdos_renyi_gives_every_pair_the_same_chance():
    seen = np.zeros((8, 8))
    for seed in range(1000):
        graph = generate_graph("er", 8, probability=0.3, seed=seed)
        seen[graph.sources, graph.targets] += 1
    assert seen[np.tril_indices(8, -1)] / 1000 == pytest.approx(0.3, abs=0.05)


@pytest.mark.parametrize(("links", "attractiveness"), [(1, 0.5), (2, 1.5), (3, 9)])
def test_dms_in_degrees_follow_the_beta_formula(links, attractiveness):
    graph = generate_graph("dms", 200_000, links=links, attractiveness=attractiveness)
    q, a = np.arange(10), attractiveness / links
    shares = np.bincount(np.bincount(graph.targets, minlength=200_000))[q] / 200_000
    assert shares == pytest.approx(beta(q + attractiveness, 2 + a) / beta(attractiveness, 1 + a), abs=0.004)


@pytest.mark.parametrize(("deletion", "mutation"), [(0.7, 0.5), (0.5, 2), (0.35, 0), (0.9, 4)])
def test_spsk_edges_follow_the_recurrence(deletion, mutation):
    expected = 5
    for n in range(5, 200):
        expected += mutation + (1 - deletion) * (1 - mutation / n) * 2 * expected / n
    counts = [
        len(generate_graph("spsk", 200, deletion=deletion, mutation=mutation, seed=seed).sources)
        for seed in range(600)
    ]
    assert np.mean(counts) == pytest.approx(expected, abs=4 * np.std(counts) / np.sqrt(600))


@pytest.mark.parametrize("probability", [0, 0.2, 1 / 3, 0.45, 0.6, 1])
def test_akr_reaches_its_friendly_share(probability):
    share = len(generate_graph("akr", 200, probability=probability).sources) / (200 * 199 / 2)
    expected = 1 / (1 + np.sqrt(3 * (1 - 2 * probability))) if probability < 0.5 else 1
    assert share == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(
    ("model", "nodes", "parameters", "message"),
    [
        ("ws", 10, {}, "no model 'ws'"),
        ("ba", 10, {"probability": 0.1}, "no parameter 'probability'. It takes links"),
        ("path", 10, {"links": 2}, "only a number of nodes"),
        ("path", 0, {}, "nodes must be 1 or more"),
        ("path", 2.5, {}, "whole number"),
        ("ba", 3, {}, "nodes must be 4 or more"),
        ("ba", 10, {"links": 0}, "links must be 1 or more"),
        ("dms", 10, {"links": "3"}, "whole number"),
        ("dms", 10, {"attractiveness": -1}, "attractiveness must be between"),
        ("er", 10, {"probability": 1.5}, "between 0 and 1"),
        ("akr", 10, {"probability": float("nan")}, "between 0 and 1"),
        ("spsk", 4, {}, "5 or more"),
        ("grid", 10, {"columns": 11}, "between 1 and 10"),
        ("tree", 10, {"branching": 0}, "branching must be 1 or more"),
        ("path", 10**12, {}, "can have 50,000,000 nodes"),
        ("er", 10**6, {"probability": 0.5}, "can have 500,000,000"),
        ("akr", 10**5, {}, "can have 500,000,000"),
        ("spsk", 10**6, {"deletion": 0}, "can have 500,000,000"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(model, nodes, parameters, message):
    with pytest.raises(InputError, match=message):
        generate_graph(model, nodes, **parameters)


def test_a_network_beyond_the_free_memory_is_refused(monkeypatch):
    scarce = psutil.virtual_memory()._replace(available=200_000_000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: scarce)
    with pytest.raises(InputError, match="GB"):
        generate_graph("ba", 10**6, links=10)
