"""The driver's exceptions, as errors that name the cause and the next step."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from neo4j import exceptions

from graphnav.errors import InputError, ServerError

UNREACHABLE = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
_OUT_OF_MEMORY = {
    "MemoryPoolOutOfMemoryError",
    "TransactionMemoryLimit",
    "TransactionOutOfMemoryError",
    "OutOfMemoryError",
}
_MEMORY_ADVICE = (
    "Give it a larger heap; for graphnav's own server, set GRAPHNAV_HEAP and run `graphnav server stop`."
)


class ReadOnlyError(ServerError):
    """This user may not write, or nobody may."""


class FullError(ServerError):
    """The database holds as many nodes or relationships as its Aura tier allows."""


@contextmanager
def explained(address: str, variables: str = "NEO4J") -> Iterator[None]:
    """Translate the driver's exceptions. The password came from `<variables>_PASSWORD`."""
    try:
        yield
    except exceptions.Neo4jError as error:
        raise refusal(address, error.code or "", error.message or "", variables) from error
    except UNREACHABLE as error:
        raise ServerError(_why_unreachable(address, error)) from error
    except exceptions.DriverError as error:
        raise ServerError(f"The connection to Neo4j at {address} failed: {error}") from error


@contextmanager
def sendable() -> Iterator[None]:
    """Refuse a value that the driver cannot encode."""
    try:
        yield
    except UnicodeEncodeError as error:
        text = error.object[max(error.start - 40, 0) : error.end + 40]
        raise InputError(f"{text!r} is not valid UTF-8, so Neo4j cannot take it.") from error
    except OverflowError as error:
        raise InputError("A whole number is too large for Neo4j, which stores them in 64 bits.") from error


def is_out_of_memory(error: Exception) -> bool:
    """Tell whether the server refused a transaction for lack of memory."""
    return isinstance(error, exceptions.Neo4jError) and _title(error.code or "") in _OUT_OF_MEMORY


def refusal(address: str, code: str, message: str, variables: str = "NEO4J") -> ServerError:
    """The error for a Neo4j status code and its message."""
    server, title = f"Neo4j at {address}", _title(code)
    cause = (message or code).partition("\n")[0].rstrip(".") + "."
    if title == "Unauthorized":
        return ServerError(
            f"{server} rejected the user name or password. Check {variables}_USERNAME and {variables}_PASSWORD."
        )
    if title == "CredentialsExpired":
        return ServerError(
            f"{server} says that the password has expired. Sign in with Browser or cypher-shell to choose a new "
            f"one, and put it in {variables}_PASSWORD."
        )
    if title == "Forbidden":
        return ReadOnlyError(
            f"{server} says that this user lacks a right: {cause} Reading needs the role reader, writing needs "
            "publisher, and the first write to a database needs architect."
        )
    if title in ("ForbiddenOnReadOnlyDatabase", "WriteOnReadOnlyAccessDatabase"):
        return ReadOnlyError(f"{server} is read-only: {cause}")
    if title == "NotALeader":
        return ServerError(
            f"{server} is not its cluster's leader. Use a neo4j:// address, which finds the leader."
        )
    if title in _OUT_OF_MEMORY:
        return ServerError(f"{server} ran out of memory for this work: {cause} {_MEMORY_ADVICE}")
    if "logical size limit" in message:  # Aura has no status code for this.
        return FullError(f"{server} is full: {cause} `graphnav drop NAME` makes room.")
    return ServerError(f"{server} refused the work: {cause}")


def dropped(address: str, *, routing: bool) -> ServerError:
    """The error for a server that accepts new connections, and yet did not finish a transaction."""
    causes = "Its cluster may have no leader, or it" if routing else "It"
    return ServerError(
        f"Neo4j at {address} is running, but dropped the connection during this work. "
        f"{causes} may have run out of memory. {_MEMORY_ADVICE}"
    )


def _title(code: str) -> str:
    return code.rpartition(".")[2]


def _why_unreachable(address: str, error: Exception) -> str:
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"The certificate of Neo4j at {address} was rejected: {cause.verify_message.rstrip('.')}. To trust its "
                "issuer, name that certificate's file in SSL_CERT_FILE. +ssc in place of +s skips the check."
            )
        if isinstance(cause, ssl.SSLError):
            return f"Neo4j at {address} did not agree to TLS ({cause.reason}). If it has none, leave out +s or +ssc."
        if "looks like HTTP" in str(cause):
            return f"{address} is an HTTP port, such as Browser's. Give Neo4j's Bolt port, which is usually 7687."
    return (
        f"Neo4j at {address} does not answer. Check that it is running, that the address is right, and that it "
        "begins with bolt+s or neo4j+s if the server requires TLS."
    )


def _causes(error: BaseException) -> Iterator[BaseException]:
    """An exception and all that led to it. Routing groups the failures of the servers that it tried."""
    yield error
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in filter(None, (*members, error.__cause__)):
        yield from _causes(cause)
