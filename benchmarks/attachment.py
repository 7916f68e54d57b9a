"""`attachment` against the literal NetworkX version that the tests hold it to, on the same snapshots."""

from functools import partial

from benchmarks.bench import race, ratio, seconds, table
from graphnav import Network
from graphnav.growth.attachment import score_rules
from tests.growth import literal_attachment as literal

RADIUS, SNAPSHOTS = 2, 20


def measure(bench, file):
    """NetworkX takes seconds for each snapshot, so there are few, and it runs once."""
    network = bench.db.load(file, "timed")
    graph, options = network.graph(), {"radius": RADIUS, "snapshots": SNAPSHOTS}
    rows = list(
        zip(graph.sources.tolist(), graph.targets.tolist(), graph.edge_properties["time"], strict=True)
    )
    ours, from_neo4j, by_default = race(
        partial(score_rules, graph, "time", **options),
        lambda: Network(bench.db.connection, network.name).attachment("time", **options),
        partial(score_rules, graph, "time"),
    )
    peer = seconds(partial(literal.gains, rows, **options))
    row = table(
        f"`attachment`, k ≤ {RADIUS}, {SNAPSHOTS} snapshots, s",
        "In memory",
        "NetworkX",
        "Ratio (goal 100×)",
        "With the read from Neo4j",
        "In memory, default options",
    )
    row(file.name.partition(".")[0], ours, peer, ratio(peer / ours, 100), from_neo4j, by_default)


def run(bench):
    for _, file in bench.files("CollegeMsg"):
        measure(bench, file)
