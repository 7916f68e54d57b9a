"""Noticing what others have done to a network: edits, and relationships of their own."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING

from graphnav.errors import ConflictError, NetworkChangedError

if TYPE_CHECKING:
    from graphnav.core.graph import Counts, Indices
    from graphnav.store.connection import Connection

PRIME = 2**31 - 1


def fingerprint(sources: Indices, targets: Indices) -> int:
    """A sum over the links that any edit is all but certain to change, as in network/fingerprint.cypher."""
    mixed = mixed_ends(sources, targets)
    return int((mixed * mixed % PRIME).sum())


def mixed_ends(sources: Indices, targets: Indices) -> Counts:
    mixed: Counts = (sources.astype("int64") * 1_000_000_007 + targets) % PRIME
    return mixed


def changed(name: str) -> NetworkChangedError:
    """The error for a network that was edited behind graphnav's back."""
    return NetworkChangedError(
        f"The network {name!r} has changed: nodes or edges were edited outside graphnav. "
        f"Run `graphnav refresh {shlex.quote(name)}` to take the change in."
    )


def strays(connection: Connection, name: str) -> list[str]:
    """`find_strays`, unless the catalogue accounts for every node in the database."""
    [(unaccounted,)] = connection.read("network/unaccounted_nodes", network=name)
    return find_strays(connection, name) if unaccounted else []


def find_strays(connection: Connection, name: str) -> list[str]:
    """The ids of the network's hand-made nodes that lack `name` or `network`. It takes a scan of every network."""
    ids: list[str] = connection.read("network/strays", network=name)[0]["ids"]
    return ids


def refuse_foreign_relationships(connection: Connection, name: str) -> None:
    """Deleting the network's nodes would take other people's relationships with them."""
    if found := connection.read(
        "network/foreign_relationships", network=name, strays=strays(connection, name)
    ):
        kinds = ", ".join(f"{count:,} of type {kind}" for kind, count in found)
        raise ConflictError(
            f"Relationships that graphnav did not create touch the nodes of {name!r}: {kinds}. "
            "Delete or move them first; nothing was changed."
        )
