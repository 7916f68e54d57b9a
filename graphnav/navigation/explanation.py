"""Why a path went the way it did."""

from dataclasses import dataclass
from itertools import pairwise

from graphnav.core.display import Displayed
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
    """Whether it runs against an edge that was one-way in the source."""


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
    [(_, nodes, _)] = snapshot.read("network/nodes", names=path.nodes)
    trace = strategy_named(path.strategy).trace(snapshot, nodes)
    arcs = {row["index"]: row["arcs"] for row in snapshot.read("navigation/arcs", indices=nodes)}
    first_visits = {
        phase: {node: move for move, node in reversed(list(enumerate(walk)))}
        for phase, walk in trace.climbs.items()
    }
    hops = []
    for number, (phase, ends) in enumerate(zip(trace.phases, pairwise(nodes), strict=True)):
        chooser, chosen = ends[::-1] if phase == "descent" else ends
        reward = next(reward for node, _, reward in arcs[chooser] if node == chosen)
        runner_up = runner_up_reward = None
        if visited := first_visits.get(phase):
            unseen = (
                arc[1:]
                for arc in arcs[chooser]
                if visited.get(arc[0], len(trace.climbs[phase])) > visited[chosen]
            )
            runner_up, runner_up_reward = next(unseen, (None, None))
        source, target = path.nodes[number : number + 2]
        hops.append(Hop(source, target, phase, reward, runner_up, runner_up_reward, path.against[number]))
    return Explanation(path, hops, trace.notes)
