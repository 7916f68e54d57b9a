"""Why a path went the way it did."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from graphnav.core.display import Displayed
from graphnav.navigation.request import HOPS
from graphnav.navigation.single_path import Path
from graphnav.navigation.strategies import strategy_named
from graphnav.store.snapshot import Snapshot


@dataclass(frozen=True)
class Hop:
    """One hop of a path."""

    source: str
    target: str
    phase: str
    """"climb", "lookup" or "descent"; "shortcut" where a landmark path cuts across; else the strategy."""
    reward: float | None
    """The reward of the arc that was climbed. A descent was climbed from the target, so its arc points back."""
    runner_up: str | None
    """The neighbour that the climb would have taken otherwise."""
    runner_up_reward: float | None
    against: bool
    """Whether it goes against an arrow of a directed network."""
    cost: float | None = None
    """Its cost, where that is not counted in hops."""


@dataclass(frozen=True)
class Explanation(Displayed):
    """A path, hop by hop, and what happened on the way that left no hop."""

    path: Path
    hops: list[Hop]
    notes: list[str]


def explain(snapshot: Snapshot, path: Path) -> Explanation:
    """Retrace a path in the database."""
    if not path.length:
        return Explanation(path, [], [])
    nodes = snapshot.read("network/nodes", names=path.nodes)[0]["indices"]
    trace = strategy_named(path.strategy).trace(snapshot, nodes)
    learning = snapshot.entry.learning

    @cache
    def arcs(outward: bool) -> dict[int, list[list[Any]]]:
        if not learning:
            return {node: [] for node in nodes}
        return dict(
            snapshot.read("navigation/arcs", indices=nodes, outward=outward if learning["directed"] else None)
        )

    first_visits = {
        phase: {node: move for move, node in reversed(list(enumerate(walk)))}
        for phase, walk in trace.climbs.items()
    }
    hops = []
    for number, (phase, ends) in enumerate(zip(trace.phases, pairwise(nodes), strict=True)):
        chooser, chosen = ends[::-1] if phase == "descent" else ends
        options = arcs(phase != "descent" or not path.directed)[chooser]
        reward = next((reward for node, _, reward in options if node == chosen), None)
        runner_up = runner_up_reward = None
        if visited := first_visits.get(phase):
            unseen = (
                arc[1:] for arc in options if visited.get(arc[0], len(trace.climbs[phase])) > visited[chosen]
            )
            runner_up, runner_up_reward = next(unseen, (None, None))
        source, target = path.nodes[number : number + 2]
        cost = None if path.weight == HOPS else path.hop_costs[number]
        hops.append(
            Hop(source, target, phase, reward, runner_up, runner_up_reward, path.against[number], cost)
        )
    return Explanation(path, hops, trace.notes)
