"""One ball, found in memory."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from graphnav.store.snapshot import Snapshot


def find_ball(snapshot: Snapshot, centre: int, radius: int) -> tuple[list[str], list[str], int]:
    """The names in a ball, the names on its boundary, and its cut."""
    names, adjacency = snapshot.names, snapshot.adjacency
    arcs = (np.ones(len(adjacency.neighbours)), adjacency.neighbours, adjacency.offsets)
    distance = dijkstra(csr_array(arcs, shape=(len(names), len(names))), indices=[centre], limit=radius)[0]
    inside, tails = np.isfinite(distance), adjacency.tails
    leaving = tails[inside[tails] & ~inside[adjacency.neighbours]]
    nearest_first = np.argsort(distance, kind="stable")[: inside.sum()]
    return [names[node] for node in nearest_first], [names[node] for node in np.unique(leaving)], len(leaving)
