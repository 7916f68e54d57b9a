"""What the engines hand back."""

from itertools import pairwise
from typing import Any, NamedTuple


class Meetings(NamedTuple):
    """How a batch of pairs of walkers met. Each field but `arcs` has a row to a pair."""

    steps: Any
    """The steps that both walkers took together, or -1 if they had not met when the allowance ran out."""
    places: Any
    """The node where they met."""
    spans: Any
    """`arcs[slice(*spans[pair, walker])]` is that walker's loop-erased path to the meeting place."""
    arcs: Any


class Forest(NamedTuple):
    """Shortest-path trees to the landmarks. Every field but `neighbours` is indexed by node."""

    neighbours: Any
    """`neighbours[starts[node]:stops[node]]` are a node's neighbours, sorted."""
    starts: Any
    stops: Any
    choices: Any
    """`choices[node][tree]` says which of those neighbours is the node's parent."""
    depths: Any
    """`depths[node][tree]` is its distance from the root, or `unreached` in another component."""
    unreached: int


class Lookup(NamedTuple):
    """Shortest paths between the hotspots, packed as `rules.routes.look_up` describes."""

    table: Any
    rows: Any


class Routes(NamedTuple):
    """Many paths, end to end. A pair that has no path has 0 nodes."""

    sizes: Any
    nodes: Any

    def split(self) -> list[list[Any] | None]:
        """A list for each path, and None where there is none."""
        nodes = self.nodes.tolist()
        bounds = [0, *self.sizes.cumsum().tolist()]
        return [nodes[start:stop] or None for start, stop in pairwise(bounds)]
