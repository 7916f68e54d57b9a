"""After any sequence of updates and edits in Browser, a network answers as a fresh load of its rows would."""

import random
from collections import Counter
from itertools import pairwise

import networkx as nx
import pandas as pd
import pytest

from graphnav.updating import update

BETWEEN = "MATCH (a:NavNode {network: 'n', name: $a})-[link:LINK]-(b:NavNode {name: $b}) "


class Model:
    """The rows that the network stands for, changed alongside it."""

    def __init__(self, db, cypher, dice, *, directed):
        self.db, self.cypher, self.dice, self.directed = db, cypher, dice, directed
        self.nodes = [f"v{number}" for number in range(14)]
        self.rows = [self.new_row() for _ in range(26)]
        self.network = self.load("n")

    def load(self, name):
        nodes = pd.DataFrame({":ID": self.nodes})
        return self.db.load(table(self.rows), name, nodes=nodes, directed=self.directed, replace=True)

    def new_row(self):
        return self.dice.choice(self.nodes), self.dice.choice(self.nodes), self.dice.randrange(3)

    def ends(self, row):
        return row[:2] if self.directed else tuple(sorted(row[:2]))

    def update(self):
        gone = self.dice.sample(self.rows, 3)
        keys = {(self.ends(row), row[2]) for row in gone}
        self.rows = [row for row in self.rows if (self.ends(row), row[2]) not in keys]
        self.nodes.append(f"new{self.dice.getrandbits(30)}")
        source, target, cost = self.dice.choice(self.rows)
        new = [self.new_row(), (self.dice.choice(self.nodes), self.nodes[-1], 1), (target, source, cost)]
        self.rows += new
        self.network.update(add=table(new), remove=table(gone))

    def set(self):
        row, cost = self.dice.choice(self.rows), self.dice.randrange(10, 10**6)
        alike = [each for each in self.rows if self.ends(each) == self.ends(row)]
        if len({each[2] for each in alike}) == 1:  # Parallel links that became equal would merge in a load.
            self.rows = [(*each[:2], cost) if each in alike else each for each in self.rows]
            assert self.network.update(set=table([(*row[:2], cost)])).set_links == 1

    def add_by_hand(self):
        self.rows.append(row := (*self.new_row()[:2], self.dice.randrange(10, 10**6)))
        self.cypher(
            "MATCH (a:NavNode {network: 'n', name: $row[0]}), (b:NavNode {network: 'n', name: $row[1]}) "
            "CREATE (a)-[:LINK {cost: $row[2]}]->(b)",
            row=row,
        )
        self.network.refresh()

    def cut_by_hand(self):
        a, b, _ = self.dice.choice(self.rows)
        self.rows = [row for row in self.rows if {*row[:2]} != {a, b}]
        self.cypher(BETWEEN + "DELETE link", a=a, b=b)
        self.network.refresh()

    def delete_by_hand(self):
        self.nodes.remove(node := self.dice.choice(self.nodes))
        self.rows = [row for row in self.rows if node not in row]
        self.cypher("MATCH (a:NavNode {network: 'n', name: $node}) DETACH DELETE a", node=node)
        self.network.refresh()


def table(rows):
    return pd.DataFrame(rows, columns=["source", "target", "cost"])


def links(network, *, directed):
    """Each link's ends, cost and rows. In an undirected network the arrow of a mutual link is either."""
    _, edges = network.to_pandas()
    return Counter(
        (
            (link["source"], link["target"])
            if directed or link.get("mutual") is not True
            else frozenset((link["source"], link["target"])),
            link["cost"],
            link.get("rows"),
        )
        for link in edges.astype(object).where(edges.notna(), None).to_dict("records")
    )


def learning(cypher):
    rows = cypher("MATCH (n:NavNode {network: 'n'}) RETURN n.name, n.flag, n.hotspot_rank IS NOT NULL")
    return {name: rest for name, *rest in rows}


def check(model, *, learned_directed):
    network, fresh = model.network, model.load("fresh")
    facts = ("nodes", "edges", "links", "components", "largest_component", "directed")
    ours, theirs = network.info(), fresh.info()
    assert [getattr(ours, fact) for fact in facts] == [getattr(theirs, fact) for fact in facts]
    assert links(network, directed=model.directed) == links(fresh, directed=model.directed)

    pairs = [(a, b) for a in model.nodes for b in model.nodes]
    for options in ({"engine": "cypher"}, {"weight": "cost"}):
        assert network.paths(pairs, **options)["cost"].equals(fresh.paths(pairs, **options)["cost"])

    arrows = nx.DiGraph([row[:2] for row in model.rows])
    arrows.add_nodes_from(model.nodes)
    for strategy in ("greedy", "landmark"):
        graph = arrows if learned_directed and strategy == "greedy" else arrows.to_undirected()
        memory, in_cypher = (network.paths(pairs, strategy, engine=engine) for engine in ("memory", "cypher"))
        # Where a strategy falls back to `shortest`, the engines may take different paths of one length.
        own = memory["strategy"] == strategy
        assert memory.drop(columns="path").equals(in_cypher.drop(columns="path"))
        assert memory["path"][own].tolist() == in_cypher["path"][own].tolist()
        for (source, target), path in zip(pairs, memory["path"], strict=True):
            assert isinstance(path, list) == nx.has_path(graph, source, target)
            if isinstance(path, list):
                assert (path[0], path[-1]) == (source, target)
                assert all(graph.has_edge(*hop) for hop in pairwise(path))


@pytest.mark.parametrize(
    ("seed", "directed", "learned_directed", "is_large"),
    [
        (0, False, False, True),
        (1, True, True, True),
        (2, False, True, True),
        (3, True, False, False),
        *(
            pytest.param(seed, seed % 2 > 0, seed % 4 > 1, seed % 8 > 1, marks=pytest.mark.stress)
            for seed in range(4, 12)
        ),
    ],
)
def test_random_changes_answer_as_a_fresh_load(
    db, cypher, monkeypatch, seed, directed, learned_directed, is_large
):
    monkeypatch.setattr(update, "is_worth_rebuilding", lambda *_: not is_large)
    model = Model(db, cypher, random.Random(seed), directed=directed)
    model.network.learn(pairs=300, hotspots=5, directed=learned_directed, engine="memory")
    learned = learning(cypher)
    by_hand = model.dice.sample([model.add_by_hand, model.cut_by_hand, model.delete_by_hand], 2)
    for step in model.dice.sample([model.update, model.update, model.set, *by_hand], 5):
        model.network.index(weight="cost")
        step()
        check(model, learned_directed=learned_directed)
        assert learning(cypher) == {node: learned.get(node, [0, False]) for node in model.nodes}
