"""Paths for many pairs, as tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from graphnav.core.batches import spans, without_garbage_collection
from graphnav.core.graph import Indices, NamedPairs
from graphnav.core.paths import PathArray
from graphnav.core.progress import progress
from graphnav.navigation.dispatch import covered_components, runs_in_memory
from graphnav.navigation.engines import CypherEngine, Engine, MemoryEngine, route
from graphnav.navigation.strategies import SHORTEST, STRATEGIES, strategy_named
from graphnav.navigation.strategies.base import Strategy
from graphnav.store.snapshot import Snapshot


def find_paths(
    snapshot: Snapshot, pairs: NamedPairs, strategy_name: str, seed: int, engine_name: str
) -> Iterator[pd.DataFrame]:
    """Paths for the pairs, a table at a time, in order.

    Raises:
        NotFoundError: A name is unknown. No table comes before that.
    """
    strategy = strategy_named(strategy_name)
    covered = covered_components(snapshot, strategy)
    in_memory = runs_in_memory(snapshot, strategy, engine_name, len(pairs.ends))
    engine: Engine = snapshot.keep(MemoryEngine.of) if in_memory else CypherEngine(snapshot)
    try:
        positions, components = engine.locate(pairs.names)
    except KeyError as error:
        unknown = error.args[0]
        pair = int((pairs.ends == pairs.names.index(unknown)).any(axis=1).argmax())
        raise snapshot.no_such_node(unknown, f"{pairs.where(pair)}: ") from None
    ends, components = positions[pairs.ends], components[pairs.ends]

    with progress("Finding paths", len(ends), "pairs") as advance:
        for span in list(spans(len(ends), engine.batch)) or [slice(0, 0)]:
            with without_garbage_collection():
                paths, fell_back = route(engine, strategy, covered, ends[span], components[span], seed)
                table = _table(engine, strategy, ends[span], paths, fell_back)
            advance(len(table))
            yield table


def _table(
    engine: Engine, strategy: Strategy, ends: Indices, paths: PathArray, fell_back: np.ndarray
) -> pd.DataFrame:
    known = list(STRATEGIES)
    named = paths._replace(nodes=engine.names(paths.nodes)).split()
    codes = np.where(fell_back, known.index(SHORTEST.name), known.index(strategy.name))
    columns = {
        "source": pd.array(engine.names(ends[:, 0]), dtype="str"),
        "target": pd.array(engine.names(ends[:, 1]), dtype="str"),
        "length": pd.arrays.IntegerArray(paths.sizes.astype(np.int64) - 1, paths.sizes == 0),
        "path": pd.Series(np.fromiter(named, object, len(named)), dtype=object),
        "strategy": pd.Categorical.from_codes(codes, pd.Index(known)),
    }
    return pd.DataFrame(columns | ({"hops_taken": paths.steps} if strategy.step_budget else {}))
