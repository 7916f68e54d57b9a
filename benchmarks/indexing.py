"""`index` through the command line, on a large road-like network and on one that does not suit it."""

import time
from contextlib import suppress

import pandas as pd

from benchmarks.bench import table
from benchmarks.size import visits
from graphnav import InputError
from graphnav.papers.navigation.hub_orders import street_grid


def run(bench):
    streets = street_grid(250_000, 1)
    links = pd.DataFrame({"a": streets.graph.sources, "b": streets.graph.targets, "cost": streets.link_costs})
    back = links.assign(a=links["b"], b=links["a"], cost=links["cost"] * 1.1).sample(frac=0.9, random_state=1)
    network = bench.db.load(
        pd.concat([links, back]), "streets", source="a", target="b", weight="cost", directed=True
    )
    row = table("`index`", "Seconds", "Python, GB (goal 4)", "Server, GB (goal 6)", "Hubs in a label")
    measured = visits(bench, "index", "streets")
    row("250,000 junctions, directed", *measured, network.info().indexes[0]["mean_hubs"])
    for network in bench.networks("Gnutella"):
        began = time.perf_counter()
        with suppress(InputError):
            network.index()
        hubs = [index["mean_hubs"] for index in network.info().indexes]
        row(network.name, time.perf_counter() - began, "", "", *(hubs or ["refused"]))
