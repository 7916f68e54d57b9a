"""An eight-way segment tree: the maximum or the sum of weights that change one at a time."""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper
from graphnav.core.graph import Counts

ROOT, _BRANCHES = 1, 8


class SegmentTree(NamedTuple):
    """Slot `s` has its weight in cell `base + s`. Cell `c` covers the eight cells from `8c`; ROOT covers all."""

    cells: Counts
    base: int
    summed: bool

    @classmethod
    def of(cls, slots: int, *, summed: bool) -> "SegmentTree":
        base = _BRANCHES
        while base < slots:
            base *= _BRANCHES
        return cls(np.zeros(base + slots + _BRANCHES, np.int64), base, summed)


@helper
def set_weight(tree: SegmentTree, slot: int, weight: int) -> None:
    cells, cell = tree.cells, tree.base + slot
    change = weight - cells[cell]
    cells[cell] = weight
    while cell > ROOT:
        cell //= _BRANCHES
        if tree.summed:
            cells[cell] += change
        elif change < 0:
            cells[cell] = 0
            for child in range(_BRANCHES * cell, _BRANCHES * (cell + 1)):
                cells[cell] = max(cells[cell], cells[child])
        elif cells[cell] < weight:
            cells[cell] = weight
        else:
            break


@helper
def find_slot(tree: SegmentTree, ticket: int) -> tuple[int, int]:
    """The first slot whose prefix sum exceeds `ticket`, and `ticket` less the weights before that slot."""
    cells, cell = tree.cells, ROOT
    while cell < tree.base:
        cell *= _BRANCHES
        while ticket >= cells[cell]:
            ticket -= cells[cell]
            cell += 1
    return cell - tree.base, ticket
