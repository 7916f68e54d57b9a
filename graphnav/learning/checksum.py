"""Checksums of the link properties that learning stored or followed, by which edits to them are noticed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphnav.store.changes import PRIME, changed, fingerprint, mixed_ends

if TYPE_CHECKING:
    import numpy as np

    from graphnav.core.graph import Graph
    from graphnav.store.catalogue import Entry
    from graphnav.store.snapshot import Snapshot

SCALE = 2.0**30


def routes_are_current(snapshot: Snapshot) -> bool:
    """Whether what the strategies stored fits the links and rewards of today."""
    return not snapshot.entry.routes_stale and snapshot.passes(_has_its_rewards)


def follows_mutual(entry: Entry) -> bool:
    """Whether the learning depends on `mutual`, as it does along the arrows of an undirected network."""
    return bool(entry.learning and entry.learning["directed"] and not entry.directed)


def require_its_arrows(snapshot: Snapshot) -> None:
    """Refuse learning whose lookup and strong components came from other `mutual` marks than today's."""
    if follows_mutual(snapshot.entry) and not snapshot.passes(_has_its_mutual_links):
        raise changed(snapshot.name)


def mutual_checksum(graph: Graph) -> int:
    """What navigation/mutual_checksum.cypher gives."""
    from graphnav.core.arcs import mutual_links

    mutual = mutual_links(graph)
    return fingerprint(graph.sources[mutual], graph.targets[mutual])


def reward_checksum(graph: Graph, forward: np.ndarray, backward: np.ndarray) -> int:
    """What navigation/reward_checksum.cypher gives for links with these rewards."""
    import numpy as np

    with np.errstate(all="ignore"):  # An infinite reward becomes NaN.
        forward, backward = np.fmod(np.array([forward, backward], float) * SCALE, PRIME)
        rewards = forward.astype(np.int64) * 31 + backward.astype(np.int64) * 7919
    ends = mixed_ends(graph.sources, graph.targets)
    mixed = np.fmod(ends + np.where(np.isnan(forward + backward), 2, rewards), PRIME)
    return int((mixed * mixed % PRIME).sum())


def _has_its_mutual_links(snapshot: Snapshot) -> bool:
    found: int = sum(part for (part,) in snapshot.pages("navigation/mutual_checksum"))
    return found == snapshot.entry.nav.get("mutual_checksum")


def _has_its_rewards(snapshot: Snapshot) -> bool:
    return snapshot.totals("navigation/reward_checksum") == [snapshot.nodes, snapshot.entry.nav["checksum"]]
