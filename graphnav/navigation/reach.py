"""Everything that can be reached within a cost."""

import math
from numbers import Real

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import dijkstra

from graphnav.errors import InputError
from graphnav.navigation.cost_graph import read_cost_graph
from graphnav.navigation.dispatch import noted, plan_of
from graphnav.navigation.request import Request
from graphnav.store.finding import resolve
from graphnav.store.snapshot import Snapshot


def within(snapshot: Snapshot, text: str, limit: float, request: Request) -> pd.DataFrame:
    """`name` and `cost` of every node that passes the filters and costs at most `limit` to reach, cheapest first."""
    if not isinstance(limit, Real) or math.isnan(limit) or limit < 0:
        raise InputError(f"The cost must be a number that is 0 or more, not {limit!r}.")
    plan, start = plan_of(snapshot, request), resolve(snapshot, text, request.by).position
    graph = snapshot.keep(read_cost_graph, plan.metric)
    costs = dijkstra(graph.matrix(start), indices=[start], limit=float(limit))[0]
    reached = np.flatnonzero(np.isfinite(costs) & ~graph.blocked)
    nodes = np.append(start, reached[reached != start])
    nodes = nodes[costs[nodes].argsort(kind="stable")]
    table = pd.DataFrame(
        {"name": pd.Series(snapshot.topology.name_array[nodes], dtype="str"), "cost": costs[nodes]}
    )
    return noted(table, snapshot, plan)
