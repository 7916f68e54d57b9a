"""Paths for many pairs, as tables."""

import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.batches import spans, without_garbage_collection
from graphnav.core.graph import NamedPairs
from graphnav.core.paths import PathArray
from graphnav.core.progress import log, progress
from graphnav.core.words import counted
from graphnav.navigation.dispatch import Plan, all_notes, plan_of
from graphnav.navigation.ends import Ends
from graphnav.navigation.engines import Engine, engine_for, route
from graphnav.navigation.index import advise_index
from graphnav.navigation.request import HOPS, Request
from graphnav.navigation.strategies import SHORTEST, STRATEGIES
from graphnav.store.snapshot import Snapshot


def find_paths(snapshot: Snapshot, pairs: NamedPairs, request: Request) -> Iterator[pd.DataFrame]:
    """Paths for the pairs, a table at a time, in order. Notes go to the log, and into each table's `attrs`."""
    plan = plan_of(snapshot, request)
    engine, notes = engine_for(snapshot, plan, len(pairs.ends)), all_notes(snapshot, plan)
    ends = Ends.locate(snapshot, engine, pairs.names, request.by)
    for note in notes:
        log.info(note)

    seconds, cut_off = 0.0, 0
    with progress("Finding paths", len(pairs.ends), "pairs") as advance:
        for span in list(spans(len(pairs.ends), engine.batch)) or [slice(0, 0)]:
            nodes, began = ends.nodes[pairs.ends[span]], time.perf_counter()
            paths, fell_back = route(engine, plan, nodes)
            seconds += time.perf_counter() - began
            with without_garbage_collection():
                columns = ends.columns(engine, *pairs.ends[span].T) | _columns(engine, plan, paths, fell_back)
                if snapshot.entry.has_arrows and not plan.metric.directed:
                    columns["against"] = _against(engine, paths)
                table = pd.DataFrame(columns | ends.error_column(*pairs.ends[span].T), copy=False)
            table.attrs |= {"weight": plan.metric.weight, "directed": plan.metric.directed, "notes": notes}
            missing = engine.components(nodes[(paths.sizes == 0) & (nodes >= 0).all(axis=1)], strong=False)
            cut_off += int((missing[:, 0] == missing[:, 1]).sum())
            advance(len(table))
            yield table
    if cut_off and plan.metric.directed and not plan.strategy.step_budget:
        only = (
            ""
            if plan.metric.weight == HOPS and not plan.metric.is_filtered
            else " if every link were allowed"
        )
        log.info(f"{counted(cut_off, 'pair')} without a path would have one with --undirected{only}.")
    if plan.strategy is SHORTEST:
        advise_index(snapshot, plan.metric, seconds)


def _columns(engine: Engine, plan: Plan, paths: PathArray, fell_back: np.ndarray) -> dict[str, Any]:
    known = list(STRATEGIES)
    codes = np.where(fell_back, known.index(SHORTEST.name), known.index(plan.strategy.name))
    lengths = pd.arrays.IntegerArray(paths.sizes.astype(np.int64) - 1, paths.sizes == 0)
    columns = {
        "length": lengths,
        "cost": lengths.copy() if plan.metric.weight == HOPS else paths.costs,
        "path": _objects(paths.split(engine.names)),
        "strategy": pd.Categorical.from_codes(codes, pd.Index(known)),
    }
    return columns | ({"hops_taken": paths.steps} if plan.strategy.step_budget else {})


def _against(engine: Engine, paths: PathArray) -> "pd.Series[Any]":
    """For each path, a mark for each hop."""
    _, tails, heads = paths.hops()
    marks, bounds = (
        engine.is_against(tails, heads).tolist(),
        [0, *np.maximum(paths.sizes - 1, 0).cumsum().tolist()],
    )
    hops = zip(paths.sizes.tolist(), pairwise(bounds), strict=True)
    return _objects([marks[start:stop] if size else None for size, (start, stop) in hops])


def _objects(values: list[Any]) -> "pd.Series[Any]":
    return pd.Series(np.fromiter(values, object, len(values)), dtype=object)
