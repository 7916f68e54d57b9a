"""The one class that runs Cypher."""

import logging
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

from graphnav.errors import ServerError

Result = TypeVar("Result")

# The driver warns of each deadlock that it retries. Only a program that has set up logging wants to hear.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

SESSIONS = 2
"""How many sessions a large read or write uses at once."""
_NO_WRITES = (
    "Neo.ClientError.Security.Forbidden",
    "Neo.ClientError.General.ForbiddenOnReadOnlyDatabase",
    "Neo.ClientError.General.WriteOnReadOnlyAccessDatabase",
)


class ReadOnlyError(ServerError):
    """This user may not write, or nobody may."""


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
        self._driver = driver
        self._owned = owned
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    @classmethod
    def open(cls, uri: str, auth: Any, database: str | None, variables: str = "NEO4J") -> "Connection":
        """Connect, and fail at once if the server is down or rejects the password from `<variables>_PASSWORD`."""
        if "@" in uri:
            raise ServerError("Keep the password out of the URI: set NEO4J_USERNAME and NEO4J_PASSWORD.")
        with _explained(uri, variables):
            try:
                driver = neo4j.GraphDatabase.driver(
                    uri, auth=auth, connection_timeout=10, telemetry_disabled=True
                )
            except (ValueError, exceptions.ConfigurationError) as error:
                raise ServerError(f"{uri!r} is not a Neo4j address such as bolt://localhost:7687.") from error
            try:
                driver.verify_connectivity()
            except BaseException:
                driver.close()
                raise
        return cls(driver, database, uri, owned=True)

    def close(self) -> None:
        """Close the driver, unless it is the caller's."""
        if self._owned:
            self._driver.close()

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run one query in a read transaction."""
        return self.reading(lambda run: run(query, **parameters))

    def write(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run one query in a write transaction."""
        return self.writing(lambda run: run(query, **parameters))

    def reading(self, work: Callable[[RunQuery], Result]) -> Result:
        """Do `work` in one read transaction, which the driver may repeat."""
        with self._session() as session:
            return session.execute_read(lambda transaction: work(_runner(transaction)))

    def writing(self, work: Callable[[RunQuery], Result], tag: dict[str, Any] | None = None) -> Result:
        """Do `work` in one write transaction, which the driver repeats if it was rolled back.

        SHOW TRANSACTIONS lists `tag` as its metadata.
        """
        tagged = neo4j.unit_of_work(tag)(lambda transaction: work(_runner(transaction)))
        with self._session() as session:
            return session.execute_write(tagged)

    def read_text(self, text: str) -> tuple[list[str], list[list[Any]]]:
        """Run a user's own query and return its columns and rows. The server refuses any write in it."""

        def work(transaction: neo4j.ManagedTransaction) -> tuple[list[str], list[list[Any]]]:
            result = transaction.run(text)
            return list(result.keys()), result.values()

        with self._session() as session:
            return session.execute_read(work)

    @contextmanager
    def holding(self, tag: dict[str, Any], query: str, /, **parameters: Any) -> Iterator[RunQuery]:
        """Keep the locks that a query takes until the block ends or this process dies. Nothing is committed."""
        with self._session() as session:
            transaction = session.begin_transaction(metadata=tag, timeout=0)
            run = _runner(transaction)
            run(query, **parameters)
            try:
                yield run
            finally:
                # A proxy may have cut the idle connection. That is no reason to call finished work a failure.
                with suppress(exceptions.Neo4jError, exceptions.DriverError):
                    transaction.close()

    def position(self) -> frozenset[str]:
        """A mark that stays the same for as long as nobody commits anything to the database."""
        with self._session() as session:
            session.execute_read(lambda transaction: _runner(transaction)("catalogue/ping"))
            return session.last_bookmarks().raw_values

    @contextmanager
    def _session(self) -> Iterator[neo4j.Session]:
        with (
            _explained(self.address),
            self._driver.session(
                database=self.database,
                bookmark_manager=self._bookmarks,
                fetch_size=-1,
                notifications_min_severity="OFF",
                initial_retry_delay=0.02,  # The default second would dwarf the deadlock that it waits out.
                retry_delay_multiplier=1.3,
                max_transaction_retry_time=10,
            ) as session,
        ):
            try:
                yield session
            except KeyboardInterrupt:
                # Closing would wait for the running query. Told of a cancellation, the driver hangs up instead.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise


def _runner(transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> RunQuery:
    def run(query: str, /, **parameters: Any) -> list[neo4j.Record]:
        return list(transaction.run(query_text(query), parameters))

    return run


@contextmanager
def _explained(address: str, variables: str = "NEO4J") -> Iterator[None]:
    try:
        yield
    except exceptions.AuthError as error:
        raise ServerError(
            f"Neo4j at {address} rejected the user name or password. "
            f"Check {variables}_USERNAME and {variables}_PASSWORD."
        ) from error
    except exceptions.Neo4jError as error:
        cause = (error.message or str(error.code)).splitlines()[0]
        kind = ReadOnlyError if error.code in _NO_WRITES else ServerError
        raise kind(f"Neo4j at {address} refused the work: {cause}") from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        raise ServerError(
            f"Neo4j at {address} does not answer. Check that it is running and that the address is right."
        ) from error
    except exceptions.DriverError as error:
        raise ServerError(f"The connection to Neo4j at {address} failed: {error}") from error
