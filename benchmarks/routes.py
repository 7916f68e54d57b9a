"""Exact routes along the arrows, with and without an index, beside contraction hierarchies, GDS and APOC."""

from collections import defaultdict
from functools import partial

import numpy as np
from scipy.sparse.csgraph import connected_components

from benchmarks.bench import HERE, cell, race, ratio, table
from benchmarks.route_peers import FastPaths, NetworKit, Pandana, SciPy
from graphnav.navigation.cost_graph import CostGraph
from graphnav.navigation.index.building import build_labels
from graphnav.store.connection import query_text

ROADS = {"Bremen": "weight", "Chicago": "free_flow_time", "Seattle": "weight"}
INDEXED_PAIRS, PEER_PAIRS, SEARCHED_PAIRS, CYPHER_PAIRS, GDS_PAIRS, SIDE = (
    100_000,
    10_000,
    500,
    2_000,
    40,
    1_000,
)


def pairs_with_routes(costs):
    """Random pairs in the largest strong component."""
    _, components = connected_components(costs.matrix(), connection="strong")
    names = costs.graph.name_array[components == np.bincount(components).argmax()]
    return [tuple(pair) for pair in np.random.default_rng(1).choice(names, (INDEXED_PAIRS, 2)).tolist()]


def per_pair(*jobs):
    """Race jobs given as (function, pairs), and give each one's microseconds a pair."""
    times = race(*(partial(work, pairs) for work, pairs in jobs))
    return [time / len(pairs) * 1e6 for time, (_, pairs) in zip(times, jobs, strict=True)]


def searching(network, costs, weight, pairs):
    some = pairs[:SEARCHED_PAIRS]
    limit = float(np.quantile(costs.link_costs, 0.999))
    filtered = CostGraph.of(
        costs.graph, np.where(costs.link_costs < limit, costs.link_costs, np.nan), directed=True
    )
    for job, graph, filters in (
        ("Routes, no index", costs, []),
        ("Routes, filtered", filtered, [f"{weight}<{limit}"]),
    ):
        ours, theirs = per_pair(
            (partial(network.paths, weight=weight, where=filters), some), (NetworKit(graph).routes, some)
        )
        yield f"{job}, µs", ours, "NetworKit", theirs, 2


def in_python(network, costs, weight, pairs):
    ours, pandana, fast = race(*(partial(build, costs) for build in (build_labels, Pandana, FastPaths)))
    yield "Building the index, s", ours, "pandana", pandana, 1
    yield "Building the index, s", ours, "fast_paths", fast, None

    pandana, some = Pandana(costs), pairs[:PEER_PAIRS]
    ours, theirs = per_pair(
        (lambda pairs: network.distances(pairs=pairs, weight=weight), pairs), (pandana.costs_of, some)
    )
    yield "Costs of many pairs, µs", ours, "pandana", theirs, 10
    ours, fast, slow = per_pair(
        (partial(network.paths, weight=weight), pairs),
        (FastPaths(costs).routes, some),
        (pandana.routes, some),
    )
    yield "Routes of many pairs, µs", ours, "fast_paths", fast, 3
    yield "Routes of many pairs, µs", ours, "pandana", slow, None

    sources, targets = map(list, zip(*pairs[:SIDE], strict=True))
    ours, *samples = race(
        partial(network.distances, sources, targets, weight=weight),
        partial(SciPy(costs).table, sources[:50], targets),
        partial(pandana.costs_of, [(source, target) for source in sources[:50] for target in targets]),
    )
    best, peer = min(zip(samples, ("SciPy", "pandana"), strict=True))
    yield "A 1,000 × 1,000 table, ms", ours * 1e3, peer, best * SIDE / 50 * 1e3, 10


def in_cypher(bench, network, weight, pairs):
    given = {"network": network.name, "weight": weight}

    def ask(query, pairs):
        return bench.run(query_text(query), pairs=pairs, directed=True, **given)

    def ask_peer(query, names, pairs):
        return bench.peer(query, pairs=pairs, names=names, **given)

    bench.peer("gds_project_costs", **given)
    for job, count, goal in ("cost", CYPHER_PAIRS, 100), ("route", CYPHER_PAIRS // 4, 10):
        ours, *theirs = per_pair(
            (partial(ask, f"index/{job}"), pairs[:count]),
            (partial(ask_peer, "gds_route", job == "route"), pairs[:GDS_PAIRS]),
            (partial(ask_peer, "apoc_route", job == "route"), pairs[:GDS_PAIRS]),
        )
        best, peer = min(zip(theirs, ("GDS", "APOC"), strict=True))
        yield f"A {job} in plain Cypher, µs", ours, peer, best, goal
    ours, theirs = race(
        partial(bench.command, "path", network.name, *pairs[0], "--weight", weight),
        partial(bench.python, HERE / "peers/one_query.py", "gds_route", network.name, *pairs[0]),
        runs=5,
    )
    yield "`graphnav path`, whole process, s", ours, "a GDS script", theirs, 1
    bench.peer("gds_drop")


def on_roads(bench, name, file):
    network, weight = bench.db.load(file, name), ROADS[name]
    graph = network.graph()
    costs = CostGraph.of(graph, graph.edge_properties[weight].to_numpy(float), directed=True)
    pairs = pairs_with_routes(costs)
    yield from searching(network, costs, weight, pairs)
    network.index(weight)
    yield from in_python(network, costs, weight, pairs)
    yield from in_cypher(bench, network, weight, pairs)


def by_hops(bench, name, file):
    network = bench.db.load(file, name, **({"source": 3, "target": 5} if name == "OpenFlights" else {}))
    graph = network.graph()
    network.index()
    hops = CostGraph.of(graph, np.ones(len(graph.sources)), directed=graph.directed)
    pairs, peer = pairs_with_routes(hops), NetworKit(hops)
    some = pairs[:PEER_PAIRS]
    costs, their_costs, routes, their_routes = per_pair(
        (lambda pairs: network.distances(pairs=pairs), pairs),
        (peer.costs_of, some),
        (network.paths, pairs),
        (peer.routes, some),
    )
    yield "Hops of many pairs, µs", costs, "NetworKit", their_costs, 10
    yield "Routes by hops, µs", routes, "NetworKit", their_routes, 10


def show(results):
    """A row for each job and a column for each network, from each one's (job, our time, peer, its time, goal)."""
    rows = defaultdict(list)
    for measured in results.values():
        for place, (job, ours, peer, theirs, goal) in enumerate(measured):
            rows[place, job, goal].append((ours, peer, theirs))
    row = table("Ours against theirs", "Peer", "Goal", *results)
    for (_, job, goal), cells in rows.items():
        peers = " or ".join(dict.fromkeys(peer for _, peer, _ in cells))
        figures = (
            f"{cell(ours)} / {cell(theirs)} ({ratio(theirs / ours, goal or 0)})" for ours, _, theirs in cells
        )
        row(job, peers, f"{goal}×" if goal else "", *figures)


def run(bench):
    show({name: list(on_roads(bench, name, file)) for name, file in bench.files(*ROADS)})
    show(
        {
            name: list(by_hops(bench, name, file))
            for name, file in bench.files("facebook", "Enron", "OpenFlights")
        }
    )
