"""The power of all nodes in memory, held to NetworkX and to known figures."""

import evocut_oracle as oracle
import networkx as nx
import numpy as np
import psutil
import pytest
from evocut_oracle import as_graph, random_start

from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.growth.evocut.kernels.powers import pulling_powers


@pytest.mark.parametrize("seed", range(30))
def test_powers_equal_brute_force(seed):
    graph = nx.disjoint_union(random_start(seed, 120), random_start(seed + 100, 40))
    for radius in [0, 1, 2, 3, 4, 5, 9, 25, 10**15]:
        assert pulling_powers(as_graph(graph).adjacency, radius).tolist() == oracle.powers(graph, radius)


@pytest.mark.parametrize(
    "graph",
    [nx.gnm_random_graph(300, 3000, seed=1), nx.cycle_graph(9), nx.lollipop_graph(5, 9), nx.empty_graph(3)],
)
def test_powers_on_dense_graphs_and_at_the_radius_where_they_vanish(graph):
    for radius in range(12 if len(graph) < 100 else 3):
        assert pulling_powers(as_graph(graph).adjacency, radius).tolist() == oracle.powers(graph, radius)


def test_a_huge_star_needs_no_search_from_each_leaf():
    leaves = 500_000
    star = Graph.numbered(leaves + 1, np.zeros(leaves), np.arange(1, leaves + 1))
    assert pulling_powers(star.adjacency, 1).tolist() == [0] + [leaves - 1] * leaves


def test_enron(data):
    graph = nx.read_edgelist(data / "networks/email-Enron.txt.gz")
    names, adjacency = list(graph), as_graph(nx.convert_node_labels_to_integers(graph)).adjacency
    for radius, total, name, highest in [
        (1, 46_771_522, "136", 56_148),
        (2, 848_397_030, "2737", 74_644),
        (3, 1_372_960_718, "27100", 75_987),
    ]:
        powers = pulling_powers(adjacency, radius)
        assert (powers.sum(), names[powers.argmax()], powers.max()) == (total, name, highest)


def test_powers_that_do_not_fit_in_memory_are_refused(monkeypatch):
    scarce = psutil.virtual_memory()._replace(available=1000)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: scarce)
    with pytest.raises(InputError, match="smaller radius"):
        pulling_powers(as_graph(nx.lollipop_graph(20, 20)).adjacency, 10)
