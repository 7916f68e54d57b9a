"""The lookup: a shortest path between each two hotspots, packed into one array."""

import shlex
from typing import TYPE_CHECKING, Any, NamedTuple

from graphnav.core.compiling import helper
from graphnav.errors import NetworkChangedError

if TYPE_CHECKING:
    from graphnav.store.snapshot import Snapshot


class Lookup(NamedTuple):
    """The row of the hotspot of rank r, from 0, begins at `table[rows[r]]`.

    It holds r + 1 offsets into itself, and then the inner nodes of its paths to the hotspots ranked above it.
    If it is `directed`, a second such row follows, with the paths from those hotspots, written backwards.
    """

    table: Any
    rows: Any
    directed: bool


@helper
def look_up(lookup: Lookup, start: int, end: int) -> list[int]:
    """The nodes strictly between two hotspots, given by their ranks from 0."""
    table, rows, directed = lookup
    row, other = rows[max(start, end)], min(start, end)
    if directed and start < end:
        row += table[row + end]
    first = stop = 0
    if start != end:
        first, stop = row + table[row + other], row + table[row + other + 1]
    between = [table[position] for position in range(first, stop)]
    if start < end:
        between.reverse()
    return between


def read_hotspots(snapshot: "Snapshot") -> list[int]:
    """The hotspots' indices, by rank.

    Raises:
        NetworkChangedError: Their labels, ranks or rows were edited.
    """
    rows, count = snapshot.read("navigation/lookup"), snapshot.require_learned()["hotspots"]
    if [(rank, has_row) for _, rank, has_row in rows] != [(rank + 1, True) for rank in range(count)]:
        raise NetworkChangedError(
            f"The hotspots of {snapshot.name!r} were edited outside graphnav. "
            f"Run `graphnav refresh {shlex.quote(snapshot.name)}` to mend them."
        )
    return [index for index, _, _ in rows]
