"""One root exception and its few children. Each message names the cause and the next step."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral


class GraphnavError(Exception):
    """The root of every error that graphnav raises on purpose."""


class InputError(GraphnavError, ValueError):
    """A file, table or argument cannot be used. Nothing was changed."""


class NotFoundError(GraphnavError, LookupError):
    """There is no such network or node."""


class NoPathError(GraphnavError):
    """Both nodes exist, and no path joins them."""


class NotLearnedError(GraphnavError):
    """The job needs hotspots and rewards, and the network has none yet."""


class NetworkChangedError(GraphnavError):
    """Nodes or edges were edited outside graphnav."""


class ConflictError(GraphnavError):
    """Going on would overwrite or damage something that the caller did not offer up."""


class ServerError(GraphnavError):
    """Neo4j cannot be started or reached, or refuses the work."""


def suggest(wanted: str, known: Iterable[str]) -> str:
    """Return " Did you mean …?" for the known words that are close to `wanted`, or nothing."""
    spellings = {word.casefold(): word for word in known}
    close = get_close_matches(wanted.casefold(), spellings, n=3)
    return f" Did you mean {' or '.join(repr(spellings[word]) for word in close)}?" if close else ""


def require_one_of(what: str, value: str, choices: Iterable[str]) -> None:
    """Refuse a value that is not among the choices."""
    if value not in (allowed := list(choices)):
        raise InputError(f"There is no {what} {value!r}. Choose from {', '.join(allowed)}.")


def whole_number(what: str, value: object, least: int = -(2**63)) -> int:
    """`value` as a plain integer that Neo4j can store.

    Raises:
        InputError: It is something else, or is below `least`.
    """
    if not isinstance(value, Integral) or int(value) >= 2**63:
        raise InputError(f"{what} must be a whole number below 2**63, not {value!r}.")
    if int(value) < least:
        raise InputError(f"{what} must be {least} or more, not {value}.")
    return int(value)
