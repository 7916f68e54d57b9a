"""EvoCut (arXiv 1803.00263): balls, pulling power and growth."""

from typing import TYPE_CHECKING, Any

from graphnav.growth.evocut.rule import GrowthRule

if TYPE_CHECKING:
    from graphnav.growth.evocut.growth import grow_graph

__all__ = ["GrowthRule", "grow_graph"]


def __getattr__(name: str) -> Any:
    """Import `grow_graph` on first use: it loads pandas, which `ball` does not need."""
    if name != "grow_graph":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from graphnav.growth.evocut.growth import grow_graph

    return grow_graph
