"""The lookup: a shortest path between each two hotspots, packed into one array."""

from typing import Any, NamedTuple

from graphnav.core.compiling import helper


class Lookup(NamedTuple):
    """The row of the hotspot of rank r, from 0, begins at `table[rows[r]]`.

    It holds r + 1 offsets into itself, and then the inner nodes of its paths to the hotspots ranked above it.
    """

    table: Any
    rows: Any


@helper
def look_up(lookup: Lookup, start: int, end: int) -> list[int]:
    """The nodes strictly between two hotspots, given by their ranks from 0."""
    table, rows = lookup
    row, other = rows[max(start, end)], min(start, end)
    first = stop = 0
    if start != end:
        first, stop = row + table[row + other], row + table[row + other + 1]
    between = [table[position] for position in range(first, stop)]
    if start < end:
        between.reverse()
    return between
