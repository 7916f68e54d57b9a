"""Whole-or-nothing writes: stage in batches, commit in one small transaction, publish in batches."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from graphnav.core.batches import spans
from graphnav.core.progress import log, progress
from graphnav.store import catalogue, changes
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.connection import Connection
from graphnav.store.lease import Chunk, Lease, leased, repair_all
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnav.core.graph import Graph


class Writer:
    """One change to one network. Readers see nothing of it before a `commit_…` call. Get one from `writing`."""

    def __init__(self, lease: Lease) -> None:
        self.lease = lease
        self.name = lease.name
        self.entry, _ = catalogue.look_up(lease.connection, lease.name)
        # A name that is not in the catalogue is invisible already, which saves renaming every node.
        self.staged_name = self.name if self.entry is None else lease.spare_name

    def current(self) -> Snapshot:
        """The network as it stands, checked for outside edits.

        Raises:
            NotFoundError: There is no such network.
            NetworkChangedError: It was edited outside graphnav.
        """
        snapshot = Snapshot(self.lease.connection, self.existing_entry())
        snapshot.verify()
        return snapshot

    def existing_entry(self) -> Entry:
        if self.entry is None:
            raise catalogue.not_found(self.lease.connection, self.name)
        return self.entry

    def require_room(self, *, replace: bool) -> None:
        """Refuse a name in use, unless its network may be replaced and nothing else is attached to it."""
        if self.entry is None:
            return
        if not replace:
            raise catalogue.in_use(self.name)
        changes.refuse_foreign_relationships(self.lease.connection, self.name)

    def stage(self, graph: "Graph") -> None:
        """Create the graph's nodes and edges under `staged_name`."""
        from graphnav.store.loading import create_graph

        if self.entry is None:
            self.lease.delete(self.name)  # Somebody may have deleted just the entry of an earlier network.
        create_graph(self.lease, self.staged_name, graph)

    def stage_node_property(self, key: str, values: list[Any], staged: Entry) -> None:
        """Set one property on every staged node, by index."""
        for chunk in node_property_chunks(staged, key, values):
            self.lease.run(f"publish/{chunk.query}", network=self.staged_name, **chunk.parameters)

    def commit_network(self, graph: "Graph", **facts: Any) -> Summary:
        """Make what is staged the network. `graph` must have its nodes and edges; `facts` are fields of its entry."""
        from graphnav.store.loading import describe, size_facts

        entry = replace(describe(graph), **size_facts(graph), **facts)
        return self._commit(entry, "ready" if self.entry is None else "retiring")

    def commit_chunks(self, chunks: Iterable[Chunk], entry: Entry, *, in_order: bool = False) -> Summary:
        """Stage changes to the existing nodes and edges, and commit them with the network's new `entry`."""
        from graphnav.store.payloads import to_payload

        batches = (
            {"network": self.name, "position": position, "query": chunk.query, "in_order": in_order}
            | {"payload": to_payload(chunk.parameters)}
            for position, chunk in enumerate(chunks)
        )
        with progress("Staging", None, "batches") as advance:
            for _ in self.lease.run_batches("writing/stage_chunk", batches):
                advance(1)
        return self._commit(entry, "publishing")

    def commit_node_property(self, key: str, values: list[Any], entry: Entry) -> Summary:
        """Set one property on every node, by index, with the network's new `entry`."""
        return self.commit_chunks(node_property_chunks(entry, key, values), entry)

    def commit_entry(self, entry: Entry) -> Summary:
        """Change nothing but the catalogue."""
        return self._commit(entry, "ready")

    def drop(self) -> None:
        """Remove the entry. Nodes without an entry are leftovers, which the lease then deletes."""
        self.existing_entry()
        self.require_room(replace=True)
        self.lease.run("writing/delete_entry", network=self.name)

    def _commit(self, entry: Entry, state: str) -> Summary:
        entry = replace(
            entry,
            name=self.name,
            format_version=catalogue.FORMAT_VERSION,
            version=uuid.uuid4().hex,
            state=state,
        )
        if self.entry and (self.entry.nodes, self.entry.fingerprint) != (entry.nodes, entry.fingerprint):
            # An index that comes through a change of the links as it was has not been checked against them.
            indexes = [
                replace(index, stale=index.stale or index in self.entry.indexes) for index in entry.indexes
            ]
            entry = replace(entry, indexes=indexes)
        self.lease.run("writing/commit", network=self.name, entry=entry.properties())
        return Summary.of(entry)


@contextmanager
def writing(connection: Connection, name: str) -> Iterator[Writer]:
    """Wait for the right to write to a network. A committed change is published as the block ends."""
    catalogue.check_name(name)
    if connection.managed_browser is None:
        log.info(f"Writing {name!r} to {connection.address}.")
    repair_all(connection)
    with leased(connection, name) as lease:
        yield Writer(lease)


def node_property_chunks(entry: Entry, key: str, values: list[Any]) -> Iterator[Chunk]:
    """Set one property on the nodes, by index. None removes it."""
    for span in spans(len(values), entry.node_batch):
        yield Chunk("node_property", {"key": key, "first": span.start, "values": values[span]})
