"""The greedy strategy inside the database: climbing the rewards, or following the climbs stored with them."""

from array import array
from collections.abc import Iterable

from graphnav.engines.cypher.packing import unpack
from graphnav.engines.shapes import Lookup
from graphnav.rules.routes import join_climbs, look_up
from graphnav.rules.walks import erase_loops
from graphnav.store.connection import Run

MOVES_A_QUERY = 1024


def trails(run: Run, starts: Iterable[int]) -> dict[int, list[int]]:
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


def climbs(run: Run, starts: set[int], *, stored: bool) -> dict[int, list[int]]:
    """The path from each start to its hotspot. Learning stores the short ones, which are quicker to read."""
    found: dict[int, list[int]] = {}
    if stored:
        found = {
            route[0]: route for route in run("navigation/stored_climbs", indices=list(starts))[0]["routes"]
        }
    return found | {
        start: erase_loops(trail, {}) for start, trail in trails(run, starts - found.keys()).items()
    }


def read_lookup(run: Run, hotspots: Iterable[int]) -> tuple[dict[int, int], Lookup]:
    """Some hotspots' ranks from 0, and their rows of the lookup."""
    ranks, lookup = {}, Lookup(array("i"), {})
    for index, rank, row in run("navigation/lookup_rows", indices=list(hotspots)):
        ranks[index], lookup.rows[rank - 1] = rank - 1, len(lookup.table)
        lookup.table.extend(unpack("i", row))
    return ranks, lookup


def greedy_paths(run: Run, ends: list[list[int]], *, stored: bool) -> list[list[int]]:
    """The paper's path for each pair of nodes that share a component with a hotspot."""
    up = climbs(run, {node for pair in ends for node in pair}, stored=stored)
    ranks, lookup = read_lookup(run, {climb[-1] for climb in up.values()})
    return [
        join_climbs(
            up[source], look_up(*lookup, ranks[up[source][-1]], ranks[up[target][-1]]), up[target], {}
        )
        for source, target in ends
    ]
