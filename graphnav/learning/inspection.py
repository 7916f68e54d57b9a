"""Tables of what was learned, and single walks."""

import numpy as np
import pandas as pd

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.engines import choose_engine
from graphnav.core.progress import log
from graphnav.core.randomness import draw, stream
from graphnav.core.words import counted
from graphnav.errors import InputError, whole_number
from graphnav.learning.lookup import read_hotspots
from graphnav.learning.walk_graph import read_arrows
from graphnav.store.simplified import require_kept_rows
from graphnav.store.snapshot import Snapshot

SHORT_WALK, LONGEST_WALK = 1_000, 50_000_000
FEW_LINKS = 100_000
"""A directed walk in Cypher collects the whole network."""


def hotspots(snapshot: Snapshot, top: int | None) -> pd.DataFrame:
    """The hotspots by rank, with their flags and degrees."""
    snapshot.keep(read_hotspots)
    rows = snapshot.read("inspection/hotspots", top=_limit(top, snapshot.nodes))
    return pd.DataFrame(rows, columns=["name", "flag", "rank", "degree"])


def rewards(snapshot: Snapshot, node: str | None, top: int | None) -> pd.DataFrame:
    """Arcs by reward, of one node or of all, with each one's share of the reward that leaves its node."""
    snapshot.require_learned()
    columns, limit = ["source", "target", "reward", "share"], _limit(top, 2 * snapshot.edges)
    if node is not None:
        index = snapshot.locate(node).position
        pages = iter(snapshot.read("inspection/rewards", first=index, stop=index + 1, top=limit))
    else:
        pages = snapshot.pages("inspection/rewards", top=limit)
    arcs = pd.concat([pd.DataFrame(dict(zip(columns, page, strict=True))) for page in pages])
    return arcs.sort_values("reward", ascending=False, kind="stable", ignore_index=True).head(limit)


def walk(
    snapshot: Snapshot, node: str, steps: int, directed: bool | None, seed: int, engine: str
) -> list[str]:
    """The nodes of one random walk, its start included. Along the arrows it ends early at a sink."""
    whole_number("The number of steps", steps, 0)
    if steps > LONGEST_WALK:
        raise InputError(f"{steps:,} steps are over the limit of {LONGEST_WALK:,} for one walk.")
    directed = snapshot.entry.directed if directed is None else directed
    if directed:
        require_kept_rows(snapshot, "--directed")
    engine = choose_engine(
        engine, small=steps <= SHORT_WALK and not (directed and snapshot.links > FEW_LINKS)
    )
    start, key = snapshot.locate(node).position, draw(stream(seed, "walk"), 0)
    if not steps:
        return [node]
    if not snapshot.read("network/degree", index=start)[0][0]:
        raise InputError(f"{node!r} has no edges, so no walk can leave it.")
    if engine == "cypher":
        from graphnav.learning.walks import cypher

        nodes = cypher.walk(snapshot, start, key, steps, directed=directed)
    else:
        from graphnav.learning.walks import memory

        nodes = memory.walk(snapshot.keep(_arcs_with_loops_at_sinks, directed), start, key, steps)
    if len(stays := np.flatnonzero(nodes[1:] == nodes[:-1])):
        nodes = nodes[: stays[0] + 1]
        log.info(f"The walk ended after {counted(stays[0], 'step')}, at a node that no arrow leaves.")
    return (
        snapshot.names_of(nodes.tolist()) if engine == "cypher" else list(snapshot.topology.name_array[nodes])
    )


def _arcs_with_loops_at_sinks(snapshot: Snapshot, directed: bool) -> Arcs:
    """The arcs out of each node. The walking kernel needs one in every row that it reads."""
    if not directed:
        return Arcs(*snapshot.adjacency, 0)
    _, tails, heads = arrows(snapshot.keep(read_arrows, True))
    offsets, neighbours = Arcs.of(snapshot.nodes, tails, heads, directed=True).outward
    is_sink = np.diff(offsets) == 0
    shifts = np.concatenate([[0], np.cumsum(is_sink)], dtype=np.int32)
    return Arcs(offsets + shifts, np.insert(neighbours, offsets[:-1][is_sink], np.flatnonzero(is_sink)), 0)


def _limit(top: int | None, everything: int) -> int:
    return everything if top is None else whole_number("--top", top, 1)
