"""One path between two nodes. It imports nothing heavy, so that a single query starts fast."""

from dataclasses import dataclass
from functools import partial

from graphnav.core.display import Displayed
from graphnav.errors import NoPathError
from graphnav.navigation.dispatch import covered_components, runs_in_memory, strategy_in
from graphnav.navigation.strategies import SHORTEST, strategy_named
from graphnav.store import changes
from graphnav.store.connection import RunQuery
from graphnav.store.finding import resolve
from graphnav.store.snapshot import Snapshot


@dataclass(frozen=True)
class Path(Displayed):
    """A path, beside a shortest one."""

    nodes: list[str]
    strategy: str
    """The strategy that found it. In a component without a hotspot that is "shortest", whatever was asked."""
    shortest: list[str]
    """A shortest path between the same ends: this one, if none is shorter."""
    against: list[bool]
    """For each hop, whether it runs against an edge that was one-way in the source."""
    hops_taken: int | None = None
    """For a baseline, the steps that it walked before its loops were erased."""

    @property
    def source(self) -> str:
        return self.nodes[0]

    @property
    def target(self) -> str:
        return self.nodes[-1]

    @property
    def length(self) -> int:
        return len(self.nodes) - 1

    @property
    def shortest_length(self) -> int:
        return len(self.shortest) - 1

    def __str__(self) -> str:
        return " → ".join(self.nodes)


def find_path(
    snapshot: Snapshot, start: object, end: object, strategy_name: str, by: str | None, seed: int, engine: str
) -> Path:
    """Find a path, and check each of its hops against the database.

    Raises:
        NoPathError: The ends lie in different components, or a baseline gave up.
    """
    strategy = strategy_named(strategy_name)
    covered = covered_components(snapshot, strategy)
    in_memory = runs_in_memory(snapshot, strategy, engine, None)
    source, target = resolve(snapshot, str(start), by), resolve(snapshot, str(end), by)
    ends = [[source.position, target.position]]
    if source.position == target.position:
        return Path([source.name], strategy.name, [source.name], [], 0 if strategy.step_budget else None)
    if source.component != target.component:
        # The search ends with the smaller component, and finds any link that an unnoticed edit has made.
        if SHORTEST.cypher_paths(snapshot, snapshot.read, ends)[0]:
            raise changes.changed(snapshot.name)
        raise NoPathError(
            f"There is no path from {source.name!r} to {target.name!r}: they are not connected."
        )
    strategy = strategy_in(source.component, strategy, covered)

    found, hops = None, None
    if in_memory:
        import numpy as np

        from graphnav.navigation.engines import MemoryEngine

        paths = snapshot.keep(MemoryEngine.of).find(strategy, np.array(ends, np.int32), seed)
        found, hops = paths.split()[0], int(paths.steps[0]) if strategy.step_budget else None
        if found is None:
            raise NoPathError(
                f"The {strategy.name} walk gave up after {hops:,} steps. Try another --seed or strategy."
            )

    def checked(run: RunQuery, nodes: list[int]) -> tuple[list[str], list[bool]]:
        [(names, against)] = run("navigation/hops", indices=nodes)
        if not len(nodes) == len(names) == len(against) + 1:
            raise changes.changed(snapshot.name)
        return names, against

    def navigate(run: RunQuery) -> Path:
        run = partial(run, network=snapshot.name)
        nodes = found or strategy.cypher_paths(snapshot, run, ends)[0]
        shortest = nodes if strategy is SHORTEST else SHORTEST.cypher_paths(snapshot, run, ends)[0]
        names, against = checked(run, nodes)
        shorter = checked(run, shortest)[0] if len(shortest) < len(nodes) else names
        return Path(names, strategy.name, shorter, [snapshot.entry.directed and hop for hop in against], hops)

    return snapshot.connection.reading(navigate)
