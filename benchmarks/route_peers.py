"""Route libraries, given the same arcs and costs as graphnav. Names go in and come out."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import fast_paths
import networkit
import numpy as np
import pandana
import pandas as pd
from scipy.sparse.csgraph import dijkstra


@contextmanager
def silenced():
    """pandana prints its progress from C++."""
    sys.stdout.flush()
    saved = os.dup(1)
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


class Peer:
    def __init__(self, cost_graph):
        self.names, self.positions = cost_graph.graph.names, cost_graph.graph.positions
        self.name_array, self.matrix = cost_graph.graph.name_array, cost_graph.matrix()
        arcs = self.matrix.tocoo()
        self.tails, self.heads, self.costs = arcs.row, arcs.col, arcs.data

    def ends(self, pairs):
        return [self.positions[source] for source, _ in pairs], [
            self.positions[target] for _, target in pairs
        ]

    def arcs(self, costs):
        return zip(self.tails.tolist(), self.heads.tolist(), costs.tolist(), strict=True)


class Pandana(Peer):
    def __init__(self, cost_graph):
        super().__init__(cost_graph)
        # It keeps a cost as thousandths in 32 bits.
        costs = pd.DataFrame({"cost": self.costs / self.costs.mean()})
        nowhere = pd.Series(np.zeros(len(self.names)))
        with silenced():
            self.network = pandana.Network(
                nowhere, nowhere, pd.Series(self.tails), pd.Series(self.heads), costs, twoway=False
            )

    def costs_of(self, pairs):
        return self.network.shortest_path_lengths(*self.ends(pairs))

    def routes(self, pairs):
        return [self.name_array[path].tolist() for path in self.network.shortest_paths(*self.ends(pairs))]


class FastPaths(Peer):
    def __init__(self, cost_graph):
        super().__init__(cost_graph)
        graph = fast_paths.PyInputGraph()
        # Its costs are integers above zero.
        for arc in self.arcs(np.ceil(1000 * self.costs / self.costs.mean()).clip(1).astype(int)):
            graph.add_edge(*arc)
        graph.freeze()
        self.graph = fast_paths.prepare(graph)

    def routes(self, pairs):
        find, names = fast_paths.create_calculator(self.graph).calc_path, self.names
        paths = (find(self.graph, *ends) for ends in zip(*self.ends(pairs), strict=True))
        return [path and [names[node] for node in path.get_nodes()] for path in paths]


class SciPy(Peer):
    def table(self, sources, targets):
        rows, columns = ([self.positions[name] for name in names] for names in (sources, targets))
        return dijkstra(self.matrix, indices=rows)[:, columns]


class NetworKit(Peer):
    def __init__(self, cost_graph):
        super().__init__(cost_graph)
        is_weighted, directed = bool((self.costs != 1).any()), bool(cost_graph.arcs.reverse)
        self.graph = networkit.Graph(len(self.names), weighted=is_weighted, directed=directed)
        for tail, head, cost in self.arcs(self.costs):
            if directed or tail < head:
                self.graph.addEdge(tail, head, cost)
        self.search = (
            networkit.distance.BidirectionalDijkstra if is_weighted else networkit.distance.BidirectionalBFS
        )

    def costs_of(self, pairs):
        return [
            self.search(self.graph, *ends, False).run().getDistance()
            for ends in zip(*self.ends(pairs), strict=True)
        ]

    def routes(self, pairs):
        # NetworKit 11 runs out of memory if a search object is run again with other ends.
        searches = (
            self.search(self.graph, *ends, True).run() for ends in zip(*self.ends(pairs), strict=True)
        )
        return [
            [source, *(self.names[node] for node in search.getPath()), target]
            for (source, target), search in zip(pairs, searches, strict=True)
        ]
