"""One version of a stored network, and what has been read of it."""

import shlex
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import neo4j

from graphnav.core.batches import in_threads, spans
from graphnav.errors import ConflictError, NotFoundError, NotLearnedError, suggest
from graphnav.store import catalogue, changes, passed_checks
from graphnav.store.catalogue import Entry, LearningFacts
from graphnav.store.connection import SESSIONS, Connection

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.core.graph import Adjacency, Graph, Indices

Result = TypeVar("Result")

PAGE = 100_000
"""About how many nodes and links one read covers."""
RECORDS_A_BATCH = 40
"""Neo4j holds a whole record in its heap to send it, so properties come a small part of a batch at a time."""
QUICK_TO_SCAN = 20_000
"""Up to this many nodes and links, a check costs no more than looking for the note that it was passed."""
MOST_KEPT = 32


class Node(NamedTuple):
    name: str
    position: int
    """The node's `index` property."""
    component: int
    strong_component: int
    """Set by directed learning; otherwise the component again."""


class Snapshot:
    """Reads of one network. Whoever uses it checks afterwards that it `is_current`."""

    def __init__(self, connection: Connection, entry: Entry) -> None:
        self.connection = connection
        self.entry = entry
        self.name, self.nodes, self.edges, self.links = entry.name, entry.nodes, entry.edges, entry.links
        self.lasting: dict[Hashable, Any] = {}
        """Like `keep`, for what its owner checks against edits itself."""
        self._kept: dict[Hashable, Any] = {}
        self._position: frozenset[str] = frozenset()

    def read(self, query: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a query with `$network` set."""
        return self.connection.read(query, network=self.name, **parameters)

    def pages(self, query: str, values_a_node: int = 0, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Run a query for each range of indices `$first <= index < $stop`, in order, and give all the records.

        A range is sized by its links, or else by `values_a_node`.
        """
        size = max(1, int(PAGE / (1 + (values_a_node or self.links / self.nodes))))

        def read_page(span: slice) -> list[neo4j.Record]:
            return self.read(query, first=span.start, stop=span.stop, **parameters)

        if size >= self.nodes:
            return iter(read_page(slice(0, self.nodes)))
        return chain.from_iterable(in_threads(read_page, spans(self.nodes, size), SESSIONS))

    def totals(self, query: str, /, **parameters: Any) -> list[int]:
        """The sum of each column of a query, over all its `pages`."""
        return [sum(column) for column in zip(*self.pages(query, **parameters), strict=True)]

    def keep(self, make: Callable[..., Result], *arguments: Hashable) -> Result:
        """Call `make(self, *arguments)`, and keep the result until somebody commits anything to the database."""
        if (key := (make, *arguments)) in self._kept:
            made: Result = self._kept.pop(key)
        else:
            made = make(self, *arguments)
            self.require_current()  # Kernels trust their arrays, so a mixture of versions must never reach one.
        self._kept[key] = made
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]  # The least recently used.
        return made

    def passes(self, check: Callable[..., bool], *arguments: Hashable) -> bool:
        """Like `keep`, for a check that scans the network. Other processes can use the result too."""
        return self.keep(_passes, self._position, check, *arguments)

    def is_current(self) -> bool:
        """Whether no write has been committed since, so that everything read so far belongs together."""
        entry, _ = catalogue.look_up(self.connection, self.name)
        return entry == self.entry  # Not just the version: Neo4j can show a commit half applied.

    def require_current(self) -> None:
        if not self.is_current():
            raise ConflictError(
                f"Another command rewrote {self.name!r} while it was being read. Run this again."
            )

    def verify(self) -> None:
        """Check that nobody has edited the nodes or links, and forget what other edits may have changed.

        Raises:
            NetworkChangedError: Somebody has.
        """
        position = self.connection.position()
        if not position or position != self._position:
            self._kept.clear()
            self._position = position
            if self.is_in_memory and self.names != [
                name for (page,) in self.pages("network/names") for name in page
            ]:
                del self.topology  # Everything stored goes by index, so a new name spoils only this.
        if not self.passes(_has_its_fingerprint):
            raise changes.changed(self.name)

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
        if found := list(map(Node, *self.read("network/nodes", names=[name])[0])):
            return found[0]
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
        """The names and links, without properties. Links are sorted by source, then target."""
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

    def node_columns(self, keys: Sequence[str]) -> "pd.DataFrame":
        """Some properties of every node, by index."""
        from graphnav.store.graph_reading import columns_frame

        return columns_frame(self._node_pages("network/node_columns", keys=list(keys)), keys)

    def link_columns(self, keys: Sequence[str]) -> "pd.DataFrame":
        """Some properties of every link, in the topology's order. Parallel links may swap from call to call."""
        from graphnav.store.graph_reading import columns_frame

        frame = columns_frame(self._link_pages("network/link_columns", keys=list(keys)), keys)
        if len(frame) != self.links:
            raise changes.changed(self.name)
        return frame

    def with_link_columns(self, keys: Sequence[str]) -> "Graph":
        """The topology with some link properties."""
        return replace(self.topology, edge_properties=self.link_columns(keys)) if keys else self.topology

    def graph(self) -> "Graph":
        """The whole network, with every property but graphnav's bookkeeping."""
        from graphnav.store.graph_reading import with_properties

        return with_properties(
            self.topology,
            self._node_pages("network/node_properties"),
            self._link_pages("network/link_properties"),
        )

    def _node_pages(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        return self.pages(query, per_record=-(-self.entry.node_batch // RECORDS_A_BATCH), **parameters)

    def _link_pages(self, query: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        return self.pages(query, per_record=-(-self.entry.link_batch // RECORDS_A_BATCH), **parameters)


def _passes(
    snapshot: Snapshot, position: frozenset[str], check: Callable[..., bool], *arguments: Hashable
) -> bool:
    run = partial(check, snapshot, *arguments)
    if not position or snapshot.nodes + snapshot.links <= QUICK_TO_SCAN:
        return run()
    return passed_checks.passes(
        snapshot.connection, snapshot.entry, position, f"{check.__name__}{arguments}", run
    )


def _has_its_fingerprint(snapshot: Snapshot) -> bool:
    found = snapshot.totals("network/fingerprint")
    expected = [snapshot.nodes, snapshot.links, snapshot.links, snapshot.entry.fingerprint]
    return found == expected and list(snapshot.read("network/count_nodes")[0]) == [snapshot.nodes] * 2
