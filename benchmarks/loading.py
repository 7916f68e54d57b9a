"""Loading a file, parsing included, against batched `UNWIND … MERGE` with a constraint."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav.formats.reading import read_graph

GOALS = {"Slashdot": 3, "CAIDA": 3, "BA 500k": 3, "tree 300k": 1.8}


def load(bench, file):
    bench.db.load(file, f"run {next(RUN_NUMBERS)}")


def as_they_come(rows):
    return rows.astype(str)


def sorted_once(rows):
    edges = pd.DataFrame(np.sort(rows, axis=1)).value_counts(sort=False).reset_index()
    return edges.astype({0: str, 1: str}).to_numpy()


def merge(bench, query, prepare, file):
    """A peer's nodes have a name and nothing else, so each run needs new names."""
    rows = pd.read_csv(file, sep=r"\s+", comment="#", header=None).to_numpy()
    edges = prepare(rows[rows[:, 0] != rows[:, 1]] + next(RUN_NUMBERS) * 1_000_000)
    for start in range(0, len(edges), 20_000):
        bench.peer(query, edges=edges[start : start + 20_000].tolist())


def rivals(bench, file):
    return (
        partial(load, bench, file),
        partial(merge, bench, "merge_rows", as_they_come, file),
        partial(merge, bench, "merge_sorted", sorted_once, file),
    )


def run(bench):
    bench.peer("constrain_name")
    # Java goes on compiling for several loads, which would count against whichever network came first.
    for _, file in bench.files("BA 500k"):
        race(*rivals(bench, file), runs=2)
    row = table("Edges/s", "Edges", "graphnav", "Goal", "`MERGE`, rows as they come", "`MERGE`, sorted edges")
    for name, file in bench.files(*GOALS):
        ours, *theirs = race(*rivals(bench, file), runs=5)
        edges, goal = len(read_graph(file).sources), GOALS[name]
        cells = (f"{edges / time:,.0f} ({ratio(time / ours, goal)})" for time in theirs)
        row(name, edges, edges / ours, f"{goal}×", *cells)
