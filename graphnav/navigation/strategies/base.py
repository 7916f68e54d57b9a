"""What a strategy is. Its modules import NumPy and Numba only inside the methods that work in memory."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphnav.core.graph import Indices
    from graphnav.core.paths import PathArray
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.navigation.inputs import Inputs
    from graphnav.navigation.request import Metric
    from graphnav.store.snapshot import Snapshot

SMALL_BATCH = 200
"""Up to about this many pairs, queries take less time than reading a network into memory."""

Finder = Callable[["Indices", int], "PathArray"]
"""Takes pairs of distinct, connected nodes, a row to each, and a seed. It is called from several threads."""


@dataclass(frozen=True)
class Trace:
    """How a strategy came to a path."""

    phases: list[str]
    """One for each hop."""
    notes: list[str] = field(default_factory=list)
    climbs: dict[str, list[int]] = field(default_factory=dict)
    """For each phase that chose by reward, every node that it visited, in order."""


class Strategy(ABC):
    """A way to find paths. Only `name` and `finder` are required."""

    name: str
    is_exact = False
    """Whether it finds the cheapest path, under any filters. The others ignore costs, and refuse filters."""
    needs_learning = False
    step_budget: int | None = None
    """A baseline counts its steps, and `evaluate` gives it about this many."""

    @abstractmethod
    def finder(self, inputs: Inputs) -> Finder:
        """Prepare to find paths in memory. Unless it is exact, it gets only ends that can reach each other."""

    def fixed_direction(self, learned_directed: bool) -> bool | None:
        """Whether it always follows the arrows or never does, or None if it can do either."""
        return None

    def roots(self, learned: LearnedGraph) -> Indices:
        """If it needs learning: the nodes that its paths lead to. It works only in their components."""
        return learned.hotspots

    def components(self, learned: LearnedGraph) -> list[int]:
        """The components that hold its roots: strong ones if it follows the arrows."""
        return learned.components_of(
            self.roots(learned), directed=bool(self.fixed_direction(learned.directed))
        )

    def derive(self, learned: LearnedGraph) -> Derived | None:
        """What `learn` stores for `cypher_paths`."""
        return None

    def most_cypher_pairs(self, snapshot: Snapshot, metric: Metric) -> float | None:
        """Past this many pairs the memory engine is quicker. None if `cypher_paths` cannot answer at all."""
        return None

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        """The paths of `finder`, from inside the database."""
        raise NotImplementedError

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        """Explain one of its paths, of one hop or more."""
        return Trace([self.name] * (len(nodes) - 1))
