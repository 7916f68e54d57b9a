"""A strategy in one file, as docs/architecture.md describes it."""

import networkx as nx
import pytest

from graphnav.core.paths import PathArray
from graphnav.navigation.strategies import STRATEGIES
from graphnav.navigation.strategies.base import Strategy


class DepthFirst(Strategy):
    name = "depth-first"

    def finder(self, inputs):
        graph = inputs.graph
        plain = nx.Graph(sorted(zip(graph.sources.tolist(), graph.targets.tolist(), strict=True)))
        return lambda ends, seed: PathArray.of(
            [next(nx.all_simple_paths(plain, *pair)) for pair in ends.tolist()]
        )


def test_a_registered_strategy_serves_path_paths_and_evaluate(db, monkeypatch):
    monkeypatch.setitem(STRATEGIES, DepthFirst.name, DepthFirst())
    network = db.load(nx.cycle_graph(5), "ring")
    table = network.paths([(0, 4), (0, 1)], "depth-first")
    assert table["path"].tolist() == [list("01234"), list("01")]
    assert set(table["strategy"]) == {"depth-first"}
    assert [hop.phase for hop in network.explain(0, 4, "depth-first").hops] == ["depth-first"] * 4

    network.learn()
    every_pair = [(a, b) for a in range(5) for b in range(5) if a != b]
    row = network.evaluate(pairs="all").table.set_index("strategy").loc["depth-first"]
    assert row["mean_length"] == pytest.approx(network.paths(every_pair, "depth-first")["length"].mean())
    assert row["stretch"] > 1
