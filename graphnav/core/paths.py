"""Many paths in two arrays, as kernels return them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from graphnav.core.batches import spans
from graphnav.core.compiling import helper
from graphnav.core.graph import Indices

PATHS_A_PIECE = 2_000


class PathArray(NamedTuple):
    """Paths end to end. A pair that has no path has 0 nodes."""

    sizes: Any
    nodes: Any
    steps: Any = None
    """For a baseline, the steps that each pair walked before its loops were erased."""
    costs: Any = None
    """Each path's cost, where that is not its number of hops. NaN where it has none."""

    @classmethod
    def of(cls, paths: Sequence[Sequence[int]]) -> "PathArray":
        return cls(
            np.array(list(map(len, paths)), np.int32), np.fromiter(chain.from_iterable(paths), np.int32)
        )

    @classmethod
    def joined(cls, parts: Iterable["PathArray"]) -> "PathArray":
        columns = zip(*(list(parts) or [cls.of([])]), strict=True)
        return cls(*(None if column[0] is None else np.concatenate(column) for column in columns))

    @classmethod
    def merged(cls, count: int, parts: list[tuple[np.ndarray, "PathArray"]]) -> "PathArray":
        """Put each part's paths in the rows that its mask marks, with their costs. The other rows have no path."""
        sizes, steps, costs = np.zeros(count, np.int32), np.zeros(count, np.int64), np.zeros(count)
        for rows, part in parts:
            sizes[rows], steps[rows] = part.sizes, 0 if part.steps is None else part.steps
            costs[rows] = part.sizes - 1 if part.costs is None else part.costs
        costs[sizes == 0] = np.nan
        nodes = np.empty(sizes.sum(), np.int32)
        for rows, part in parts:
            nodes[np.repeat(rows, sizes)] = part.nodes
        return cls(sizes, nodes, steps, costs)

    def where(self, kept: np.ndarray) -> "PathArray":
        """The paths that a mask marks."""
        steps, costs = (None if column is None else column[kept] for column in (self.steps, self.costs))
        return PathArray(self.sizes[kept], self.nodes[np.repeat(kept, self.sizes)], steps, costs)

    def hops(self) -> tuple[np.ndarray, Indices, Indices]:
        """Every hop, as the number of its path and its two nodes."""
        owners = self.owners
        inside = owners[1:] == owners[:-1]
        return owners[1:][inside], self.nodes[:-1][inside], self.nodes[1:][inside]

    @property
    def owners(self) -> np.ndarray:
        """For each of `nodes`, the number of its path."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def split(self, rename: Callable[[Indices], np.ndarray] = np.asarray) -> list[list[Any] | None]:
        """A list for each path, and None where there is none. It goes in pieces that stay in the processor's cache."""
        paths: list[list[Any] | None] = []
        first = 0
        for span in spans(len(self.sizes), PATHS_A_PIECE):
            bounds = [0, *self.sizes[span].cumsum().tolist()]
            nodes = rename(self.nodes[first : first + bounds[-1]]).tolist()
            paths += [nodes[start:stop] or None for start, stop in pairwise(bounds)]
            first += bounds[-1]
        return paths


@helper
def as_array(nodes: list[int]) -> Indices:
    """`np.array`, at a tenth of its time to compile."""
    array = np.empty(len(nodes), np.int32)
    for position in range(len(nodes)):
        array[position] = nodes[position]
    return array
