import networkx as nx
import numpy as np
import pytest
from scipy.stats import ks_2samp

from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.growth import comparison
from graphnav.growth.comparison import REAL, compare
from graphnav.growth.comparison.measures import degree_gap, measure_structure
from graphnav.growth.evocut import GrowthRule, grow_graph
from graphnav.growth.models import generate_graph


def graph_of(network):
    network = nx.convert_node_labels_to_integers(network)
    return Graph.numbered(len(network), *np.array(network.edges, np.int32).reshape(-1, 2).T)


@pytest.mark.parametrize(
    "network",
    [nx.les_miserables_graph(), nx.star_graph(9), nx.powerlaw_cluster_graph(150, 3, 0.6, seed=1)]
    + [nx.gnm_random_graph(60, 20 + 30 * seed, seed=seed) for seed in range(8)],
)
def test_measures_agree_with_networkx(network):
    found = measure_structure(graph_of(network).adjacency)
    distances = [d for _, row in nx.all_pairs_shortest_path_length(network) for d in row.values() if d]
    assert found.clustering == pytest.approx(nx.average_clustering(network))
    assert found.assortativity == pytest.approx(nx.degree_assortativity_coefficient(network))
    assert found.mean_distance == pytest.approx(np.mean(distances))


def test_sampled_distances_come_near_the_exact_mean():
    # On an n × n grid the mean distance is 2n / 3.
    assert measure_structure(generate_graph("grid", 3600).adjacency).mean_distance == pytest.approx(
        40, rel=0.04
    )


def test_the_degree_gap_is_the_mean_of_two_kolmogorov_smirnov_distances():
    first, second = (generate_graph(model, 500).adjacency.degrees for model in ("ba", "spsk"))
    by_ends = ks_2samp(np.repeat(first, first), np.repeat(second, second)).statistic
    assert degree_gap(first, second) == pytest.approx((ks_2samp(first, second).statistic + by_ends) / 2)


@pytest.mark.parametrize(
    ("make", "winner", "answer"),
    [
        (
            lambda: generate_graph("dms", 1000, links=2, attractiveness=1),
            "DMS (links 2, attractiveness 1)",
            "",
        ),
        (lambda: generate_graph("spsk", 1000, deletion=0.7, mutation=1), "SPSK (deletion 0.7", "does not"),
        (lambda: grow_graph(None, 1000, GrowthRule(radius=2)), "EvoCut A max (radius 2", "can explain"),
    ],
)
def test_the_model_that_made_a_network_wins(make, winner, answer):
    found = compare(make(), seed=5)
    assert found.table["model"][1].startswith(winner)
    assert found.verdict.startswith(f"EvoCut {answer}") and winner in found.verdict


def test_the_table_is_ranked_under_the_network_and_seeded():
    network = nx.les_miserables_graph()
    first, again, other = (compare(graph_of(network), seeds=2, seed=seed).table for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other)
    assert first["model"][0] == REAL
    assert first["clustering"][0] == pytest.approx(nx.average_clustering(network), abs=1e-3)
    assert first["rank"][1:].tolist() == list(range(1, len(first)))
    assert first["score"][1:].is_monotonic_increasing
    assert set(first["nodes"]) == {77}
    assert {name.split()[0] for name in first["model"][1:]} == {"EvoCut", "BA", "DMS", "SPSK"}


def test_a_density_that_whole_links_cannot_match_is_admitted():
    assert "missed the mean degree of 3.0" in compare(graph_of(nx.gnm_random_graph(200, 300, 1))).verdict


def test_scaling_down_is_admitted_and_does_not_count_against_evocut(monkeypatch):
    monkeypatch.setattr(comparison, "MAX_MODEL_EDGES", 1000)
    found = compare(generate_graph("ba", 20_000, links=2))
    assert "scaled down from 20,000 to 500 nodes" in found.verdict
    assert found.verdict.startswith("EvoCut may explain")
    assert found.table["nodes"].tolist()[:2] == [20_000, 500]


@pytest.mark.parametrize("network", [nx.cycle_graph(30), nx.complete_graph(10), nx.Graph([(0, 1)])], ids=str)
def test_networks_of_one_degree_are_compared_without_assortativity(network):
    network.add_nodes_from(range(10))
    found = compare(graph_of(network), seeds=1)
    assert "Assortativity is left out" in found.verdict
    assert np.isfinite(found.table["score"][1:]).all()


@pytest.mark.parametrize(
    ("model", "nodes", "parameters", "seeds", "message"),
    [
        ("path", 9, {}, 3, "takes 10 nodes"),
        ("er", 50, {"probability": 0}, 3, "an edge or more"),
        ("er", 900, {"probability": 0.9}, 3, "too dense"),
        ("path", 50, {}, 0, "seeds must be 1 or more"),
    ],
)
def test_what_cannot_be_compared_is_refused(model, nodes, parameters, seeds, message):
    with pytest.raises(InputError, match=message):
        compare(generate_graph(model, nodes, **parameters), seeds=seeds)


def test_evocut_does_not_explain_a_collaboration_network(data):
    network = nx.read_edgelist(data / "networks" / "ca-GrQc.txt")
    network.remove_edges_from(list(nx.selfloop_edges(network)))
    found = compare(graph_of(network), seeds=1)
    assert found.verdict.startswith("EvoCut does not explain")
    assert found.table.loc[0, ["clustering", "assortativity"]].tolist() == [0.53, 0.659]
