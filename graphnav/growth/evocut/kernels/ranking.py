"""Weights that change one at a time, in a tree that keeps their highest or their sum."""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper
from graphnav.core.graph import Counts

_BRANCHES = 8


class Ranking(NamedTuple):
    """Slot `s` has its weight in cell `base + s`. Cell `c` covers the eight cells from `8c`; cell 1 covers all."""

    cells: Counts
    base: int
    summed: bool

    @classmethod
    def of(cls, slots: int, *, summed: bool) -> "Ranking":
        base = _BRANCHES
        while base < slots:
            base *= _BRANCHES
        return cls(np.zeros(base + slots + _BRANCHES, np.int64), base, summed)


@helper
def overall(ranking: Ranking) -> int:
    """The sum of the weights, or the highest."""
    return int(ranking.cells[1])


@helper
def set_weight(ranking: Ranking, slot: int, weight: int) -> None:
    cells, cell = ranking.cells, ranking.base + slot
    change = weight - cells[cell]
    cells[cell] = weight
    while cell > 1:
        cell //= _BRANCHES
        if ranking.summed:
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
def locate(ranking: Ranking, ticket: int) -> tuple[int, int]:
    """Lay summed weights end to end. Return the slot in which `ticket` falls, and how far into it."""
    cells, cell = ranking.cells, 1
    while cell < ranking.base:
        cell *= _BRANCHES
        while ticket >= cells[cell]:
            ticket -= cells[cell]
            cell += 1
    return cell - ranking.base, ticket
