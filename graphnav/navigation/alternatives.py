"""The cheapest loopless paths, by Yen's algorithm."""

from scipy.sparse.csgraph import yen

from graphnav.core.loops import follow
from graphnav.navigation.cost_graph import read_cost_graph
from graphnav.navigation.request import Metric
from graphnav.store.snapshot import Snapshot


def cheapest_loopless(
    snapshot: Snapshot, metric: Metric, ends: list[tuple[int, int]], count: int
) -> list[list[int]]:
    """Up to `count` paths between any of the pairs, cheapest first. Each passes through other nodes than the rest."""
    graph = snapshot.keep(read_cost_graph, metric)
    found: list[tuple[float, list[int]]] = []
    for source, target in ends:
        if source == target:
            found.append((0, [source]))
            continue
        costs, parents = yen(graph.matrix(source), source, target, count, return_predecessors=True)
        found += zip(
            costs.tolist(), (follow(row.tolist(), target, source)[::-1] for row in parents), strict=True
        )
    return [nodes for _, nodes in sorted(found, key=lambda path: path[0])[:count]]
