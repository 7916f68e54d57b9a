"""Finding the rows of the lookup that a change has broken."""

import numpy as np
from numpy.typing import NDArray

from graphnav.core.arcs import Arcs
from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Indices
from graphnav.learning.lookup import Lookup, look_up
from graphnav.learning.walk_graph import WalkGraph


def broken_rows(
    lookup: Lookup, hotspots: Indices, walks: WalkGraph, suspects: NDArray[np.bool_]
) -> list[int]:
    """The ranks, from 0, whose row lacks a path that can be walked to or from a hotspot of its component.

    Only the hops that leave one of the `suspects` are checked.
    """
    is_broken = np.zeros(len(hotspots), bool)
    _mark_broken(lookup, hotspots, walks.arcs, walks.components, suspects, is_broken)
    return np.flatnonzero(is_broken).tolist()


@helper
def _has_arc(arcs: Arcs, tail: int, head: int) -> bool:
    neighbours = arcs.neighbours[arcs.offsets[tail] : arcs.offsets[tail + 1]]
    place = np.searchsorted(neighbours, head)
    return bool(place < len(neighbours) and neighbours[place] == head)


@kernel
def _mark_broken(
    lookup: Lookup,
    hotspots: Indices,
    arcs: Arcs,
    components: Indices,
    suspects: NDArray[np.bool_],
    is_broken: NDArray[np.bool_],
) -> None:
    for start in range(len(hotspots)):
        for end in range(len(hotspots) if lookup.directed else start):
            here, row = hotspots[start], max(start, end)
            if start == end or is_broken[row] or components[here] != components[hotspots[end]]:
                continue
            for there in look_up(lookup, start, end):
                if suspects[here] and not _has_arc(arcs, here, there):
                    is_broken[row] = True
                here = there
            if suspects[here] and not _has_arc(arcs, here, hotspots[end]):
                is_broken[row] = True
