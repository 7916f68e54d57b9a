"""A checksum of every link's ends and of the values that its cost depends on.

An index is checked against it before each use, since a link anywhere may have become cheaper. Floats enter with
all their bits, by arithmetic that is exact in both Cypher and NumPy.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphnav.errors import InputError
from graphnav.navigation.request import GEO, HOPS
from graphnav.navigation.weights import geo_keys
from graphnav.store.catalogue import IndexFacts
from graphnav.store.changes import PRIME, mixed_ends
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    import numpy as np

    from graphnav.core.graph import Graph
    from graphnav.navigation.cost_graph import CostGraph


def matches_network(snapshot: Snapshot, facts: IndexFacts) -> bool:
    """Whether an index has all its labels, and the stored links have the checksum that it was built for."""
    try:
        node_keys = geo_keys(snapshot) if facts.weight == GEO else ()
    except InputError:
        return False
    found = snapshot.totals(
        "index/checksum",
        id=facts.id,
        link_keys=[] if facts.weight in (HOPS, GEO) else [facts.weight],
        node_keys=node_keys,
        with_mutual=facts.directed and not snapshot.entry.directed,
        scale=facts.scale,
    )
    return found == [snapshot.nodes, facts.checksum]


def checksum_of(snapshot: Snapshot, costs: CostGraph, weight: str) -> tuple[int, float]:
    """What index/checksum.cypher gives for the costs that are in memory, and the scale that it then needs."""
    import numpy as np

    from graphnav.navigation.cost_graph import read_coordinates

    graph, scale = costs.graph, 1.0
    columns: list[np.ndarray] = []
    if weight == GEO:
        places = snapshot.keep(read_coordinates)
        columns = [*places[graph.sources].T, *places[graph.targets].T]
    elif weight != HOPS:
        columns = [costs.link_costs]
        # With every cost scaled to 1 or more, its fraction fits in 52 bits.
        scale = 2.0 ** min(
            200, -int(np.floor(np.log2(costs.link_costs[costs.link_costs > 0].min(initial=1))))
        )
    return links_checksum(graph, columns, scale, with_mutual=costs.arcs.reverse > 0), scale


def links_checksum(graph: Graph, columns: list[np.ndarray], scale: float, *, with_mutual: bool) -> int:
    """The sum over some links, so that a change to a few of them can be added to it."""
    import numpy as np

    from graphnav.core.arcs import mutual_links

    sums = mixed_ends(graph.sources, graph.targets) + (mutual_links(graph) if with_mutual else 0)
    for column in columns:
        fraction, whole = np.modf(np.fmod(np.nan_to_num(column) * scale, PRIME))
        mixed = (whole.astype(np.int64) + 1) * 7919 + np.fmod((fraction * 2.0**52).astype(np.int64), PRIME)
        sums = np.fmod(sums * 31 + np.where(np.isnan(column), 0, mixed), PRIME)
    return int((sums * sums % PRIME).sum())
