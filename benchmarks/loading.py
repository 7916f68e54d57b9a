"""Loading a file, parsing included, against batched `UNWIND … MERGE` of the same links, with a constraint."""

from functools import partial

import pandas as pd

from benchmarks.bench import RUN_NUMBERS, race, ratio, table
from graphnav.formats.reading import read_graph

GOALS = {"Slashdot": 3, "CAIDA": 3, "BA 500k": 3, "tree 300k": 1.8}


def load(bench, file):
    bench.db.load(file, f"run {next(RUN_NUMBERS)}")


def merge(bench, file, is_sorted):
    """A peer's nodes have a name and nothing else, so each run needs new names."""
    rows = pd.read_csv(file, sep=r"\s+", comment="#", header=None)
    rows = rows.sort_values([0, 1]) if is_sorted else rows
    edges = (rows.to_numpy() + next(RUN_NUMBERS) * 1_000_000).astype(str)
    for start in range(0, len(edges), 20_000):
        bench.peer("merge_rows", edges=edges[start : start + 20_000].tolist())


def rivals(bench, file):
    return partial(load, bench, file), partial(merge, bench, file, False), partial(merge, bench, file, True)


def run(bench):
    bench.peer("constrain_name")
    # Java goes on compiling for several loads, which would count against whichever network came first.
    for _, file in bench.files("BA 500k"):
        race(*rivals(bench, file), runs=1)
    row = table("Links/s", "Links", "graphnav", "Goal", "`MERGE`, rows as they come", "`MERGE`, sorted")
    for name, file in bench.files(*GOALS):
        ours, *theirs = race(*rivals(bench, file))
        links, goal = len(read_graph(file).sources), GOALS[name]
        cells = (f"{links / time:,.0f} ({ratio(time / ours, goal)})" for time in theirs)
        row(name, links, links / ours, f"{goal}×", *cells)
