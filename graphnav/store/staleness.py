"""Notes on how far a network has moved since it was learned, and on the age of a copy."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graphnav.store.catalogue import Entry, Summary

LARGE_SHARE = 0.1


def learning_notes(network: Entry | Summary) -> list[str]:
    """Advice to learn again, once a large share of the links has changed."""
    if (share := network.changed_share or 0) < LARGE_SHARE:
        return []
    return [
        f"{share:.0%} of the links have changed since learning, and new ones have no reward. "
        f"`graphnav learn {shlex.quote(network.name)}` learns the network as it is now."
    ]


def copy_notes(network: Entry | Summary) -> list[str]:
    """When a copy was last read from its source."""
    if network.read_at is None:
        return []
    when = network.read_at.replace("T", " ").replace("+00:00", " UTC")
    return [
        f"This is a copy, last read from its source at {when}. "
        f"`graphnav refresh {shlex.quote(network.name)}` reads it again."
    ]
