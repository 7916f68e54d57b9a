"""Why a path went the way it did."""

from dataclasses import dataclass
from itertools import pairwise

from graphnav.display import Displayed
from graphnav.engines.cypher.climbing import read_lookup, trails
from graphnav.engines.cypher.trees import find_crossings
from graphnav.navigation.routing import Path
from graphnav.rules.routes import look_up, parent
from graphnav.rules.walks import erase_loops
from graphnav.store.snapshot import Snapshot

LISTED = 8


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


@dataclass(frozen=True)
class _Story:
    phases: list[str]
    notes: list[str]
    trails: dict[str, list[int]]
    """For greedy's two climbing phases, every node that the climb stood on."""


def explain(snapshot: Snapshot, path: Path) -> Explanation:
    """Retrace a path in the database."""
    [(_, nodes, _)] = snapshot.read("network/nodes", names=path.nodes)
    if path.length and path.strategy == "greedy":
        story = _greedy_story(snapshot, nodes)
    elif path.length and path.strategy == "landmark":
        story = _landmark_story(snapshot, nodes)
    else:
        story = _Story([path.strategy] * path.length, [], {})

    arcs = {row["index"]: row["arcs"] for row in snapshot.read("navigation/arcs", indices=nodes)}
    first_stood = {
        phase: {node: move for move, node in reversed(list(enumerate(trail)))}
        for phase, trail in story.trails.items()
    }
    hops = []
    for number, (phase, ends) in enumerate(zip(story.phases, pairwise(nodes), strict=True)):
        chooser, chosen = ends[::-1] if phase == "descent" else ends
        reward = next(reward for node, _, reward in arcs[chooser] if node == chosen)
        runner_up = runner_up_reward = None
        if stood := first_stood.get(phase):
            unseen = (
                arc[1:]
                for arc in arcs[chooser]
                if stood.get(arc[0], len(story.trails[phase])) > stood[chosen]
            )
            runner_up, runner_up_reward = next(unseen, (None, None))
        source, target = path.nodes[number : number + 2]
        hops.append(Hop(source, target, phase, reward, runner_up, runner_up_reward, path.against[number]))
    return Explanation(path, hops, story.notes)


def _greedy_story(snapshot: Snapshot, nodes: list[int]) -> _Story:
    found = trails(snapshot.read, {nodes[0], nodes[-1]})
    trail_of = {"climb": found[nodes[0]], "descent": found[nodes[-1]]}
    up, down = (erase_loops(trail, {}) for trail in trail_of.values())
    ranks, lookup = read_lookup(snapshot.read, {up[-1], down[-1]})
    middle = [up[-1], *look_up(*lookup, ranks[up[-1]], ranks[down[-1]]), down[-1]]

    # Erasing loops keeps the last way out of each node, so later phases win.
    phase_of: dict[tuple[int, int], str] = {}
    for phase, stretch in (("climb", up), ("lookup", middle), ("descent", down[::-1])):
        phase_of |= dict.fromkeys(pairwise(stretch), phase)

    notes = []
    for end, climb in (("source", up), ("target", down)):
        hotspot = f"{_listed(snapshot, climb[-1:])} (rank {ranks[climb[-1]] + 1})"
        notes.append(f"The {end} {'climbs to' if len(climb) > 1 else 'is itself'} the hotspot {hotspot}.")
        if dead_ends := _without(found[climb[0]], climb):
            notes.append(f"That climb backed up from {_listed(snapshot, dead_ends)}.")
    if erased := _without(up + middle + down[::-1], nodes):
        notes.append(
            f"The joined route came back on itself, so {_listed(snapshot, erased)} fell away as a loop."
        )
    return _Story([phase_of[hop] for hop in pairwise(nodes)], notes, trail_of)


def _landmark_story(snapshot: Snapshot, nodes: list[int]) -> _Story:
    forest, [(tree, up, down)] = find_crossings(snapshot.read, [[nodes[0], nodes[-1]]], snapshot.nodes)
    crossing = nodes[up : up + 2]
    in_tree = [
        forest.depths[one][tree] and parent(forest, one, tree) == other
        for one, other in (crossing, crossing[::-1])
    ]
    joint = "climb" if in_tree[0] else "descent" if in_tree[1] else "shortcut"
    landmark = _listed(snapshot, [snapshot.entry["nav_landmarks"][tree]])
    note = f"Both ends climb the shortest-path tree to the landmark {landmark}, until an edge joins them."
    return _Story(["climb"] * up + [joint] + ["descent"] * down, [note], {})


def _without(nodes: list[int], kept: list[int]) -> list[int]:
    known = set(kept)
    return [node for node in dict.fromkeys(nodes) if node not in known]


def _listed(snapshot: Snapshot, nodes: list[int]) -> str:
    more = f" and {len(nodes) - LISTED:,} more" if len(nodes) > LISTED else ""
    return ", ".join(snapshot.names_of(nodes[:LISTED])) + more
