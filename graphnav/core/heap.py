"""A min-heap of nodes for kernels, in two arrays. Each item has four children. The caller keeps its size."""

import numpy as np
from numpy.typing import NDArray

from graphnav.core.compiling import helper
from graphnav.core.graph import Indices


@helper
def push(keys: NDArray[np.float64], nodes: Indices, size: int, key: float, node: int) -> None:
    """Add a node to a heap that holds `size`."""
    at = size
    while at > 0 and keys[(at - 1) >> 2] > key:
        parent = (at - 1) >> 2
        keys[at], nodes[at], at = keys[parent], nodes[parent], parent
    keys[at], nodes[at] = key, node


@helper
def pop(keys: NDArray[np.float64], nodes: Indices, size: int) -> None:
    """Remove item 0, which has the lowest key, from a heap that holds `size`."""
    size -= 1
    key, at = keys[size], 0
    while 4 * at + 1 < size:
        first = 4 * at + 1
        child, lowest = first, keys[first]
        for other in range(first + 1, min(first + 4, size)):
            if keys[other] < lowest:
                child, lowest = other, keys[other]
        if lowest >= key:
            break
        keys[at], nodes[at], at = lowest, nodes[child], child
    keys[at], nodes[at] = key, nodes[size]
