"""Powers and shells at every radius up to k, by multi-source breadth-first search from 64 centres at once."""

import numpy as np
from numpy.typing import NDArray

from graphnav.core.compiling import helper, kernel
from graphnav.core.graph import Counts, Indices
from graphnav.growth.evocut.kernels.multi_source_search import MAX_WORDS, WORD_BITS, count_bits
from graphnav.growth.evocut.kernels.node_lists import NodeLists, item, size

BOUNDARY, SPHERE, _CUT = range(3)


def measure_shells(
    neighbours: NodeLists, centres: Indices, radius: int, wanted: NDArray[np.bool_], *, by_power: bool
) -> tuple[Counts, NDArray[np.float64]]:
    """The centres' powers by radius, and what each `wanted` node receives, by kind of shell and radius.

    A centre divides its power, or else 1, equally among the nodes of its shell, as Model B divides its newcomers.
    """
    powers, received = np.zeros((radius + 1, len(centres)), np.int64), np.zeros((2, radius + 1, len(wanted)))
    _measure_shells(neighbours, centres, wanted, by_power, powers, received)
    return powers, received


@kernel
def _measure_shells(
    neighbours: NodeLists,
    centres: Indices,
    wanted: NDArray[np.bool_],
    by_power: bool,
    powers: Counts,
    received: NDArray[np.float64],
) -> None:
    # Each word has a bit for each centre of the batch. `shells` is by place in the ring, the others by node.
    nodes = len(wanted)
    inside, arriving, shells = (
        np.zeros(nodes, np.int64),
        np.zeros(nodes, np.int64),
        np.zeros((2, nodes), np.int64),
    )
    ring, next_ring, touched = np.empty(nodes, np.int32), np.empty(nodes, np.int32), np.empty(nodes, np.int32)
    leaving, counts = np.empty(MAX_WORDS, np.int64), np.empty((3, WORD_BITS), np.int64)
    for first in range(0, len(centres), WORD_BITS):
        batch = centres[first : first + WORD_BITS]
        for bit in range(len(batch)):
            next_ring[bit], arriving[batch[bit]] = batch[bit], 1 << bit
        coming, reached = len(batch), 0
        for radius in range(len(powers)):
            ring_size, coming, waiting, counts[:] = coming, 0, 0, 0
            for at in range(ring_size):
                node = ring[at] = next_ring[at]
                if not inside[node]:
                    touched[reached] = node
                    reached += 1
                inside[node] |= arriving[node]
                shells[SPHERE, at], arriving[node] = arriving[node], 0
            for at in range(ring_size):
                node, here, on_boundary = ring[at], shells[SPHERE, at], 0
                for place in range(size(neighbours, node)):
                    other = item(neighbours, node, place)
                    outward = leaving[waiting] = here & ~inside[other]
                    on_boundary |= outward
                    if radius + 1 < len(powers) and outward:
                        if not arriving[other]:
                            next_ring[coming] = other
                            coming += 1
                        arriving[other] |= outward
                    waiting += outward != 0
                    if waiting == MAX_WORDS:
                        count_bits(leaving, waiting, counts, _CUT)
                        waiting = 0
                shells[BOUNDARY, at] = on_boundary
            count_bits(leaving, waiting, counts, _CUT)
            powers[radius, first : first + len(batch)] = counts[_CUT, : len(batch)]
            if not by_power:
                counts[_CUT] = 1
            for kind in (BOUNDARY, SPHERE):
                _divide(ring[:ring_size], shells[kind], kind, counts, wanted, received[kind, radius])
        for at in range(reached):
            inside[touched[at]] = 0


@helper
def _divide(
    ring: Indices,
    shell: Counts,
    kind: int,
    counts: Counts,
    wanted: NDArray[np.bool_],
    received: NDArray[np.float64],
) -> None:
    for start in range(0, len(ring), MAX_WORDS):
        count_bits(shell[start:], min(MAX_WORDS, len(ring) - start), counts, kind)
    for at in range(len(ring)):
        if wanted[ring[at]] and shell[at]:
            for bit in range(WORD_BITS):
                if shell[at] >> bit & 1:
                    received[ring[at]] += counts[_CUT, bit] / counts[kind, bit]
