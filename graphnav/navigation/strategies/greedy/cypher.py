"""The greedy strategy inside the database: climbing the rewards, or following the climbs stored with them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from graphnav.core.loops import erase_loops
from graphnav.learning.checksum import require_its_arrows, routes_are_current
from graphnav.learning.lookup import Lookup, look_up, read_hotspots
from graphnav.navigation.strategies.base import SMALL_BATCH, Trace
from graphnav.store.packing import unpack

if TYPE_CHECKING:
    from graphnav.store.snapshot import Snapshot

LISTED_NAMES = 8
MOVES_A_QUERY = 1024


def climb_walks(snapshot: Snapshot, starts: Iterable[int], outward: bool | None) -> dict[int, list[int]]:
    """Every node that the climb from each start stands on, in order, with any backing up.

    `outward` is None without directions, and otherwise says whether to follow the arrows.
    """
    found = {start: [start] for start in starts}
    unfinished = list(found)
    while unfinished:
        states = [
            {
                "path": erase_loops(found[start], {})[-MOVES_A_QUERY - 1 :],
                "seen": found[start],
                "outward": outward,
            }
            for start in unfinished
        ]
        results = list(zip(unfinished, snapshot.read("navigation/climb", climbs=states), strict=True))
        for start, (moves, _) in results:
            found[start] += moves
        unfinished = [start for start, (_, done) in results if not done]
    return found


def climbs(
    snapshot: Snapshot, starts: set[int], outward: bool | None, *, stored: bool
) -> dict[int, list[int]]:
    """The path from each start to its hotspot. Learning stores the short ones, which are quicker to read."""
    found: dict[int, list[int]] = {}
    if stored:
        key = "nav_descent" if outward is False else "nav_route"
        found = {
            climb[0]: climb
            for climb in snapshot.read("navigation/stored_climbs", indices=list(starts), key=key)[0][0]
        }
    walks = climb_walks(snapshot, starts - found.keys(), outward)
    return found | {start: erase_loops(walk, {}) for start, walk in walks.items()}


def read_lookup(snapshot: Snapshot, hotspots: set[int]) -> tuple[dict[int, int], Lookup]:
    """Every hotspot's rank from 0, and the rows of the lookup for some."""
    ranks = {index: rank for rank, index in enumerate(snapshot.keep(read_hotspots))}
    lookup = Lookup(array("i"), {}, snapshot.require_learned()["directed"])
    for index, row in snapshot.read("navigation/lookup_rows", indices=list(hotspots)):
        lookup.rows[ranks[index]] = len(lookup.table)
        lookup.table.extend(unpack("i", row))
    return ranks, lookup


def greedy_paths(snapshot: Snapshot, ends: list[list[int]]) -> list[list[int]]:
    """The paper's path for each pair. A large batch reads the stored climbs, if the rewards still give those."""
    require_its_arrows(snapshot)
    snapshot.keep(read_hotspots)  # A climb that finds no hotspot would search the whole component.
    sources, targets = map(set, zip(*ends, strict=True))
    stored = len(ends) > SMALL_BATCH and routes_are_current(snapshot)
    if snapshot.require_learned()["directed"]:
        up, down = (
            climbs(snapshot, sources, True, stored=stored),
            climbs(snapshot, targets, False, stored=stored),
        )
    else:
        up = down = climbs(snapshot, sources | targets, None, stored=stored)
    ranks, lookup = read_lookup(snapshot, {climb[-1] for climb in (*up.values(), *down.values())})
    return [
        erase_loops(
            up[source] + look_up(lookup, ranks[up[source][-1]], ranks[down[target][-1]]) + down[target][::-1],
            {},
        )
        for source, target in ends
    ]


def trace(snapshot: Snapshot, nodes: list[int]) -> Trace:
    """Repeat the two climbs of a path."""
    directed = snapshot.require_learned()["directed"]
    walk_of = {
        phase: climb_walks(snapshot, [end], outward if directed else None)[end]
        for phase, end, outward in (("climb", nodes[0], True), ("descent", nodes[-1], False))
    }
    up, down = (erase_loops(walk, {}) for walk in walk_of.values())
    ranks, lookup = read_lookup(snapshot, {up[-1], down[-1]})
    middle = [up[-1], *look_up(lookup, ranks[up[-1]], ranks[down[-1]]), down[-1]]

    # Erasing loops keeps the last way out of each node, so later phases win.
    phase_of: dict[tuple[int, int], str] = {}
    for phase, part in (("climb", up), ("lookup", middle), ("descent", down[::-1])):
        phase_of |= dict.fromkeys(pairwise(part), phase)

    notes = []
    for end, climb, walk in zip(("source", "target"), (up, down), walk_of.values(), strict=True):
        hotspot = f"{_listed(snapshot, climb[-1:])} (rank {ranks[climb[-1]] + 1})"
        notes.append(f"The {end} {'climbs to' if len(climb) > 1 else 'is itself'} the hotspot {hotspot}.")
        if dead_ends := _without(walk, climb):
            notes.append(f"That climb backed up from {_listed(snapshot, dead_ends)}.")
    if erased := _without(up + middle + down[::-1], nodes):
        notes.append(
            f"The joined route came back on itself, so {_listed(snapshot, erased)} fell away as a loop."
        )
    return Trace([phase_of[hop] for hop in pairwise(nodes)], notes, walk_of)


def _without(nodes: list[int], kept: list[int]) -> list[int]:
    known = set(kept)
    return [node for node in dict.fromkeys(nodes) if node not in known]


def _listed(snapshot: Snapshot, nodes: list[int]) -> str:
    more = f" and {len(nodes) - LISTED_NAMES:,} more" if len(nodes) > LISTED_NAMES else ""
    return ", ".join(snapshot.names_of(nodes[:LISTED_NAMES])) + more
