"""Where walkers may go."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.graph import Graph, Indices
from graphnav.store.snapshot import Snapshot


class WalkGraph(NamedTuple):
    """Arcs on which any two nodes of a component reach each other.

    With directions these are the strong components, and the arcs between them are left out, so no sink traps a walker.
    """

    arcs: Arcs
    components: Indices

    @classmethod
    def of(cls, graph: Graph, *, directed: bool) -> "WalkGraph":
        if not directed:
            return cls(Arcs(*graph.adjacency, 0), graph.components)
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        nodes, (_, tails, heads) = len(graph.names), arrows(graph)
        matrix = coo_array((np.ones(len(tails), bool), (tails, heads)), shape=(nodes, nodes))
        # Numbered in the order of their first nodes, whatever order SciPy finds them in.
        components = pd.factorize(connected_components(matrix, connection="strong")[1])[0].astype(np.int32)
        inside = components[tails] == components[heads]
        return cls(Arcs.of(nodes, tails[inside], heads[inside], directed=True), components)

    @property
    def directed(self) -> bool:
        return self.arcs.reverse > 0


def read_arrows(snapshot: Snapshot, directed: bool) -> Graph:
    """The topology, with the `mutual` marks if an undirected network is to be followed along its arrows."""
    return snapshot.with_link_columns(["mutual"] if directed and not snapshot.entry.directed else [])
