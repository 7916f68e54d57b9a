"""Hub labels in memory, against Dijkstra's search."""

import csv
from itertools import product

import networkx as nx
import numpy as np
import pytest
import route_oracle as oracle
from scipy.sparse.csgraph import dijkstra

from graphnav import InputError
from graphnav.core.paths import PathArray
from graphnav.formats.reading import read_graph
from graphnav.navigation.cost_graph import CostGraph
from graphnav.navigation.index.building import build_labels


def cost_graph(graph, weight, directed):
    costs = (
        graph.edge_properties[weight].to_numpy(float, na_value=np.nan)
        if weight
        else np.ones(len(graph.sources))
    )
    return CostGraph.of(graph, costs, directed=directed)


@pytest.mark.parametrize(("costs", "directed"), list(product(oracle.COSTS, [True, False])))
def test_labels_give_networkxs_costs_and_loopless_paths_in_any_order(costs, directed):
    for seed in range(8):
        source = oracle.random_multigraph(seed, costs=costs, nodes=10 + 2 * seed)
        graph, arcs = read_graph(source), oracle.allowed(source, "toll", directed=directed)
        nodes = np.arange(len(source), dtype=np.int32)
        order = np.random.default_rng(seed).permutation(nodes) if seed % 2 else None
        labels, ranks = build_labels(cost_graph(graph, "toll", directed), order)
        assert sorted(ranks) == nodes.tolist()
        ends = np.array(list(product(nodes, repeat=2)))
        paths = labels.paths(ends)
        named = PathArray(paths.sizes, graph.name_array[paths.nodes]).split()
        for (a, b), path, cost in zip(graph.name_array[ends], named, paths.costs, strict=True):
            oracle.assert_route(arcs, path, cost, a, b)
        np.testing.assert_array_equal(labels.costs(ends), paths.costs)
        np.testing.assert_array_equal(labels.table(nodes, nodes).ravel(), paths.costs)


def test_the_sampled_order_halves_a_line():
    labels, _ = build_labels(cost_graph(read_graph(nx.path_graph(4096)), None, False))
    assert labels.mean_hubs < 1.5 * 12


def test_a_network_without_hubs_is_refused_early():
    graph = read_graph(nx.random_regular_graph(6, 6000, seed=1))
    with pytest.raises(InputError, match=r"does not suit.*With \d{3} of its 6,000 nodes"):
        build_labels(cost_graph(graph, None, False))


def assert_exact(graph, weight):
    costs = cost_graph(graph, weight, graph.directed)
    labels, _ = build_labels(costs)
    nodes = np.arange(len(graph.names), dtype=np.int32)
    sources = nodes[:: len(nodes) // 20 + 1].copy()
    expected = dijkstra(costs.matrix(), indices=sources)
    np.testing.assert_allclose(
        labels.table(sources, nodes), np.where(np.isinf(expected), np.nan, expected), rtol=1e-12
    )
    return labels


@pytest.mark.parametrize(
    ("file", "weight", "most_hubs"),
    [
        ("networks/rome99.gr", "weight", 40),
        ("roads/bremen_time.gr.gz", "weight", 35),
        ("roads/south_seattle_car.gr.gz", "weight", 72),
        ("roads/ChicagoRegional_net.tntp.gz", "free_flow_time", 90),
    ],
)
def test_road_networks_get_small_exact_labels(data, file, weight, most_hubs):
    assert assert_exact(read_graph(data / file), weight).mean_hubs < most_hubs


@pytest.mark.stress
def test_every_real_network_with_directions_or_costs_is_exact(data):
    with (data / "expected.tsv").open() as listing:
        files = [row["path"] for row in csv.DictReader(listing, delimiter="\t") if row["nodes"]]
    for file in files:
        graph = read_graph(
            data / file, **({"source_column": 3, "target_column": 5} if "openflights_routes" in file else {})
        )
        numeric = [
            key
            for key, column in graph.edge_properties.items()
            if column.dtype.kind in "if" and column.min() >= 0
        ]
        for weight in [None] * graph.directed + [key for key in numeric if key != "rows"][:2]:
            assert_exact(graph, weight)
