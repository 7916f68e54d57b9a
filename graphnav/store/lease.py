"""The right to write to one network, and the repair of whatever the last holder left undone.

A lock in an open transaction makes a second writer wait, and falls away the moment its process dies. A dead
writer's last transaction may still be running then, so each transaction first checks a fence node, and each
new holder takes the fences over. Fences that outlast their lock are the sign that repair is needed.
"""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from queue import SimpleQueue
from typing import Any, TypeVar

import neo4j

from graphnav.core.batches import in_threads, side_by_side
from graphnav.core.progress import log, progress
from graphnav.errors import ConflictError, GraphnavError
from graphnav.store import catalogue, changes
from graphnav.store.connection import SESSIONS, Connection, ReadOnlyError, RunQuery
from graphnav.store.migration import upgraded_chunk
from graphnav.store.sizing import BATCH, LARGEST_BATCH

Result = TypeVar("Result")


@dataclass(frozen=True)
class Chunk:
    """One batch of a staged change: a query in `cypher/publish/` and its parameters."""

    query: str
    parameters: dict[str, Any]


class Lease:
    """Fenced writes to one network. Get one from `leased`."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name
        self.spare_name = f"{name}\tstaged"  # No user's network has a tab in its name.
        self._token = uuid.uuid4().hex
        [(self.found_fences, sessions)] = connection.writing(
            lambda run: run("writing/claim", network=name, token=self._token, sessions=SESSIONS), _tag(name)
        )
        self._free_sessions: SimpleQueue[int] = SimpleQueue()
        for session in sessions:
            self._free_sessions.put(session)

    def transaction(self, work: Callable[[RunQuery], Result]) -> Result:
        """Do `work` in one write transaction, unless another writer has taken over."""
        session = self._free_sessions.get()

        def fenced(run: RunQuery) -> Result:
            if not run("writing/fence", network=self.name, token=self._token, session=session):
                raise ConflictError(
                    f"Another writer took over {self.name!r}. Run this again once it is done."
                )
            return work(run)

        try:
            return self.connection.writing(fenced, _tag(self.name))
        finally:
            self._free_sessions.put(session)

    def run(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run one query in a fenced transaction."""
        return self.transaction(lambda run: run(query, **parameters))

    def run_batches(self, query: str, batches: Iterable[dict[str, Any]]) -> Iterator[list[neo4j.Record]]:
        """Run a query once for each set of parameters, a transaction each, on all sessions."""
        return in_threads(lambda parameters: self.run(query, **parameters), batches, SESSIONS)

    def finish(self) -> None:
        """Carry a committed write through to `ready`, and remove what no commit covers. Safe to repeat."""
        entry, _ = catalogue.look_up(self.connection, self.name)
        state = entry.state if entry else "absent"
        if state in ("absent", "retiring"):
            self._mark_strays()
            self.delete(self.name)
        if state == "retiring":
            state = self._enter("renaming")
        if entry and state == "renaming":
            names = {"staged": self.spare_name, "network": self.name}
            self._repeat("Publishing", "writing/rename", **names, batch=entry.node_batch)
            self._enter("ready")
        if state == "publishing":
            self._publish()
            self._enter("ready")
        self.delete(self.spare_name)
        kept = [index.id for index in entry.indexes] if entry else []
        self._repeat("Deleting", "index/delete", network=self.name, kept=kept, batch=BATCH)
        while self.run("writing/delete_chunks", network=self.name)[0]["deleted"]:
            pass

    def delete(self, network: str) -> None:
        """Delete the nodes and links that are stored under a name."""
        self._repeat("Deleting", "writing/delete", network=network, batch=BATCH, room=LARGEST_BATCH)

    def release(self) -> None:
        self.run("writing/release", network=self.name, token=self._token)

    def _enter(self, state: str) -> str:
        self.run("writing/update_entry", network=self.name, changes={"state": state})
        return state

    def _mark_strays(self) -> None:
        # All in one transaction: a stray may belong to the network only by way of another.
        if ids := changes.strays(self.connection, self.name):
            self.run("writing/mark_strays", network=self.name, ids=ids)

    def _repeat(self, task: str, query: str, **parameters: Any) -> None:
        """Run a query until it finds nothing left to do."""
        with progress(task, None, "items") as advance:
            while done := self.run(query, **parameters)[0]["done"]:
                advance(done)

    def _publish(self) -> None:
        from graphnav.store.payloads import from_payload

        def apply(position: int) -> None:
            def work(run: RunQuery) -> None:
                [(query, payload)] = run("writing/take_chunk", network=self.name, position=position)
                query, parameters = upgraded_chunk(query, from_payload(payload))
                run(f"publish/{query}", network=self.name, **parameters)

            self.transaction(work)

        # Committing a link locks its neighbours too, so two batches of links would only deadlock each other.
        # Each query's chunks therefore go one at a time, beside those of another.
        [(queues, in_order)] = self.run("writing/chunks", network=self.name)
        with progress("Publishing", sum(map(len, queues)), "batches") as advance:
            for _ in side_by_side(apply, [sorted(chain(*queues))] if in_order else queues):
                advance(1)


@contextmanager
def leased(connection: Connection, name: str) -> Iterator[Lease]:
    """Wait for the network's lease. On the way out the network is whole again: old or new, never a mixture.

    Ctrl-C leaves at once, like a crash, and the next command does the tidying.
    """
    if _is_being_written(connection, name):
        log.info(f"Waiting for another command that is writing to {name!r}.")
    try:
        with _held(connection, name) as lease:
            yield lease
    except Exception as error:
        # Tidy up, unless the server is gone. If that fails too, the next command does it.
        if not isinstance(error.__cause__, neo4j.exceptions.DriverError):
            with suppress(GraphnavError):
                _repair(connection, name)
        raise


def drop_when_full(connection: Connection, name: str) -> None:
    """Drop a network without creating a node, for a database that has no room even for fences."""
    with connection.holding(_tag(name), "writing/lock", network=name):
        changes.refuse_foreign_relationships(connection, name)
        if not connection.writing(lambda run: run("writing/entry_to_fence", network=name), _tag(name)):
            raise ConflictError(f"Another command has written to {name!r} meanwhile. Run this again.")
    _repair(connection, name)


def settled_entry(connection: Connection, name: str) -> catalogue.Entry | None:
    """A network's entry once it is whole: wait for a write that is being published, or repair a dead one."""
    for attempt in count(1):
        entry, unfinished = catalogue.look_up(connection, name)
        whole = entry is None or entry.state == "ready"
        if whole and not unfinished:
            break
        if _repair(connection, name):
            continue
        if whole:
            break
        if attempt == 20:
            log.info(
                f"Waiting for a write to {name!r} to end. If it was interrupted, any command by a user who "
                "may write completes it."
            )
        time.sleep(0.1)  # Queueing for the lock instead could mean waiting for the next writer too.
    return entry


def repair_all(connection: Connection) -> None:
    """Tidy up after every writer that died."""
    for (name,) in connection.read("writing/unfinished", format_version=catalogue.FORMAT_VERSION):
        _repair(connection, name)


def _repair(connection: Connection, name: str) -> bool:
    """Finish what the last writer left, unless it is alive or this user may only read. Return whether it is done."""
    with suppress(ReadOnlyError):
        if not _is_being_written(connection, name):
            with _held(connection, name):
                return True
    return False


@contextmanager
def _held(connection: Connection, name: str) -> Iterator[Lease]:
    with connection.holding(_tag(name), "writing/lock", network=name) as run_in_lock:
        catalogue.look_up(connection, name)  # A newer format is refused before anything is touched.
        lease = Lease(connection, name)
        run_in_lock("catalogue/ping")  # The lock still stands, so whoever gets it next will find our fences.
        if lease.found_fences:
            lease.finish()
        yield lease
        lease.finish()
        lease.release()


def _is_being_written(connection: Connection, name: str) -> bool:
    """Whether a writer is alive, as far as this user can see. It is asked of the server that takes writes."""
    return bool(connection.write("writing/lock_holders", network=name, database=connection.database_name))


def _tag(name: str) -> dict[str, Any]:
    return {"graphnav": {"network": name}}
