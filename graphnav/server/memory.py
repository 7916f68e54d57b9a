"""How much of the machine's memory the server takes."""

import os
import re

from graphnav.errors import ServerError

_MOST = 6 * 1024
_LEAST_HEAP = 128


def heap_and_page_cache(machine: int) -> tuple[int, int]:
    """Share out half of `machine` megabytes, 6 GB at most. A fifth of that is left for Java itself.

    Raises:
        ServerError: GRAPHNAV_HEAP is not a usable size.
    """
    budget = min(machine // 2, _MOST)
    return _chosen_heap() or max(budget // 2, 2 * _LEAST_HEAP), budget * 3 // 10


def _chosen_heap() -> int | None:
    if not (text := os.environ.get("GRAPHNAV_HEAP", "").strip()):
        return None
    size = re.fullmatch(r"(\d+(?:\.\d+)?) *([mg])i?b?", text.lower())
    megabytes = int(float(size[1]) * (1024 if size[2] == "g" else 1)) if size else 0
    if megabytes < _LEAST_HEAP:
        raise ServerError(f"GRAPHNAV_HEAP is {text!r}. Set it to {_LEAST_HEAP}m or more, such as 512m or 4g.")
    return megabytes
