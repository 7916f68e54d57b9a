"""The arcs that a Metric allows, with their costs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from graphnav.core.arcs import Arcs, arrows
from graphnav.core.geography import coordinates, great_circle
from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.paths import PathArray
from graphnav.errors import InputError
from graphnav.navigation import weights
from graphnav.navigation.filters import Filter
from graphnav.navigation.request import GEO, HOPS, Metric
from graphnav.store.snapshot import Snapshot

Costs = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class CostGraph:
    """Of parallel links the cheapest gives the arc its cost."""

    graph: Graph
    link_costs: Costs
    """NaN for a link that may not be taken."""
    arcs: Arcs
    costs: Costs
    blocked: NDArray[np.bool_]
    """The nodes that a path may begin or end at, but not pass through."""
    left_out: int = 0
    """How many links pass the filters and lack the cost."""

    @classmethod
    def of(cls, graph: Graph, link_costs: Costs, *, directed: bool) -> "CostGraph":
        links, tails, heads = _usable_arrows(graph, link_costs)
        arcs = Arcs.of(len(graph.names), tails, heads, directed=directed)
        if (link_costs[links] == 1).all():
            costs = np.ones(len(arcs.neighbours))
        else:
            outward = _cheapest(arcs, tails, heads, link_costs[links])
            costs = np.minimum(outward, _cheapest(arcs, heads + arcs.reverse, tails, link_costs[links]))
        return cls(graph, link_costs, arcs, costs, np.zeros(len(graph.names), bool))

    def hop_costs(self, tails: Indices, heads: Indices) -> Costs:
        """NaN for a hop that is not allowed."""
        return np.append(self.costs, np.nan)[self.arcs.find(tails, heads)]

    def path_costs(self, paths: PathArray) -> Costs:
        """NaN for a path that takes a hop which is not allowed."""
        owners, tails, heads = paths.hops()
        return np.bincount(owners, self.hop_costs(tails, heads), len(paths.sizes)).astype(float)

    def is_against(self, tails: Indices, heads: Indices) -> NDArray[np.bool_]:
        """For some hops, whether every cheapest link runs the other way."""
        return self._against[self.arcs.find(tails, heads)]

    def matrix(self, start: int | None = None) -> "csr_array[np.float64]":
        """The costs for SciPy. No arc leaves a blocked node, unless it is `start`."""
        outward = self.arcs.outward
        tails = outward.tails
        kept = ~self.blocked[tails] | (tails == start)
        offsets = np.concatenate([[0], np.cumsum(kept)], dtype=np.int32)[outward.offsets]
        return csr_array(
            (self.costs[: len(kept)][kept], outward.neighbours[kept], offsets), shape=(outward.nodes,) * 2
        )

    @cached_property
    def _against(self) -> NDArray[np.bool_]:
        links, tails, heads = _usable_arrows(self.graph, self.link_costs)
        return _cheapest(self.arcs, tails, heads, self.link_costs[links]) > self.costs


def read_cost_graph(snapshot: Snapshot, metric: Metric) -> CostGraph:
    """Apply a metric to a stored network.

    Raises:
        InputError: A cost is negative or not a number, no link has one, or a filter's value does not fit its property.
    """
    if metric.node_filters or metric.avoided:
        blocked = np.isin(np.arange(snapshot.nodes), metric.avoided)
        if keys := tuple({condition.key for condition in metric.node_filters}):
            blocked |= ~_passing(snapshot.keep(Snapshot.node_columns, keys), metric.node_filters)
        return replace(
            snapshot.keep(read_cost_graph, replace(metric, node_filters=(), avoided=())), blocked=blocked
        )

    link_keys = {condition.key for condition in metric.link_filters} | ({metric.weight} - {HOPS, GEO})
    if not snapshot.entry.directed and (metric.directed or snapshot.entry.has_arrows):
        link_keys.add("mutual")
    graph = snapshot.keep(Snapshot.with_link_columns, tuple(sorted(link_keys)))
    passing = _passing(graph.edge_properties.reindex(range(snapshot.links)), metric.link_filters)
    link_costs = np.where(passing, _link_costs(snapshot, graph, metric.weight, passing), np.nan)
    left_out = int((np.isnan(link_costs) & passing).sum())
    if left_out and left_out == snapshot.links:
        raise InputError(
            f"No link of {snapshot.name!r} has the cost {metric.weight!r}. {weights.choices(snapshot)}"
        )
    return replace(CostGraph.of(graph, link_costs, directed=metric.directed), left_out=left_out)


def read_coordinates(snapshot: Snapshot) -> Costs:
    """Each node's latitude and longitude."""
    return coordinates(snapshot.node_columns(weights.geo_keys(snapshot)))


def _link_costs(snapshot: Snapshot, graph: Graph, weight: str, passing: NDArray[np.bool_]) -> Costs:
    """NaN where a link has none, or an infinite one."""
    if weight == HOPS:
        return np.ones(snapshot.links)
    if weight == GEO:
        places = snapshot.keep(read_coordinates)
        return great_circle(places[graph.sources], places[graph.targets])
    column = graph.edge_properties[weight]
    numbers = (
        column
        if column.dtype.kind in "if"
        else column.astype(object).where(column.map(type).isin([int, float]))
    )
    costs = numbers.to_numpy(float, na_value=np.nan)
    if (bad := passing & ((costs < 0) | (np.isnan(costs) & column.notna().to_numpy()))).any():
        link = int(bad.argmax())
        ends = f"{graph.names[graph.sources[link]]!r} to {graph.names[graph.targets[link]]!r}"
        cause = (
            "A cost is 0 or more."
            if costs[link] < 0
            else f"That is not a number. {weights.choices(snapshot)}"
        )
        raise InputError(
            f"The link from {ends} has the {weight} {column.iloc[link : link + 1].tolist()[0]!r}. {cause}"
        )
    return np.where(np.isinf(costs), np.nan, costs)


def _passing(frame: pd.DataFrame, filters: tuple[Filter, ...]) -> NDArray[np.bool_]:
    passing = np.ones(len(frame), bool)
    for condition in filters:
        codes, values = _distinct(frame[condition.key])
        if values and not any(map(condition.is_comparable, values)):
            raise InputError(
                f"The filter '{condition}' does not fit that property, which holds values such as {values[0]}."
            )
        passing &= np.array([*map(condition.passes, values), condition.passes(None)], bool)[codes]
    return passing


def _distinct(column: "pd.Series[Any]") -> tuple[Counts, list[Any]]:
    """Codes, -1 where a value is missing, and the values that they stand for."""
    if column.dtype == object:  # It may hold lists, which cannot be hashed.
        present = column.notna().to_numpy()
        return np.where(present, np.cumsum(present) - 1, -1), column[present].tolist()
    codes, values = pd.factorize(column)
    return codes, values.tolist()


def _usable_arrows(graph: Graph, link_costs: Costs) -> tuple[Counts, Indices, Indices]:
    links, tails, heads = arrows(graph)
    usable = ~np.isnan(link_costs[links]) & (tails != heads)
    return links[usable], tails[usable], heads[usable]


def _cheapest(arcs: Arcs, rows: Indices, neighbours: Indices, costs: Costs) -> Costs:
    cheapest = np.full(len(arcs.neighbours), np.inf)
    np.minimum.at(cheapest, arcs.find(rows, neighbours), costs)
    return cheapest
