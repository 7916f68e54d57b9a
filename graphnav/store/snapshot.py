"""One version of a stored network, and what has been read of it."""

import shlex
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import neo4j

from graphnav.core.batches import in_threads, spans
from graphnav.errors import ConflictError, NotFoundError, NotLearnedError, suggest
from graphnav.store import catalogue, changes
from graphnav.store.catalogue import Entry, LearningFacts
from graphnav.store.connection import SESSIONS, Connection

if TYPE_CHECKING:
    from graphnav.core.graph import Adjacency, Graph, Indices

Result = TypeVar("Result")

PAGE = 100_000
"""About how many nodes and edges one read covers."""
ALWAYS_SCANNED = 20_000
"""Up to this many edges, looking at every one costs a single query nothing that a person would notice."""


class Node(NamedTuple):
    name: str
    position: int
    """The node's `index` property."""
    component: int


class Snapshot:
    """Reads of one network. Whoever uses it checks afterwards that it `is_current`."""

    def __init__(self, connection: Connection, entry: Entry) -> None:
        self.connection = connection
        self.entry = entry
        self.name: str = entry.name
        self.nodes: int = entry.nodes
        self.edges: int = entry.edges
        self._kept: dict[object, object] = {}
        self._verified_at: frozenset[str] | None = None

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a query with `$network` set."""
        return self.connection.read(query, network=self.name, **parameters)

    def pages(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Run a one-record query for each range of indices `$first <= index < $stop`, in order."""
        size = max(1, PAGE * self.nodes // (self.nodes + self.edges))

        def read_page(span: slice) -> neo4j.Record:
            return self.read(query, first=span.start, stop=span.stop, **parameters)[0]

        if size >= self.nodes:
            return iter([read_page(slice(0, self.nodes))])
        return in_threads(read_page, spans(self.nodes, size), SESSIONS)

    def keep(self, make: "Callable[[Snapshot], Result]") -> Result:
        """Work something out from this version once, and keep it."""
        if make not in self._kept:
            made = make(self)
            self.require_current()  # Kernels trust their arrays, so a mixture of versions must never reach one.
            self._kept[make] = made
        return cast(Result, self._kept[make])

    def is_current(self) -> bool:
        """Whether no write has been committed since, so that everything read so far belongs together."""
        entry, _ = catalogue.look_up(self.connection, self.name)
        return entry == self.entry  # Not just the version: Neo4j can show a commit half applied.

    def require_current(self) -> None:
        if not self.is_current():
            raise ConflictError(
                f"Another command rewrote {self.name!r} while it was being read. Run this again."
            )

    def verify(self, *, scan_edges: bool) -> None:
        """Check that nobody has edited the nodes or edges.

        Without `scan_edges` a large network is checked by Neo4j's totals alone, which miss edits that cancel out.

        Raises:
            NetworkChangedError: Somebody has.
        """
        if (
            not scan_edges
            and self.edges > ALWAYS_SCANNED
            and self.connection.read("catalogue/totals_agree")[0][0]
        ):
            return
        position = self.connection.position()
        if position and position == self._verified_at:
            return
        found = [sum(column) for column in zip(*self.pages("network/fingerprint"), strict=True)]
        expected = [self.nodes, self.edges, self.edges, self.entry.fingerprint]
        if found != expected or list(self.read("network/count_nodes")[0]) != [self.nodes, self.nodes]:
            raise changes.changed(self.name)
        if self.is_in_memory and self.names != [
            name for (page,) in self.pages("network/names") for name in page
        ]:
            # Everything stored goes by index, so a new name spoils only what is kept here.
            del self.topology
            self._kept.clear()
        self._verified_at = position

    def require_learned(self) -> LearningFacts:
        """Refuse a network that has no hotspots and rewards."""
        if self.entry.learning is None:
            raise NotLearnedError(
                f"{self.name!r} has not been learned yet. Run `graphnav learn {shlex.quote(self.name)}` first."
            )
        return self.entry.learning

    def locate(self, name: str) -> Node:
        """Find a node by its name.

        Raises:
            NotFoundError: There is none; the message suggests near names.
        """
        if found := self.read("network/node", name=name):
            return Node(name, *found[0])
        raise self.no_such_node(name)

    def no_such_node(self, name: str, where: str = "") -> NotFoundError:
        [(similar,)] = self.read("network/similar_names", name=name)
        hint = suggest(name, similar) or " `graphnav find` looks nodes up by any property."
        return NotFoundError(f"{where}{self.name!r} has no node {name!r}.{hint}")

    def names_of(self, positions: list[int]) -> list[str]:
        """The names of a few nodes, without reading them all."""
        names: list[str] = self.read("network/names_of", indices=positions)[0][0]
        if len(names) != len(positions):
            raise changes.changed(self.name)
        return names

    @cached_property
    def topology(self) -> "Graph":
        """The names and edges, without properties. Edges are sorted by source, then target."""
        from graphnav.store.graph_reading import read_topology

        graph = read_topology(self.pages("network/topology"), self.entry)
        self.require_current()
        return graph

    @property
    def is_in_memory(self) -> bool:
        return "topology" in vars(self)

    @property
    def names(self) -> list[str]:
        return self.topology.names

    @property
    def adjacency(self) -> "Adjacency":
        return self.topology.adjacency

    @property
    def components(self) -> "Indices":
        return self.topology.components

    def graph(self) -> "Graph":
        """The whole network, with every property but graphnav's bookkeeping."""
        from graphnav.store.graph_reading import with_properties

        return with_properties(
            self.topology, self.pages("network/node_properties"), self.pages("network/link_properties")
        )
