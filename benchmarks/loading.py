"""Loading a file, parsing included, against batched `UNWIND … MERGE` with a constraint."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav.formats.reading import read_graph

GOALS = {"Slashdot": 3, "CAIDA": 3, "BA 500k": 3, "tree 300k": 1.8}


def load(bench, file):
    bench.db.load(file, f"run {next(RUN_NUMBERS)}")


def merge(bench, file):
    """The peer is handed each undirected edge once, and stores what graphnav does: `rows` and `mutual`."""
    rows = pd.read_csv(file, sep=r"\s+", comment="#", header=None).to_numpy()
    rows = rows[rows[:, 0] != rows[:, 1]] + next(RUN_NUMBERS) * 1_000_000  # Each run makes new nodes.
    edges = pd.DataFrame(np.sort(rows, axis=1)).value_counts(sort=False).reset_index()
    edges = edges.astype({0: str, 1: str}).to_numpy()
    for start in range(0, len(edges), 20_000):
        bench.peer("merge_edges", edges=edges[start : start + 20_000].tolist())


def run(bench):
    bench.peer("merge_constraint")
    row = table("Network", "Edges", "graphnav, edges/s", "`MERGE`, edges/s", "Ratio", "Goal")
    for name, file in bench.files(*GOALS):
        ours, theirs = race(partial(load, bench, file), partial(merge, bench, file))
        edges = len(read_graph(file).sources)
        row(name, edges, edges / ours, edges / theirs, ratio(theirs / ours, GOALS[name]), f"{GOALS[name]}×")
