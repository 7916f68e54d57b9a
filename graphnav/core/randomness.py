"""Random numbers as pure functions of (seed, stream, position).

No number depends on the order of the work, so no engine, batch size or thread count can change a result.
The mixer is SplitMix64's, cut to 62 bits: Python's unbounded integers, NumPy's and Numba's then all agree,
and every number fits Cypher's signed 64 bits. Each function also takes int64 arrays.
"""

from typing import Any

from graphnav.core.compiling import helper

_MASK = (1 << 62) - 1


@helper
def draw(key: Any, position: Any) -> Any:
    """The 62-bit number at `position` of the stream `key`. It also serves as the key of a sub-stream."""
    bits = (key + (((position + 1) * 0x1E3779B97F4A7C15) & _MASK)) & _MASK
    bits = ((bits ^ (bits >> 30)) * 0x3F58476D1CE4E5B9) & _MASK
    bits = ((bits ^ (bits >> 27)) * 0x14D049BB133111EB) & _MASK
    return bits ^ (bits >> 31)


@helper
def short_draw(key: Any, position: Any) -> Any:
    """A 31-bit number, for choosing among neighbours: cheap to send to the database and to divide."""
    return draw(key, position) >> 31


def stream(seed: int, purpose: str) -> int:
    """The key of the stream that `seed` gives to one purpose, such as "pairs" or "walks"."""
    key: int = draw(int(seed) & _MASK, 0)
    for letter in purpose.encode():
        key = draw(key, letter)
    return key
