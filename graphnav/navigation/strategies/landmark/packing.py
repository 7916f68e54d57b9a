"""The node property `nav_trees`."""

import struct
from array import array

from graphnav.navigation.strategies.landmark.crossing import LandmarkTrees
from graphnav.store.packing import pack, unpack

TREES_HEADER = struct.Struct("<ccH")
"""`nav_trees` begins with the type codes of its depths and choices, and the number of trees."""


def pack_trees(trees: LandmarkTrees, span: slice) -> list[bytes]:
    """`nav_trees` for a range of nodes: the header, then a node's depths, its choices and its neighbours."""
    depths, choices = trees.depths[span], trees.choices[span]
    header = TREES_HEADER.pack(depths.dtype.char.encode(), choices.dtype.char.encode(), depths.shape[1])
    rows = zip(depths, choices, trees.starts[span].tolist(), trees.stops[span].tolist(), strict=True)
    return [
        header + pack(depth) + pack(choice) + pack(trees.neighbours[start:stop])
        for depth, choice, start, stop in rows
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
