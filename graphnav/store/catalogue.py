"""The catalogue: one `:NavNetwork` node for each stored network."""

import re
from dataclasses import asdict, dataclass, field, fields
from typing import Any, TypedDict

from graphnav.core.display import Displayed
from graphnav.core.progress import log
from graphnav.errors import ConflictError, InputError, NotFoundError, suggest
from graphnav.store.connection import Connection
from graphnav.store.migration import upgraded_entry
from graphnav.store.sizing import batch_size

FORMAT_VERSION = 2
LONGEST_NAME = 200
# Control characters other than newline, and lone surrogates.
_UNFIT_FOR_NAMES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SECTIONS = ("learning", "nav", "growth", "copy", "index")


class LearningFacts(TypedDict):
    pairs: int
    steps: int
    hotspots: int
    engine: str
    seed: int
    directed: bool


CopyFacts = TypedDict(
    "CopyFacts",
    {
        "labels": list[str],
        "types": list[str],
        "query": str,
        "key": str | None,
        "mutual_only": bool,
        "largest_component": bool,
        "from": str,  # The source's address and database, if it is not this one.
        "database": str,
        "read_at": str,
        "node_keys": list[str],  # The properties that came from the source.
        "link_keys": list[str],
        "written": list[str],  # "Label.prefix" for each write-back.
    },
    total=False,
)


@dataclass(frozen=True, kw_only=True)
class IndexFacts:
    """One route index. The entry holds a list for each field, such as `index_weight`."""

    id: int
    weight: str
    directed: bool
    stale: bool = False
    mean_hubs: float
    left_out: int
    """The links that lacked the cost."""
    checksum: int
    scale: float
    """What the checksum multiplies costs by."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A `:NavNetwork` node. Every field has a default, because Neo4j can show a commit half applied.

    A section, such as `learning`, holds the properties that begin with its name and an underscore.
    """

    name: str = ""
    format_version: int = FORMAT_VERSION
    state: str = ""
    version: str = ""
    nodes: int = 0
    edges: int = 0
    links: int = 0
    components: int = 0
    largest_component: int = 0
    mean_neighbour_degree: int = 50
    node_sizes: list[int] = field(default_factory=list)
    link_sizes: list[int] = field(default_factory=list)
    """Size histograms of every item that was written, which bound the batches. See `sizing`."""
    fingerprint: int = 0
    directed: bool = False
    weight: str | None = None
    multigraph: bool = False
    metadata: str = "{}"
    """JSON."""
    simplified: bool = False
    """Whether it was first stored in format 1."""
    lost: list[str] = field(default_factory=list)
    """What format 1 dropped of its input: "directions", "repeated rows"."""
    source: str = ""
    notes: list[str] = field(default_factory=list)
    power_radius: int | None = None
    learning: LearningFacts | None = None
    nav: dict[str, Any] = field(default_factory=dict)
    """What the strategies recorded at learning."""
    growth: dict[str, Any] | None = None
    """The fields of a GrowthRule."""
    copy: CopyFacts | None = None
    indexes: list[IndexFacts] = field(default_factory=list)

    @property
    def node_batch(self) -> int:
        return batch_size(self.node_sizes)

    @property
    def link_batch(self) -> int:
        return batch_size(self.link_sizes)

    @property
    def has_arrows(self) -> bool:
        """Whether going against a link's arrow is worth a mark."""
        return self.directed or "directions" in self.lost

    @property
    def is_copy(self) -> bool:
        return bool(self.copy and self.copy.keys() != {"written"}) or self.source == "a query"

    @property
    def read_at(self) -> str | None:
        return (self.copy or {}).get("read_at")

    @property
    def copied_from(self) -> str | None:
        return (self.copy or {}).get("from")

    @property
    def changed_share(self) -> float | None:
        added, removed = (self.nav.get(key, 0) for key in ("added_links", "removed_links"))
        return (added + removed) / max(1, self.links + removed) if self.learning else None

    @property
    def routes_stale(self) -> bool:
        return bool(self.learning) and "checksum" not in self.nav

    @classmethod
    def of(cls, properties: dict[str, Any]) -> "Entry":
        properties = upgraded_entry(properties)
        sections: dict[str, Any] = {}
        for key in sorted(properties):
            section, _, inner = key.partition("_")
            if section in _SECTIONS:
                sections.setdefault(section, {})[inner] = properties[key]
        columns = sections.pop("index", {})
        if len(columns) == len(fields(IndexFacts)):
            rows = zip(*columns.values(), strict=False)
            sections["indexes"] = [IndexFacts(**dict(zip(columns, row, strict=True))) for row in rows]
        return cls(
            **{each.name: properties[each.name] for each in fields(cls) if each.name in properties} | sections
        )

    def properties(self) -> dict[str, Any]:
        flat = asdict(self)
        indexes = flat.pop("indexes")
        flat["index"] = indexes and {key: [index[key] for index in indexes] for key in indexes[0]}
        for section in _SECTIONS:
            flat |= {f"{section}_{key}": value for key, value in (flat.pop(section) or {}).items()}
        return flat


@dataclass(frozen=True)
class Summary(Displayed):
    """A network's size, and how it was loaded, learned and grown."""

    name: str
    nodes: int
    edges: int
    """Pairs of distinct nodes that are joined."""
    links: int
    """Relationships, with parallel links and self-loops."""
    components: int
    largest_component: int
    source: str
    directed: bool
    """Whether paths follow the arrows by default."""
    weight: str | None
    """The default cost, if it is not hops."""
    notes: tuple[str, ...]
    learning: LearningFacts | None
    growth: dict[str, Any] | None
    power_radius: int | None
    indexes: list[dict[str, Any]]
    """Each route index: its `weight`, whether it is `directed` or `stale`, and the `mean_hubs` in a label."""
    changed_share: float | None
    """The links added or removed since learning, as a share of those that it has or had then."""
    routes_stale: bool
    """Whether the stored climbs and landmark trees are out of date, and so unused until `refresh` or `learn`."""
    read_at: str | None
    """When a copy was last read from its source, in ISO 8601."""
    copied_from: str | None
    """The address of that source, if it is another server."""

    @classmethod
    def of(cls, entry: Entry) -> "Summary":
        values: dict[str, Any] = asdict(entry) | {"notes": tuple(entry.notes)}
        values |= {each.name: getattr(entry, each.name) for each in fields(cls) if each.name not in values}
        shown = ("weight", "directed", "stale", "mean_hubs")
        values["indexes"] = [{key: index[key] for key in shown} for index in values["indexes"]]
        return cls(**{each.name: values[each.name] for each in fields(cls)})


def entries(connection: Connection) -> list[Entry]:
    """Every entry, by name."""
    return [Entry.of(properties) for (properties,) in connection.read("catalogue/entries")]


def summaries(connection: Connection) -> list[Summary]:
    """Every network that this graphnav can read, by name. Each of the others gets a note."""
    found = entries(connection)
    for entry in found:
        if entry.format_version > FORMAT_VERSION:
            log.warning(f"{entry.name!r} was stored by a newer graphnav, and is left out.")
    return [Summary.of(entry) for entry in found if entry.format_version <= FORMAT_VERSION]


def look_up(connection: Connection, name: str) -> tuple[Entry | None, bool]:
    """A network's entry, and whether a write to it has begun and not been tidied away.

    Raises:
        ConflictError: A newer graphnav stored it.
    """
    [(properties, unfinished)] = connection.read("catalogue/entry", network=name)
    entry = None if properties is None else Entry.of(properties)
    if entry and entry.format_version > FORMAT_VERSION:
        raise ConflictError(
            f"{name!r} is stored in format {entry.format_version}, which is newer than format "
            f"{FORMAT_VERSION} of this graphnav. Upgrade graphnav; the network is untouched."
        )
    return entry, unfinished


def not_found(connection: Connection, name: str) -> NotFoundError:
    """The error for a network that does not exist."""
    hint = suggest(name, [entry.name for entry in entries(connection)])
    return NotFoundError(f"There is no network {name!r}.{hint or ' `graphnav list` shows those there are.'}")


def in_use(name: str) -> ConflictError:
    """The error for a new network whose name is taken."""
    return ConflictError(f"The network {name!r} already exists. Choose another name, or pass --replace.")


def check_name(name: str) -> None:
    """Refuse a name that a network cannot have."""
    if not name.strip() or _UNFIT_FOR_NAMES.search(name) or len(name) > LONGEST_NAME:
        raise InputError(f"A network's name is 1 to {LONGEST_NAME} printable characters, not {name[:80]!r}.")
