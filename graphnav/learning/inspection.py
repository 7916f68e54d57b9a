"""Tables of what was learned, and single walks."""

import pandas as pd

from graphnav.core.engines import choose_engine
from graphnav.core.randomness import draw, stream
from graphnav.errors import InputError, whole_number
from graphnav.store.snapshot import Snapshot

SHORT_WALK, LONGEST_WALK = 1_000, 50_000_000


def hotspots(snapshot: Snapshot, top: int | None) -> pd.DataFrame:
    """The hotspots by rank, with their flags and degrees."""
    snapshot.require_learned()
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


def walk(snapshot: Snapshot, node: str, steps: int, seed: int, engine: str) -> list[str]:
    """The nodes of one random walk, its start included."""
    whole_number("The number of steps", steps, 0)
    if steps > LONGEST_WALK:
        raise InputError(f"{steps:,} steps are over the limit of {LONGEST_WALK:,} for one walk.")
    engine = choose_engine(engine, small=steps <= SHORT_WALK)
    start, key = snapshot.locate(node).position, draw(stream(seed, "walk"), 0)
    if not steps:
        return [node]
    if not snapshot.read("network/degree", index=start)[0][0]:
        raise InputError(f"{node!r} has no edges, so no walk can leave it.")
    if engine == "cypher":
        from graphnav.learning.walks.cypher import walk as walk_in_cypher

        return snapshot.names_of(walk_in_cypher(snapshot, start, key, steps).tolist())
    from graphnav.learning.walks.memory import walk as walk_in_memory

    names: list[str] = snapshot.topology.name_array[
        walk_in_memory(snapshot.adjacency, start, key, steps)
    ].tolist()
    return names


def _limit(top: int | None, everything: int) -> int:
    return everything if top is None else whole_number("--top", top, 1)
