"""Building hub labels within a budget."""

import math
import time

import numpy as np

from graphnav.core.graph import Indices
from graphnav.core.machine import require_memory
from graphnav.core.progress import progress
from graphnav.errors import InputError
from graphnav.navigation.cost_graph import CostGraph
from graphnav.navigation.index.labelling import ENTRIES, HUBS, Labelling, Search, add_hubs
from graphnav.navigation.index.labels import HOPS_SHIFT, PLACE_MASK, HubLabels
from graphnav.navigation.index.ordering import Sample, add_sampled_hubs

MOST_MEAN_HUBS = 256
MOST_ENTRIES = 100_000_000
MOST_SECONDS = 900
MOST_NODES = 1 << 63 - HOPS_SHIFT
"""A step has room to count this many hops."""
BYTES_AN_ENTRY, BYTES_A_NODE = 36, 1_000
ENTRIES_A_CALL = 1_000_000
TICKS = 1_000
_SEARCH_INSTEAD = "Nothing was stored, and searching still answers."


def build_labels(
    graph: CostGraph, order: Indices | None = None, most_mean_hubs: int = MOST_MEAN_HUBS
) -> tuple[HubLabels, Indices]:
    """Labels for the hubs in `order`, by default a sampled one, and each node's rank in it.

    Raises:
        InputError: The labels pass their budget of entries, memory or time.
    """
    nodes, rows = graph.arcs.nodes, graph.arcs.nodes + graph.arcs.reverse
    if nodes > MOST_NODES:
        raise InputError(f"An index holds up to {MOST_NODES:,} nodes, not {nodes:,}. {_SEARCH_INSTEAD}")
    budget, deadline = min(MOST_ENTRIES, most_mean_hubs * rows), time.monotonic() + MOST_SECONDS
    require_memory(
        "An index of this network", budget * BYTES_AN_ENTRY + nodes * BYTES_A_NODE, _SEARCH_INSTEAD
    )
    labelling, search = Labelling.blank(graph.arcs, graph.costs, budget), Search.on(graph.arcs)
    sample, totals, shown = Sample.blank(nodes, rows), labelling.totals, 0
    with progress("Indexing", TICKS) as advance:
        while totals[HUBS] < nodes:
            if order is None:
                add_sampled_hubs(labelling, search, sample, budget)
            else:
                add_hubs(labelling, search, order, min(budget, int(totals[ENTRIES]) + ENTRIES_A_CALL))
            if totals[ENTRIES] > budget or labelling.sizes.max() > PLACE_MASK or time.monotonic() > deadline:
                raise InputError(
                    f"This network does not suit an index, as its shortest paths share too few nodes. With "
                    f"{totals[HUBS]:,} of its {nodes:,} nodes as hubs, a label held {totals[ENTRIES] / rows:,.0f} on "
                    f"average. The budget is {budget // rows:,}, and {MOST_SECONDS // 60} minutes. {_SEARCH_INSTEAD}"
                )
            # Each doubling of the hubs takes about as long as the last.
            done = int(TICKS * math.log1p(totals[HUBS]) / math.log1p(nodes))
            advance(done - shown)
            shown = done
    return labelling.finished(), labelling.ranks.astype(np.int32)
