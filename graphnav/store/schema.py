"""The uniqueness constraints, which also give graphnav its indexes."""

from collections.abc import Callable

from graphnav.errors import ConflictError, ServerError
from graphnav.store.connection import Connection
from graphnav.store.failures import ReadOnlyError

OWN_LABELS = [
    "NavNetwork",
    "NavNode",
    "NavHotspot",
    "NavChunk",
    "NavFence",
    "NavLock",
    "NavIndex",
    "NavLabel",
]
CONSTRAINTS = ("network_name", "node_name", "node_index", "chunk_position", "lock_network", "label_index")
_OPTIONAL = "label_index"
"""It only speeds up route indexes, and databases from 0.3.0 lack it. A user who may not create it can still write."""


def install(connection: Connection, confirm: Callable[[str], bool] | None) -> None:
    """Create the constraints before the first write. If other data is there, `confirm` is asked first."""
    missing = _missing(connection)
    if confirm is not None and len(missing) == len(CONSTRAINTS):
        [(others,)] = connection.read("schema/other_nodes")
        question = (
            f"The database at {connection.address} holds {others:,} other nodes. Add graphnav's beside them?"
        )
        # The nodes are our own if another first command has made the constraints meanwhile.
        if others and _missing(connection) == missing and not confirm(question):
            raise ConflictError(
                f"The database at {connection.address} holds other data, so nothing was written. "
                "Pass --yes to store networks beside it."
            )
    for constraint in missing:
        try:
            connection.write(f"schema/{constraint}")
        except ServerError as error:
            if constraint == _OPTIONAL and isinstance(error, ReadOnlyError):
                continue
            if constraint in _missing(connection):  # Otherwise another first command won the race.
                raise


def _missing(connection: Connection) -> list[str]:
    present = {record["name"] for record in connection.read("schema/constraints")}
    return [constraint for constraint in CONSTRAINTS if f"graphnav_{constraint}" not in present]
