"""Balls and pulling power in a stored network."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from graphnav.core.display import Displayed
from graphnav.core.engines import choose_engine
from graphnav.errors import whole_number
from graphnav.growth.evocut import cypher_balls
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

if TYPE_CHECKING:
    import pandas as pd

_SMALL = 1_000_000
"""Nodes × edges, which bounds the work at any radius, up to which Cypher is done before Numba has loaded."""


@dataclass(frozen=True)
class Ball(Displayed):
    """The nodes within some radius of a centre."""

    nodes: list[str]
    """Nearest first, the centre included."""
    boundary: list[str]
    """Those with an edge that leaves the ball."""
    cut: int
    """The number of such edges: the centre's pulling power."""


def ball(snapshot: Snapshot, node: str, radius: int, engine: str = "auto") -> Ball:
    """The ball around one node.

    Raises:
        InputError: The radius is negative.
        NotFoundError: There is no such node.
    """
    radius = min(whole_number("The radius", radius, 0), snapshot.entry.largest_component)
    find_ball = cypher_balls.find_ball
    if choose_engine(engine, small=True) == "memory":
        from graphnav.growth.evocut.kernels.balls import find_ball
    return Ball(*find_ball(snapshot, snapshot.locate(node).position, radius))


def store_powers(writer: Writer, radius: int, engine: str = "auto") -> "pd.DataFrame":
    """Write every node's `power`, record the radius, and return `name` and `power`, highest first.

    Raises:
        InputError: The radius is negative.
    """
    import pandas as pd

    radius = whole_number("The radius", radius, 0)
    snapshot = writer.current()
    engine = choose_engine(engine, small=snapshot.nodes * snapshot.edges <= _SMALL)
    if radius >= snapshot.entry.largest_component - 1:  # Every ball is a whole component.
        powers = [0] * snapshot.nodes
    elif engine == "cypher":
        powers = cypher_balls.pulling_powers(
            snapshot.connection, snapshot.name, snapshot.nodes, snapshot.edges, radius
        )
    else:
        from graphnav.growth.evocut.kernels.powers import pulling_powers

        powers = pulling_powers(snapshot.adjacency, radius).tolist()
    table = pd.DataFrame({"name": snapshot.names, "power": powers})
    writer.commit_node_property("power", powers, replace(snapshot.entry, power_radius=radius))
    return table.sort_values("power", ascending=False, kind="stable", ignore_index=True)
