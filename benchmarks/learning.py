"""Walk steps a second in both engines, and `learn` as a whole against one write to every edge."""

from functools import partial

import igraph

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav import Network
from graphnav.learning.learn import start_totals
from graphnav.learning.totals import cypher_walkers, memory_walkers
from graphnav.store.lease import settled_entry
from graphnav.store.snapshot import Snapshot

MEMORY_STEPS, CYPHER_STEPS, IGRAPH_STEPS, GDS_STEPS = 100_000_000, 10_000_000, 3_000_000, 3_000_000
NAIVE_WALKERS, NAIVE_STEPS = 200, 100


def walk(graph, walkers, pairs):
    """Meeting and rewards are included, and only the steps up to each meeting count."""
    totals = start_totals(graph, pairs, 1, walkers)
    totals.walk_to(pairs)
    return totals.steps


def step_rates(bench, network):
    connection = bench.db.connection
    snapshot = Snapshot(connection, settled_entry(connection, network.name))
    graph = snapshot.topology
    steps_a_pair = walk(graph, memory_walkers, 10_000) / 10_000
    memory_pairs, cypher_pairs = int(MEMORY_STEPS / steps_a_pair), int(CYPHER_STEPS / steps_a_pair)
    peer = igraph.Graph(
        len(graph.names), list(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True))
    )
    hub = int(graph.adjacency.degrees.argmax())
    gds_length = GDS_STEPS // len(graph.names)
    with bench.projected(network):
        times = race(
            partial(walk, graph, memory_walkers, memory_pairs),
            partial(peer.random_walk, hub, IGRAPH_STEPS),
            partial(walk, graph, cypher_walkers(snapshot), cypher_pairs),
            partial(
                bench.peer,
                "walk_step_by_step",
                network=network.name,
                walkers=NAIVE_WALKERS,
                steps=NAIVE_STEPS,
            ),
            partial(bench.peer, "gds_walk_sent", length=gds_length + 1),
            partial(bench.peer, "gds_walk_counted", length=gds_length + 1),
        )
    memory_steps, cypher_steps = (
        walk(graph, memory_walkers, pairs) for pairs in (memory_pairs, cypher_pairs)
    )
    naive_steps, gds_steps = NAIVE_WALKERS * NAIVE_STEPS, gds_length * len(graph.names)
    steps = memory_steps, IGRAPH_STEPS, cypher_steps, naive_steps, gds_steps, gds_steps
    return [taken / time / 1e6 for taken, time in zip(steps, times, strict=True)]


def write_every_edge(bench, ids):
    value = next(RUN_NUMBERS) / 7  # Neo4j skips a write that changes nothing.
    for start in range(0, len(ids), 20_000):
        batch = ids[start : start + 20_000]
        bench.peer("write_property", ids=batch, values=[value] * len(batch))


def learn_afresh(bench, name):
    """A new handle has nothing in memory, and a new seed changes every reward."""
    Network(bench.db.connection, name).learn(seed=next(RUN_NUMBERS))


def run(bench):
    wholes = []
    in_cypher = "cypher", "Step by step (goal 50×)", "GDS, walks sent (0.5×)", "GDS, only counted (0.5×)"
    row = table("Million steps/s", "memory", "igraph (goal 5×)", *in_cypher)
    for network in bench.networks("facebook", "Enron", "Slashdot"):
        memory, peer, cypher, *others = step_rates(bench, network)
        cells = [
            f"{rate:.3g} ({ratio(cypher / rate, goal)})"
            for rate, goal in zip(others, (50, 0.5, 0.5), strict=True)
        ]
        row(network.name, memory, f"{peer:.3g} ({ratio(memory / peer, 5)})", cypher, *cells)
        if network.info().edges > 400_000:
            [[ids]] = bench.peer("link_ids", network=network.name)
            times = race(partial(learn_afresh, bench, network.name), partial(write_every_edge, bench, ids))
            wholes.append((network.name, *times))

    row = table("Seconds", "`learn`", "One write to every edge", "Ratio (goal: within 3×)")
    for name, ours, floor in wholes:
        row(name, ours, floor, f"{ours / floor:.2f}×" if ours <= 3 * floor else f"**{ours / floor:.2f}×**")
