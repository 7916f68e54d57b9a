"""The catalogue: one `:NavNetwork` node for each stored network."""

import re
from dataclasses import dataclass
from typing import Any

from graphnav.display import Displayed
from graphnav.errors import ConflictError, InputError, NotFoundError, suggest
from graphnav.progress import log
from graphnav.store.connection import Connection

FORMAT_VERSION = 1
LONGEST_NAME = 200
_UNFIT_FOR_NAMES = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
)  # Controls but newline; broken text.

Entry = dict[str, Any]
"""The properties of a `:NavNetwork` node."""


@dataclass(frozen=True)
class Summary(Displayed):
    """A network's size, and how it was loaded, learned and grown."""

    name: str
    nodes: int
    edges: int
    components: int
    largest_component: int
    source: str
    directed: bool
    notes: tuple[str, ...]
    learning: dict[str, Any] | None
    growth: dict[str, Any] | None
    power_radius: int | None

    @classmethod
    def of(cls, entry: Entry) -> "Summary":
        return cls(
            name=entry["name"],
            nodes=entry["nodes"],
            edges=entry["edges"],
            components=entry["components"],
            largest_component=entry["largest_component"],
            source=entry["source"],
            directed=entry["directed"],
            notes=tuple(entry["notes"]),
            learning=section(entry, "learning"),
            growth=section(entry, "growth"),
            power_radius=entry.get("power_radius"),
        )


def section(entry: Entry, topic: str) -> dict[str, Any] | None:
    """The properties called `<topic>_…`, without that prefix, or None if there are none."""
    prefix = f"{topic}_"
    return {key.removeprefix(prefix): entry[key] for key in sorted(entry) if key.startswith(prefix)} or None


def entries(connection: Connection) -> list[Entry]:
    """Every entry, by name."""
    return [record["entry"] for record in connection.read("catalogue/entries")]


def summaries(connection: Connection) -> list[Summary]:
    """Every network that this graphnav can read, by name. Each of the others gets a note."""
    found = entries(connection)
    for entry in found:
        if entry["format_version"] > FORMAT_VERSION:
            log.warning(f"{entry['name']!r} was stored by a newer graphnav, and is left out.")
    return [Summary.of(entry) for entry in found if entry["format_version"] <= FORMAT_VERSION]


def look_up(connection: Connection, name: str) -> tuple[Entry | None, bool]:
    """A network's entry, and whether a write to it has begun and not been tidied away.

    Raises:
        ConflictError: A newer graphnav stored it.
    """
    [(entry, unfinished)] = connection.read("catalogue/entry", network=name)
    if entry is not None and entry.get("format_version", 0) > FORMAT_VERSION:
        raise ConflictError(
            f"{name!r} is stored in format {entry['format_version']}, which is newer than format "
            f"{FORMAT_VERSION} of this graphnav. Upgrade graphnav; the network is untouched."
        )
    return entry, unfinished


def not_found(connection: Connection, name: str) -> NotFoundError:
    """The error for a network that does not exist."""
    hint = suggest(name, [entry["name"] for entry in entries(connection)])
    return NotFoundError(f"There is no network {name!r}.{hint or ' `graphnav list` shows those there are.'}")


def in_use(name: str) -> ConflictError:
    """The error for a new network whose name is taken."""
    return ConflictError(f"The network {name!r} already exists. Choose another name, or pass --replace.")


def check_name(name: str) -> None:
    """Refuse a name that a network cannot have."""
    if not name.strip() or _UNFIT_FOR_NAMES.search(name) or len(name) > LONGEST_NAME:
        raise InputError(f"A network's name is 1 to {LONGEST_NAME} printable characters, not {name[:80]!r}.")
