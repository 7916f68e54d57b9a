"""The packed properties that learning leaves on nodes. Every number is little-endian."""

import struct
import sys
from array import array
from typing import Any

TREES_HEADER = struct.Struct("<ccH")
"""`nav_trees` begins with the type codes of its depths and choices, and the number of trees."""


def unpack(type_code: str, packed: bytes) -> "array[int]":
    numbers = array(type_code, packed)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def pack(numbers: Any) -> bytes:
    """The bytes of a NumPy array."""
    packed: bytes = numbers.astype(numbers.dtype.newbyteorder("<"), copy=False).tobytes()
    return packed


def pack_trees(depths: Any, choices: Any, neighbours: Any, bounds: list[int]) -> list[bytes]:
    """`nav_trees` for a run of nodes: the header, then a node's depths, its choices and its neighbours."""
    header = TREES_HEADER.pack(depths.dtype.char.encode(), choices.dtype.char.encode(), depths.shape[1])
    all_depths, all_choices, all_neighbours = (
        pack(depths),
        pack(choices),
        pack(neighbours[bounds[0] : bounds[-1]]),
    )
    depth_size, choice_size = depths.strides[0], choices.strides[0]
    return [
        header
        + all_depths[row * depth_size : (row + 1) * depth_size]
        + all_choices[row * choice_size : (row + 1) * choice_size]
        + all_neighbours[4 * (bounds[row] - bounds[0]) : 4 * (bounds[row + 1] - bounds[0])]
        for row in range(len(depths))
    ]


def unpack_trees(packed: bytes) -> "tuple[array[int], array[int], array[int]]":
    """One node's depths, choices and neighbours."""
    depth_code, choice_code, trees = TREES_HEADER.unpack_from(packed)
    middle = TREES_HEADER.size + trees * struct.calcsize(depth_code)
    end = middle + trees * struct.calcsize(choice_code)
    return (
        unpack(depth_code.decode(), packed[TREES_HEADER.size : middle]),
        unpack(choice_code.decode(), packed[middle:end]),
        unpack("i", packed[end:]),
    )
