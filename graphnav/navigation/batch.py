"""Paths for many pairs at once."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from graphnav.batches import spans, without_garbage_collection
from graphnav.engines.cypher.search import cypher_paths
from graphnav.engines.shapes import Routes
from graphnav.graph import Indices, NamedPairs
from graphnav.navigation.strategies import BASELINES, STRATEGIES, guided_components, runs_in_memory
from graphnav.progress import progress
from graphnav.store.snapshot import Snapshot


def find_paths(
    snapshot: Snapshot, pairs: NamedPairs, strategy: str, seed: int, engine: str
) -> Iterator[pd.DataFrame]:
    """Paths for the pairs, a table at a time, in order.

    Raises:
        NotFoundError: A name is unknown. No table comes before that.
    """
    guided = guided_components(snapshot, strategy)
    in_memory = runs_in_memory(snapshot, strategy, engine, len(pairs.ends))
    finder = _InMemory(snapshot, seed) if in_memory else _InDatabase(snapshot)
    try:
        positions, components = finder.locate(pairs.names)
    except KeyError as error:
        unknown = error.args[0]
        pair = int((pairs.ends == pairs.names.index(unknown)).any(axis=1).argmax())
        raise snapshot.no_such_node(unknown, f"{pairs.where(pair)}: ") from None
    ends, components = positions[pairs.ends], components[pairs.ends]

    with progress("Finding paths", len(ends), "pairs") as advance:
        for span in list(spans(len(ends), finder.batch)) or [slice(0, 0)]:
            with without_garbage_collection():
                table = _table(finder, strategy, guided, ends[span], components[span])
            advance(len(table))
            yield table


def memory_path(
    snapshot: Snapshot, strategy: str, ends: list[list[int]], seed: int
) -> tuple[list[int] | None, int | None]:
    """One pair's path from the memory engine, and a baseline's hops."""
    routes, hops = _InMemory(snapshot, seed).routes(strategy, np.array(ends, np.int32))
    return routes.split()[0], None if hops is None else int(hops[0])


class _InMemory:
    batch = 200_000

    def __init__(self, snapshot: Snapshot, seed: int) -> None:
        self.snapshot, self.seed = snapshot, seed

    def locate(self, names: list[str]) -> tuple[Indices, Indices]:
        positions = np.fromiter(map(self.snapshot.outline.positions.__getitem__, names), np.int32, len(names))
        return positions, self.snapshot.components[positions]

    def routes(self, strategy: str, ends: Indices) -> tuple[Routes, np.ndarray | None]:
        from graphnav.navigation import navigator, storage

        if strategy in BASELINES:
            return navigator.baseline_routes(self.snapshot.adjacency, strategy, ends, self.seed)
        if strategy == "shortest":
            return navigator.shortest_routes(self.snapshot.adjacency, ends), None
        return self.snapshot.keep(storage.read_guide).routes(strategy, ends), None

    def names(self, nodes: Indices) -> np.ndarray:
        return self.snapshot.outline.name_array[nodes]


class _InDatabase:
    batch = 20_000

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._names: dict[int, str] = {}

    def locate(self, names: list[str]) -> tuple[Indices, Indices]:
        distinct = list(dict.fromkeys(names))
        found: dict[str, tuple[int, int]] = {}
        for span in spans(len(distinct), 2 * self.batch):
            [(known, indices, components)] = self.snapshot.read("network/nodes", names=distinct[span])
            found |= dict(zip(known, zip(indices, components, strict=True), strict=True))
            self._names |= dict(zip(indices, known, strict=True))
        positions, components = np.array([found[name] for name in names], np.int32).reshape(-1, 2).T
        return positions, components

    def routes(self, strategy: str, ends: Indices) -> tuple[Routes, None]:
        paths = cypher_paths(self.snapshot, self.snapshot.read, strategy, ends.tolist())
        return Routes(
            np.array(list(map(len, paths))), np.fromiter(chain.from_iterable(paths), np.int32)
        ), None

    def names(self, nodes: Indices) -> np.ndarray:
        distinct, places = np.unique(nodes, return_inverse=True)
        if missing := [node for node in distinct.tolist() if node not in self._names]:
            self._names |= dict(zip(missing, self.snapshot.names_of(missing), strict=True))
        return np.array([self._names[node] for node in distinct.tolist()], object)[places]


def _table(
    finder: _InMemory | _InDatabase,
    strategy: str,
    guided: list[int] | None,
    ends: Indices,
    components: Indices,
) -> pd.DataFrame:
    same = ends[:, 0] == ends[:, 1]
    connected = ~same & (components[:, 0] == components[:, 1])
    unguided = connected & ~np.isin(components[:, 0], guided) if guided is not None else np.zeros_like(same)

    paths, sizes, hops = (
        np.full(len(ends), None),
        np.zeros(len(ends), np.int64),
        np.zeros(len(ends), np.int64),
    )
    for rows, used in ((same, None), (connected & ~unguided, strategy), (unguided, "shortest")):
        if count := int(rows.sum()):
            routes, taken = (
                finder.routes(used, ends[rows])
                if used
                else (Routes(np.ones(count, int), ends[rows, 0]), None)
            )
            paths[rows] = np.fromiter(
                routes._replace(nodes=finder.names(routes.nodes)).split(), object, count
            )
            sizes[rows], hops[rows] = routes.sizes, 0 if taken is None else taken

    codes = np.where(unguided, STRATEGIES.index("shortest"), STRATEGIES.index(strategy))
    columns = {
        "source": pd.array(finder.names(ends[:, 0]), dtype="str"),
        "target": pd.array(finder.names(ends[:, 1]), dtype="str"),
        "length": pd.arrays.IntegerArray(sizes - 1, sizes == 0),
        "path": pd.Series(paths, dtype=object),
        "strategy": pd.Categorical.from_codes(codes, pd.Index(STRATEGIES)),
    }
    return pd.DataFrame(columns | ({"hops_taken": hops} if strategy in BASELINES else {}))
