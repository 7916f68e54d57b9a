"""How many nodes or links one transaction may take.

Neo4j holds all of an item's properties in its heap to change one of them, so batches are sized by memory. The unit
of size is a plain link. A *size histogram* counts the items of size up to 1, 2, 4 and so on.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.core.graph import Counts

BATCH = 20_000
"""Plain links in one transaction. It keeps each under a second and within a small heap."""
LARGEST_BATCH = 400_000
"""The most that the existing items of one transaction may add up to: 40 MB of text."""
CHARACTERS_A_LINK = 100


def item_size(properties: dict[str, Any]) -> int:
    """The size of a node or link with these properties."""
    return max(1, len(properties) // 2) + len(repr(list(properties.values()))) // CHARACTERS_A_LINK


def row_sizes(properties: "pd.DataFrame", rows: int) -> "Counts":
    """Like `item_size`, for each row of a table."""
    import numpy as np

    sizes = np.full(rows, max(1, len(properties.columns) // 2))
    for _, column in properties.items():
        if column.dtype.kind == "O":
            sizes += column.astype("string").str.len().fillna(0).to_numpy(np.int64) // CHARACTERS_A_LINK
    return sizes


def size_histogram(sizes: "Counts | list[int]", earlier: Iterable[int] = ()) -> list[int]:
    """Count some items, on top of an `earlier` histogram."""
    import numpy as np

    _, exponents = np.frexp(np.asarray(sizes, np.float32) - 1)
    return [old + new for old, new in zip_longest(earlier, np.bincount(exponents).tolist(), fillvalue=0)]


def batch_size(histogram: list[int]) -> int:
    """How many items one transaction may change, even if they are the largest ones."""
    items, room = 0, LARGEST_BATCH
    for exponent, count in reversed(list(enumerate(histogram))):
        if count << exponent > room:
            return min(BATCH, max(1, items + (room >> exponent)))
        items, room = items + count, room - (count << exponent)
    return BATCH
