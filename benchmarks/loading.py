"""Loading a file, parsing included, against batched `UNWIND … MERGE` with constraints."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav.formats.reading import read_graph

GOALS = {"Slashdot": 3, "CAIDA": 3, "BA 500k": 3, "tree 300k": 1.8}


def load(bench, file):
    bench.db.load(file, f"run {next(RUN_NUMBERS)}")


def merge(bench, query, file):
    """A peer is handed each undirected edge once, sorted, and stores `rows` and `mutual` as graphnav does."""
    rows = pd.read_csv(file, sep=r"\s+", comment="#", header=None).to_numpy()
    run = next(RUN_NUMBERS)
    rows = rows[rows[:, 0] != rows[:, 1]] + run * 1_000_000  # Each run makes new nodes.
    edges = pd.DataFrame(np.sort(rows, axis=1)).value_counts(sort=False).reset_index()
    edges = edges.astype({0: str, 1: str}).to_numpy()
    for start in range(0, len(edges), 20_000):
        bench.peer(query, network=f"run {run}", edges=edges[start : start + 20_000].tolist())


def rivals(bench, file):
    peers = (partial(merge, bench, query, file) for query in ("merge_same_keys", "merge_names_only"))
    return partial(load, bench, file), *peers


def run(bench):
    for keys in ("name", "network_name", "network_index"):
        bench.peer(f"constrain_{keys}")
    # Java goes on compiling for several loads, which would count against whichever network came first.
    for _, file in bench.files("BA 500k"):
        race(*rivals(bench, file), runs=2)
    row = table("Edges/s", "Edges", "graphnav", "Goal", "`MERGE`, same keys", "`MERGE`, names only")
    for name, file in bench.files(*GOALS):
        ours, *theirs = race(*rivals(bench, file), runs=5)
        edges, goal = len(read_graph(file).sources), GOALS[name]
        cells = (f"{edges / time:,.0f} ({ratio(time / ours, goal)})" for time in theirs)
        row(name, edges, edges / ours, f"{goal}×", *cells)
