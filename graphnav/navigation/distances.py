"""Costs without their paths: of pairs, or of a table of sources by targets."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import dijkstra

from graphnav.core.batches import spans
from graphnav.core.graph import Indices, NamedPairs
from graphnav.core.machine import require_memory
from graphnav.core.progress import progress
from graphnav.errors import InputError
from graphnav.formats.tables.pair_sources import named_pairs
from graphnav.formats.tables.pairs import read_names
from graphnav.navigation.cost_graph import Costs, read_cost_graph
from graphnav.navigation.dispatch import Plan, noted, plan_of
from graphnav.navigation.ends import Ends
from graphnav.navigation.engines import Engine, MemoryEngine, engine_for, route
from graphnav.navigation.index import Indexed, advise_index
from graphnav.navigation.request import Request
from graphnav.store.reader import Reader
from graphnav.store.snapshot import Snapshot

FEW_TARGETS = 4
"""Up to this many, a bidirectional search for each pair is quicker than one of the whole network for each source."""
CELLS_A_SEARCH = 5_000_000
BYTES_A_ROW = 100


@dataclass(frozen=True)
class _NodeNames:
    """Answers `name in names` from the database."""

    reader: Reader

    def __contains__(self, name: object) -> bool:
        return self.reader.read(
            lambda snapshot: bool(snapshot.read("network/nodes", names=[name])[0]["names"])
        )


def find_distances(reader: Reader, sources: Any, targets: Any, pairs: Any, request: Request) -> pd.DataFrame:
    """Read the nodes that `Network.distances` was given, and answer for them."""
    if pairs is not None and (sources is not None or targets is not None):
        raise InputError("Give either pairs, or sources and targets.")
    if pairs is None and sources is None:
        raise InputError("Give the sources, or pairs.")
    known = _NodeNames(reader)
    listed = None if pairs is None else named_pairs(pairs)
    if targets is None and isinstance(sources, str | os.PathLike) and sources != "-":
        # A file by itself holds pairs if both its columns name nodes. "New York" on a line is one name.
        with suppress(InputError):
            found = named_pairs(sources)
            listed = found if all(found.names[end] in known for end in found.ends[:1].ravel()) else None
    if listed is not None:
        return reader.read(partial(pair_distances, pairs=listed, request=request))

    def names(nodes: Any) -> list[str]:
        return read_names(nodes, known) if isinstance(nodes, str | os.PathLike) else list(map(str, nodes))

    rows = names(sources)
    columns = rows if targets is None else names(targets)
    return reader.read(partial(table_distances, sources=rows, targets=columns, request=request))


def pair_distances(snapshot: Snapshot, pairs: NamedPairs, request: Request) -> pd.DataFrame:
    """`source`, `target` and `cost` for each pair, in order."""
    plan = plan_of(snapshot, request)
    engine = engine_for(snapshot, plan, len(pairs.ends))
    ends = Ends.locate(snapshot, engine, pairs.names, request.by)
    costs = _pair_costs(snapshot, engine, plan, ends.nodes[pairs.ends])
    return _frame(snapshot, engine, plan, ends, pairs.ends[:, 0], pairs.ends[:, 1], costs)


def table_distances(
    snapshot: Snapshot, sources: list[str], targets: list[str], request: Request
) -> pd.DataFrame:
    """The same columns for each source and each target, by source and then target."""
    plan, rows = plan_of(snapshot, request), len(sources) * len(targets)
    require_memory(f"A table of {rows:,} costs", rows * BYTES_A_ROW, "Ask for fewer sources at a time.")
    engine = engine_for(snapshot, plan, rows)
    ends = Ends.locate(snapshot, engine, sources + targets, request.by)
    starts, stops = np.split(ends.nodes, [len(sources)])
    costs = np.full((len(sources), len(targets)), np.nan)
    costs[np.ix_(starts >= 0, stops >= 0)] = cost_table(
        snapshot, plan, starts[starts >= 0], stops[stops >= 0], engine
    )
    row_sources = np.repeat(np.arange(len(sources)), len(targets))
    row_targets = np.tile(np.arange(len(sources), len(ends.given)), len(sources))
    return _frame(snapshot, engine, plan, ends, row_sources, row_targets, costs.ravel())


def cost_table(
    snapshot: Snapshot,
    plan: Plan,
    sources: Sequence[int] | Indices,
    targets: Sequence[int] | Indices,
    engine: Engine | None = None,
) -> Costs:
    """A row for each source and a column for each target, NaN where there is no path. `engine` has located them."""
    starts, stops = np.array(sources, np.int32), np.array(targets, np.int32)
    engine = engine or snapshot.keep(MemoryEngine.of, plan.metric)
    if not isinstance(engine, MemoryEngine) or len(stops) <= FEW_TARGETS:
        pairs = np.column_stack([np.repeat(starts, len(stops)), np.tile(stops, len(starts))])
        return _pair_costs(snapshot, engine, plan, pairs).reshape(len(starts), len(stops))
    if isinstance(plan.exact, Indexed):
        return plan.exact.labels().table(starts, stops)

    began, graph = time.perf_counter(), snapshot.keep(read_cost_graph, plan.metric)
    costs, matrix = np.empty((len(starts), len(stops))), graph.matrix()
    with progress("Searching", len(starts), "sources") as advance:
        for span in spans(len(starts), max(1, CELLS_A_SEARCH // snapshot.nodes)):
            costs[span] = dijkstra(matrix, indices=starts[span])[:, stops]
            advance(span.stop - span.start)
    for row in np.flatnonzero(graph.blocked[starts]):
        costs[row] = dijkstra(graph.matrix(starts[row]), indices=starts[row : row + 1])[0, stops]
    advise_index(snapshot, plan.metric, time.perf_counter() - began)
    return np.where(np.isinf(costs), np.nan, costs)


def _pair_costs(snapshot: Snapshot, engine: Engine, plan: Plan, ends: Indices) -> Costs:
    costs = np.full(len(ends), np.nan)
    if isinstance(index := plan.exact, Indexed):
        known = (ends[:, 0] >= 0) & (ends[:, 1] >= 0)
        pairs = ends if known.all() else ends[known]
        costs[known] = (
            index.labels().costs(pairs)
            if isinstance(engine, MemoryEngine)
            else index.cypher_costs(pairs.tolist())
        )
        return costs
    began = time.perf_counter()
    with progress("Searching", len(ends), "pairs") as advance:
        for span in spans(len(ends), engine.batch // 10):
            costs[span] = route(engine, plan, ends[span])[0].costs
            advance(span.stop - span.start)
    advise_index(snapshot, plan.metric, time.perf_counter() - began)
    return costs


def _frame(
    snapshot: Snapshot,
    engine: Engine,
    plan: Plan,
    ends: Ends,
    sources: np.ndarray,
    targets: np.ndarray,
    costs: Costs,
) -> pd.DataFrame:
    columns = ends.columns(engine, sources, targets) | {"cost": costs} | ends.error_column(sources, targets)
    return noted(pd.DataFrame(columns, copy=False), snapshot, plan)
