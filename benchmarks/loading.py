"""Loading a file, parsing included, against batched `UNWIND … MERGE` with a constraint."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.bench import race, ratio, table

GOALS = {"Slashdot": 3, "CAIDA": 3, "BA 500k": 3, "tree 300k": 1.8}


def merge(bench, file):
    """The peer is handed each undirected edge once, and stores what graphnav does: `rows` and `mutual`."""
    rows = pd.read_csv(file, sep=r"\s+", comment="#", header=None).to_numpy()
    rows = rows[rows[:, 0] != rows[:, 1]]
    edges = pd.DataFrame(np.sort(rows, axis=1)).value_counts(sort=False).reset_index()
    edges = edges.astype({0: str, 1: str}).to_numpy()
    for start in range(0, len(edges), 20_000):
        bench.peer("merge_edges", edges=edges[start : start + 20_000].tolist())


def run(bench):
    def tidy():
        for name in bench.db:
            bench.db.drop(name)
        bench.peer("merge_clear_edges")
        bench.peer("merge_clear_nodes")

    bench.peer("merge_constraint")
    row = table("Network", "Edges", "graphnav, edges/s", "`MERGE`, edges/s", "Ratio", "Goal")
    for name, file in bench.files(*GOALS):
        edges = bench.db.load(file, name).info().edges
        tidy()
        ours, theirs = race(partial(bench.db.load, file, name), partial(merge, bench, file), tidy=tidy)
        row(name, edges, edges / ours, edges / theirs, ratio(theirs / ours, GOALS[name]), f"{GOALS[name]}×")
