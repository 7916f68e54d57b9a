"""`update` of 100 links in a learned network, against loading and learning it again."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.bench import RUN_NUMBERS, race, ratio, table

LINKS, GOAL = 100, 10


def load_and_learn(bench, file):
    """Under a new name, so that deleting the old network is not counted against it."""
    network = bench.db.load(file, f"run {next(RUN_NUMBERS)}")
    network.learn()
    return network


def updates(network, file):
    """Each kind of update, as a function that takes other links each time."""
    dice = np.random.default_rng(1)
    rows = pd.read_csv(file, sep=" ", names=["source", "target"]).sample(frac=1, random_state=1)
    stored = (rows[start : start + LINKS] for start in range(0, len(rows), LINKS))

    def new():
        # A tenth of the ends are new nodes.
        return pd.DataFrame(
            dice.integers(rows.to_numpy().max() * 10 // 9, size=(LINKS, 2)), columns=rows.columns
        )

    return {
        "add 100": lambda: network.update(add=new()),
        "remove 100": lambda: network.update(remove=next(stored)),
        "add 50, remove 50": lambda: network.update(add=new()[:50], remove=next(stored)[:50]),
        "set 100": lambda: network.update(set=next(stored).assign(cost=1.5)),
    }


def run(bench):
    row = table("Seconds", "Links", "`update`", f"Ratio (goal {GOAL}×)", "`load` and `learn`")
    for name, file in bench.files("BA 500k"):
        kinds = updates(load_and_learn(bench, file), file)
        *ours, again = race(*kinds.values(), partial(load_and_learn, bench, file))
        for kind, time in zip(kinds, ours, strict=True):
            row(name, kind, time, ratio(again / time, GOAL), again)
