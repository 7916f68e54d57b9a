"""Refusing, before any work, a network that is too large to make."""

from graphnav.core.graph import MAX_EDGES, MAX_NODES
from graphnav.core.machine import require_memory
from graphnav.errors import InputError

_BYTES_PER_NODE, _BYTES_PER_EDGE = 100, 48


def check_size(nodes: int, edges: float, working_bytes: int = 0) -> None:
    """Refuse a network that is past the limits, or that does not fit in free memory with its working space."""
    if nodes > MAX_NODES:
        raise InputError(f"A network can have {MAX_NODES:,} nodes, not {nodes:,}. Ask for fewer.")
    if edges > MAX_EDGES:
        raise InputError(
            f"That makes about {edges:,.0f} edges, and a network can have {MAX_EDGES:,}. "
            "Ask for fewer nodes or a sparser network."
        )
    needed = nodes * _BYTES_PER_NODE + edges * _BYTES_PER_EDGE + working_bytes
    require_memory("That network", needed, "Ask for fewer nodes or a sparser network.")
