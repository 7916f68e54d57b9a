"""The route index: hub labels, which give exact costs and paths without a search. It imports nothing heavy."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from graphnav.core.progress import log
from graphnav.navigation.index.checksum import matches_network
from graphnav.navigation.request import Metric
from graphnav.navigation.strategies.base import SMALL_BATCH, Finder, Strategy
from graphnav.store.catalogue import IndexFacts
from graphnav.store.snapshot import Snapshot

if TYPE_CHECKING:
    from graphnav.navigation.index.labels import HubLabels
    from graphnav.navigation.inputs import Inputs

SLOW_SECONDS = 2


@dataclass(frozen=True)
class Indexed(Strategy):
    """`shortest`, answered from one stored index."""

    snapshot: Snapshot
    facts: IndexFacts

    name = "shortest"
    is_exact = True

    def labels(self) -> HubLabels:
        from graphnav.navigation.index.storage import read_labels

        if self.facts not in self.snapshot.lasting:
            self.snapshot.lasting[self.facts] = read_labels(self.snapshot, self.facts)
        labels: HubLabels = self.snapshot.lasting[self.facts]
        return labels

    def finder(self, inputs: Inputs) -> Finder:
        labels = self.labels()
        return lambda ends, _: labels.paths(ends)

    def most_cypher_pairs(self, snapshot: Snapshot, metric: Metric) -> float:
        return SMALL_BATCH

    def cypher_paths(self, snapshot: Snapshot, metric: Metric, ends: list[list[int]]) -> list[list[int]]:
        return self.cypher_routes(ends)[0]

    def cypher_routes(self, ends: list[list[int]]) -> tuple[list[list[int]], list[float | None]]:
        """The paths and their costs."""
        rows = self._ask("index/route", ends)
        return [row.get("indices") or [] for row in rows], [row.get("cost") for row in rows]

    def cypher_costs(self, ends: list[list[int]]) -> list[float | None]:
        return [row.get("cost") for row in self._ask("index/cost", ends)]

    def _ask(self, query: str, ends: list[list[int]]) -> list[Any]:
        """Run one of the queries that users run too, and give each pair's row, which may be empty."""
        nodes = list({node for pair in ends for node in pair})
        names = dict(zip(nodes, self.snapshot.names_of(nodes), strict=True))
        pairs = [(names[source], names[target]) for source, target in ends]
        rows = self.snapshot.read(query, weight=self.facts.weight, directed=self.facts.directed, pairs=pairs)
        answers = {(row["source"], row["target"]): row for row in rows}
        return [answers.get(pair, {}) for pair in pairs]


def find_index(snapshot: Snapshot, metric: Metric) -> tuple[Indexed | None, list[str]]:
    """The index that fits a metric, if it still matches the network; or else a note that it does not."""
    facts = facts_for(snapshot, metric)
    if facts is None:
        return None, []
    if is_current(snapshot, facts):
        return Indexed(snapshot, facts), []
    return None, [
        f"The network has changed since it was indexed by {metric.weight}, so this was searched for. "
        f"`{index_command(snapshot, metric)}` brings the index up to date."
    ]


def facts_for(snapshot: Snapshot, metric: Metric) -> IndexFacts | None:
    return next(
        (facts for facts in snapshot.entry.indexes if Metric(facts.directed, facts.weight) == metric), None
    )


def is_current(snapshot: Snapshot, facts: IndexFacts) -> bool:
    return not facts.stale and snapshot.passes(matches_network, facts)


def checked_indexes(snapshot: Snapshot) -> list[IndexFacts]:
    """The entry's indexes, marked stale where a cost was edited outside graphnav."""
    return [replace(facts, stale=not is_current(snapshot, facts)) for facts in snapshot.entry.indexes]


def advise_index(snapshot: Snapshot, metric: Metric, seconds: float) -> None:
    """After a slow search, say what would have spared it."""
    if seconds > SLOW_SECONDS and not metric.is_filtered and facts_for(snapshot, metric) is None:
        log.info(
            f"Searching took {seconds:.0f} s. `{index_command(snapshot, metric)}` would make that far quicker, "
            "if the network suits an index."
        )


def index_command(snapshot: Snapshot, metric: Metric) -> str:
    direction = (
        []
        if metric.directed == snapshot.entry.directed
        else ["--directed" if metric.directed else "--undirected"]
    )
    return shlex.join(["graphnav", "index", snapshot.name, "--weight", metric.weight, *direction])
