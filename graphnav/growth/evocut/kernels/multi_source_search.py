"""The cuts of 64 balls at once: multi-source breadth-first search (Then et al., 2014), one bit per centre."""

from typing import NamedTuple

import numpy as np

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.growth.evocut.kernels.node_lists import NodeLists, item, size

WORD_BITS = 64
_LOW_BITS = 0x0101010101010101
MAX_WORDS = 255


class MultiSearch(NamedTuple):
    """Working space for `count_cuts`, which clears it after use."""

    inside: Counts
    """By node: the centres whose balls hold it."""
    arriving: Counts
    """By node: the centres that reach it in the next ring."""
    ring: Indices
    ring_centres: Counts
    next_ring: Indices
    touched: Indices
    leaving: Counts
    """A buffer of edges: for each, the centres whose balls it leaves."""

    @classmethod
    def allocate(cls, nodes: int) -> "MultiSearch":
        inside, arriving, ring_centres = np.zeros((3, nodes), np.int64)
        ring, next_ring, touched = np.zeros((3, nodes), np.int32)
        return cls(inside, arriving, ring, ring_centres, next_ring, touched, np.zeros(MAX_WORDS, np.int64))


@kernel
def count_cuts(
    neighbours: NodeLists, centres: Indices, radius: int, hanging: Counts, search: MultiSearch, cuts: Counts
) -> None:
    """Add to `cuts[back, bit]` the cut of the ball of radius `radius - back` around `centres[bit]`.

    `hanging[node, depth]` counts the edges of trees that were pruned from the graph, by their depth below
    `node`. It may have no columns.
    """
    inside, arriving, ring, ring_centres, next_ring, touched, leaving = search
    for bit in range(len(centres)):
        next_ring[bit], arriving[centres[bit]] = centres[bit], 1 << bit
    coming, reached, back = len(centres), 0, radius
    while coming and back >= 0:
        ring_size, coming, waiting = coming, 0, 0
        for at in range(ring_size):
            node = next_ring[at]
            if not inside[node]:
                touched[reached] = node
                reached += 1
            inside[node] |= arriving[node]
            ring[at], ring_centres[at], arriving[node] = node, arriving[node], 0

        for at in range(ring_size):
            node, here = ring[at], ring_centres[at]
            for place in range(size(neighbours, node)):
                other = item(neighbours, node, place)
                outward = here & ~inside[other]
                if back and outward:
                    if not arriving[other]:
                        next_ring[coming] = other
                        coming += 1
                    arriving[other] |= outward
                leaving[waiting] = outward
                waiting += outward != 0
                if waiting == MAX_WORDS:
                    count_bits(leaving, waiting, cuts, back)
                    waiting = 0
            for depth in range(max(0, back - len(cuts) + 1), min(hanging.shape[1], back + 1)):
                edges = hanging[node, depth]
                if not edges:
                    break
                for bit in range(WORD_BITS):
                    cuts[back - depth, bit] += edges & -(here >> bit & 1)
        count_bits(leaving, waiting, cuts, back)
        back -= 1
    for at in range(reached):
        inside[touched[at]] = 0


@helper
def count_bits(words: Counts, count: int, cuts: Counts, back: int) -> None:
    """Positional population count of up to 255 words: each byte of `sums` counts one bit position."""
    if back < len(cuts):
        for shift in range(8):
            sums = 0
            for at in range(count):
                sums += words[at] >> shift & _LOW_BITS
            for byte in range(8):
                cuts[back, 8 * byte + shift] += sums >> 8 * byte & 0xFF
