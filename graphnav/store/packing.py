"""Arrays as byte properties. Every number is little-endian."""

import sys
from array import array
from typing import Any


def unpack(type_code: str, packed: bytes) -> "array[int]":
    numbers = array(type_code, packed)
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def pack(numbers: Any) -> bytes:
    """The bytes of a NumPy array."""
    packed: bytes = (numbers if sys.byteorder == "little" else numbers.byteswap()).tobytes()
    return packed
