"""What a strategy is. Its modules import NumPy and Numba only inside the methods that work in memory."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphnav.core.graph import Graph, Indices
    from graphnav.core.paths import PathArray
    from graphnav.learning.learned import LearnedGraph
    from graphnav.learning.storage import Derived
    from graphnav.store.connection import RunQuery
    from graphnav.store.snapshot import Snapshot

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
    needs_learning = False
    runs_in_cypher = False
    step_budget: int | None = None
    """A baseline counts its steps, and `evaluate` gives it about this many."""

    @abstractmethod
    def finder(self, graph: Graph, learned: Callable[[], LearnedGraph]) -> Finder:
        """Prepare to find paths in memory."""

    def roots(self, learned: LearnedGraph) -> Indices:
        """If it needs learning: the nodes that its paths lead to. It works only in their components."""
        return learned.hotspots

    def derive(self, learned: LearnedGraph) -> Derived | None:
        """What `learn` stores for `cypher_paths`."""
        return None

    def most_cypher_pairs(self, snapshot: Snapshot) -> float:
        """Past this many pairs, reading the network into memory is quicker."""
        return 200

    def cypher_paths(self, snapshot: Snapshot, run: RunQuery, ends: list[list[int]]) -> list[list[int]]:
        """The paths of `finder`, from inside the database."""
        raise NotImplementedError

    def trace(self, snapshot: Snapshot, nodes: list[int]) -> Trace:
        """Explain one of its paths, of one hop or more."""
        return Trace([self.name] * (len(nodes) - 1))
