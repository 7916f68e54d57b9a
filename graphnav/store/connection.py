"""The one class that runs Cypher."""

import os
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property, partial
from importlib import import_module
from logging import NullHandler, getLogger
from pathlib import Path
from typing import Any, Protocol, TypeVar
from urllib.parse import urlsplit
from weakref import WeakSet

import neo4j
from neo4j import exceptions

from graphnav.errors import ServerError
from graphnav.store.failures import UNREACHABLE, dropped, explained, sendable
from graphnav.store.failures import ReadOnlyError as ReadOnlyError
from graphnav.store.retries import retrying

Result = TypeVar("Result")

# The driver logs each lost connection. Without a handler, Python would print that beside our own error.
getLogger("neo4j").addHandler(NullHandler())

SESSIONS = 2
"""How many sessions a large read or write uses at once."""
_QUERY_OPTIONS = "CYPHER runtime=slotted "
"""Queries rely on UNWIND and collect() keeping the order of rows, which Cypher does not promise. The slotted runtime
keeps it, since it passes on one row at a time. It is Community's default; Enterprise's works in batches."""

_connections: "WeakSet[Connection]" = WeakSet()


class RunQuery(Protocol):
    """Run the query in `cypher/<query>.cypher` and return its records."""

    def __call__(self, query: str, /, **parameters: Any) -> list[neo4j.Record]: ...


class Connected(Protocol):
    """A Database, for the modules below it."""

    connection: "Connection"


@cache
def query_text(query: str) -> str:
    """The text of a query, by its folder and name, such as "navigation/climb"."""
    return Path(import_module("graphnav.cypher").__path__[0], f"{query}.cypher").read_text(encoding="utf-8")


class Connection:
    """A Neo4j database. Reads go to readers, and bookmarks make each one see the writes before it."""

    def __init__(self, driver: neo4j.Driver, database: str | None, address: str, *, owned: bool) -> None:
        self.address = address
        self.database = database
        self.managed_browser: str | None = None
        """Where Neo4j Browser is, if this is graphnav's own server."""
        self._driver: neo4j.Driver | None = driver
        """None in a forked process, until it has made its own."""
        self._make_driver: Callable[[], neo4j.Driver] | None = None
        self._owned = owned
        self._routing = isinstance(driver, neo4j.Neo4jDriver)
        self._variables = "NEO4J"
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        _connections.add(self)

    @classmethod
    def open(cls, uri: str, auth: Any, database: str | None, variables: str = "NEO4J") -> "Connection":
        """Connect, and fail at once if the server is down or rejects the password from `<variables>_PASSWORD`."""
        if "@" in uri:
            raise ServerError("Keep the password out of the URI: set NEO4J_USERNAME and NEO4J_PASSWORD.")
        make_driver = partial(
            neo4j.GraphDatabase.driver, uri, auth=auth, connection_timeout=10, telemetry_disabled=True
        )
        with explained(uri, variables), ExitStack() as on_failure:
            try:
                _require_bolt_address(uri)
                driver = on_failure.enter_context(make_driver())
                driver.verify_connectivity()
            except UnicodeEncodeError:
                # The exception would quote the password.
                raise ServerError("The address, user name or password is not valid UTF-8.") from None
            except (ValueError, exceptions.ConfigurationError) as error:
                raise ServerError(f"{uri!r} is not a Neo4j address such as bolt://localhost:7687.") from error
            on_failure.pop_all()
        connection = cls(driver, database, uri, owned=True)
        connection._make_driver, connection._variables = make_driver, variables
        return connection

    def close(self) -> None:
        """Close the driver, unless it is the caller's."""
        if self._owned and self._driver:
            self._driver.close()

    @cached_property
    def database_name(self) -> str:
        """The database's name as the server lists it."""
        return str(self.read("server/database_name")[0]["name"])

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run one query in a read transaction."""
        return self.reading(lambda run: run(query, **parameters))

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run one query in a write transaction."""
        return self.writing(lambda run: run(query, **parameters))

    def reading(self, work: Callable[[RunQuery], Result]) -> Result:
        """Do `work` in one read transaction, which may be repeated."""
        return self._transact(neo4j.READ_ACCESS, lambda transaction: work(_runner(transaction)))[0]

    def writing(self, work: Callable[[RunQuery], Result], tag: dict[str, Any] | None = None) -> Result:
        """Do `work` in one write transaction, which is repeated if it was rolled back.

        SHOW TRANSACTIONS lists `tag` as its metadata.
        """
        return self._transact(neo4j.WRITE_ACCESS, lambda transaction: work(_runner(transaction)), tag)[0]

    def read_text(self, text: str) -> tuple[list[str], list[list[Any]]]:
        """Run a user's own query and return its columns and rows. The server refuses any write in it."""

        def work(transaction: neo4j.Transaction) -> tuple[list[str], list[list[Any]]]:
            with sendable():
                result = transaction.run(text)
            return list(result.keys()), result.values()

        return self._transact(neo4j.READ_ACCESS, work)[0]

    @contextmanager
    def holding(self, tag: dict[str, Any], query: str, /, **parameters: Any) -> Iterator[RunQuery]:
        """Keep the locks that a query takes until the block ends or this process dies. Nothing is committed."""

        def attempt() -> tuple[neo4j.Transaction, ExitStack]:
            with ExitStack() as stack:
                session = stack.enter_context(self._session(neo4j.WRITE_ACCESS))
                with sendable():
                    transaction = session.begin_transaction(metadata=tag, timeout=0)
                _runner(transaction)(query, **parameters)
                return transaction, stack.pop_all()

        transaction, open_session = self._retrying(attempt)
        with explained(self.address, self._variables), open_session:
            try:
                yield _runner(transaction)
            finally:
                # A proxy may have cut the idle connection. That is no reason to call finished work a failure.
                with suppress(exceptions.Neo4jError, exceptions.DriverError):
                    transaction.close()

    def position(self) -> frozenset[str]:
        """A mark that stays the same for as long as nobody commits anything to the database."""
        _, bookmarks = self._transact(
            neo4j.READ_ACCESS, lambda transaction: _runner(transaction)("catalogue/ping")
        )
        return bookmarks.raw_values

    def _transact(
        self, access: str, work: Callable[[neo4j.Transaction], Result], tag: dict[str, Any] | None = None
    ) -> tuple[Result, neo4j.Bookmarks]:
        def attempt() -> tuple[Result, neo4j.Bookmarks]:
            with self._session(access) as session:
                with sendable():
                    transaction = session.begin_transaction(metadata=tag)
                result = work(transaction)
                transaction.commit()
                return result, session.last_bookmarks()

        return self._retrying(attempt)

    def _retrying(self, attempt: Callable[[], Result]) -> Result:
        # The driver's own retries wait a second after a deadlock, and have one time limit for every cause.
        with explained(self.address, self._variables):
            try:
                return retrying(attempt, self.address, routing=self._routing)
            except UNREACHABLE as error:
                self._own_driver().verify_connectivity()  # This raises if the server is really gone.
                raise dropped(self.address, routing=self._routing) from error

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        """Closing the session rolls back a transaction that was not committed."""
        with self._own_driver().session(
            database=self.database,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            fetch_size=-1,
            notifications_min_severity="OFF",
        ) as session:
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the running query. Only the async session has a public `cancel`;
                # this is the undocumented way to the same code, which drops the connection.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def _own_driver(self) -> neo4j.Driver:
        """The driver of this process."""
        if self._driver is None:
            if self._make_driver is None:
                raise ServerError(
                    "A driver cannot be shared with a forked process. Connect again in this process, or give "
                    "graphnav.connect an address, so that each process gets a driver of its own."
                )
            self._driver = self._make_driver()
        return self._driver


def _require_bolt_address(uri: str) -> None:
    """The driver would try HTTP, for which it needs another package, and would wrap a port above 65535."""
    parts = urlsplit(uri)
    if parts.scheme.partition("+")[0] not in ("bolt", "neo4j") or parts.port == 0:  # `port` checks the range.
        raise ValueError(uri)


def _runner(transaction: neo4j.Transaction) -> RunQuery:
    def run(query: str, /, **parameters: Any) -> list[neo4j.Record]:
        with sendable():
            result = transaction.run(_QUERY_OPTIONS + query_text(query), parameters)
        return list(result)

    return run


def _abandon_inherited_drivers() -> None:
    """After a fork, the drivers' sockets are the parent's, and the child must send nothing on them."""
    import ctypes

    for connection in _connections:
        # A driver signs off on its sockets when it is freed, even at exit. One extra reference prevents that.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(connection._driver))
        connection._driver = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_inherited_drivers)
