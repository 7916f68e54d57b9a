"""Reads that see one whole version of a network, whatever writers are doing."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from graphnav.store import catalogue
from graphnav.store.connection import Connection
from graphnav.store.lease import settled_entry
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnav.core.graph import Graph

Result = TypeVar("Result")


class Reader:
    """Runs work on the network's present version, and again if a write overtook it. It keeps the last Snapshot."""

    def __init__(self, connection: Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._snapshot: Snapshot | None = None

    def read(self, work: Callable[[Snapshot], Result]) -> Result:
        """Do `work` on one version, once it is checked for outside edits."""
        while True:
            snapshot = self._present()
            try:
                snapshot.verify()
                result = work(snapshot)
            except Exception:
                if snapshot.is_current():
                    raise
            else:
                if snapshot.is_current():
                    return result

    def topology(self) -> "Graph":
        """The names and edges."""
        return self.read(lambda snapshot: snapshot.topology)

    def stream(self, work: Callable[[Snapshot], Iterator[Result]]) -> Iterator[Result]:
        """For work that yields as it goes. Once it has, it cannot start again, so being overtaken is an error."""

        def begin(snapshot: Snapshot) -> tuple[Snapshot, Iterator[Result]]:
            results = work(snapshot)
            return snapshot, chain(list(islice(results, 1)), results)

        snapshot, results = self.read(begin)
        try:
            for result in results:
                snapshot.require_current()
                yield result
        except Exception:
            snapshot.require_current()
            raise

    def _present(self) -> Snapshot:
        entry = settled_entry(self._connection, self._name)
        if entry is None:
            raise catalogue.not_found(self._connection, self._name)
        if self._snapshot is None or self._snapshot.entry != entry:
            self._snapshot = Snapshot(self._connection, entry)
        return self._snapshot
