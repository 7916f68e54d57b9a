"""The greedy strategy inside the database: climbing the rewards, or following the climbs stored with them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from graphnav.core.loops import erase_loops
from graphnav.learning.lookup import Lookup, look_up
from graphnav.navigation.strategies.base import Trace
from graphnav.store.packing import unpack

if TYPE_CHECKING:
    from graphnav.store.connection import RunQuery
    from graphnav.store.snapshot import Snapshot

LISTED_NAMES = 8
MOVES_A_QUERY = 1024


def climb_walks(run: RunQuery, starts: Iterable[int]) -> dict[int, list[int]]:
    """Every node that the climb from each start stands on, in order, with any backing up."""
    found = {start: [start] for start in starts}
    unfinished = list(found)
    while unfinished:
        states = [
            {"path": erase_loops(found[start], {})[-MOVES_A_QUERY - 1 :], "seen": found[start]}
            for start in unfinished
        ]
        results = list(zip(unfinished, run("navigation/climb", climbs=states), strict=True))
        for start, (moves, _) in results:
            found[start] += moves
        unfinished = [start for start, (_, done) in results if not done]
    return found


def climbs(run: RunQuery, starts: set[int], *, stored: bool) -> dict[int, list[int]]:
    """The path from each start to its hotspot. Learning stores the short ones, which are quicker to read."""
    found: dict[int, list[int]] = {}
    if stored:
        found = {
            route[0]: route for route in run("navigation/stored_climbs", indices=list(starts))[0]["routes"]
        }
    return found | {
        start: erase_loops(walk, {}) for start, walk in climb_walks(run, starts - found.keys()).items()
    }


def read_lookup(run: RunQuery, hotspots: Iterable[int]) -> tuple[dict[int, int], Lookup]:
    """Some hotspots' ranks from 0, and their rows of the lookup."""
    ranks, lookup = {}, Lookup(array("i"), {})
    for index, rank, row in run("navigation/lookup_rows", indices=list(hotspots)):
        ranks[index], lookup.rows[rank - 1] = rank - 1, len(lookup.table)
        lookup.table.extend(unpack("i", row))
    return ranks, lookup


def greedy_paths(run: RunQuery, ends: list[list[int]]) -> list[list[int]]:
    """The paper's path for each pair. A single pair climbs the rewards; a batch reads the stored climbs."""
    up = climbs(run, {node for pair in ends for node in pair}, stored=len(ends) > 1)
    ranks, lookup = read_lookup(run, {climb[-1] for climb in up.values()})
    return [
        erase_loops(
            up[source] + look_up(lookup, ranks[up[source][-1]], ranks[up[target][-1]]) + up[target][::-1], {}
        )
        for source, target in ends
    ]


def trace(snapshot: Snapshot, nodes: list[int]) -> Trace:
    """Repeat the two climbs of a path."""
    found = climb_walks(snapshot.read, {nodes[0], nodes[-1]})
    walk_of = {"climb": found[nodes[0]], "descent": found[nodes[-1]]}
    up, down = (erase_loops(walk, {}) for walk in walk_of.values())
    ranks, lookup = read_lookup(snapshot.read, {up[-1], down[-1]})
    middle = [up[-1], *look_up(lookup, ranks[up[-1]], ranks[down[-1]]), down[-1]]

    # Erasing loops keeps the last way out of each node, so later phases win.
    phase_of: dict[tuple[int, int], str] = {}
    for phase, part in (("climb", up), ("lookup", middle), ("descent", down[::-1])):
        phase_of |= dict.fromkeys(pairwise(part), phase)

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
    return Trace([phase_of[hop] for hop in pairwise(nodes)], notes, walk_of)


def _without(nodes: list[int], kept: list[int]) -> list[int]:
    known = set(kept)
    return [node for node in dict.fromkeys(nodes) if node not in known]


def _listed(snapshot: Snapshot, nodes: list[int]) -> str:
    more = f" and {len(nodes) - LISTED_NAMES:,} more" if len(nodes) > LISTED_NAMES else ""
    return ", ".join(snapshot.names_of(nodes[:LISTED_NAMES])) + more
