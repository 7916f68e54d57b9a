"""A network in order of time: when each node and edge appeared, and what each newcomer chose."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.graph import Counts, Graph, Indices
from graphnav.core.reserved import EDGE_PROPERTIES, NODE_PROPERTIES
from graphnav.core.words import counted
from graphnav.errors import InputError

STEP = "step"
START_SHARE = 0.1
"""Unless the network was grown, this share of its edges is the start: until then there is little to choose from."""
_START, _NEVER = -1, np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Timeline:
    """The simple undirected graph, with nodes numbered in order of arrival. A time is a rank; ties share one."""

    arrivals: Counts
    """By node, ascending."""
    older: Indices
    """By edge, in order of time: the end that arrived first."""
    younger: Indices
    times: Counts
    """By edge: the time of its first link."""
    notes: tuple[str, ...]

    @classmethod
    def of(cls, graph: Graph, time: str | None) -> "Timeline":
        """Order a graph by a property of its links, or else of its nodes. With none, by the steps of its growth.

        Raises:
            InputError: There is no such property, or it holds something other than numbers or dates.
        """
        if time in graph.edge_properties.columns:
            times, arrivals, note = _by_links(graph, str(time))
        elif (time or STEP) in graph.node_properties.columns:
            times, arrivals, note = _by_nodes(graph, time or STEP)
        else:
            raise _no_times(graph, time)
        by_arrival = np.argsort(arrivals, kind="stable")
        renumbered = np.argsort(by_arrival).astype(np.int32)
        links = np.flatnonzero((times < _NEVER) & (graph.sources != graph.targets))
        links = links[np.argsort(times[links], kind="stable")]
        older, younger = np.sort([renumbered[graph.sources[links]], renumbered[graph.targets[links]]], axis=0)
        first = ~pd.Index(older.astype(np.int64) << 32 | younger).duplicated()
        return cls(arrivals[by_arrival], older[first], younger[first], times[links][first], note)

    def choices(self) -> Counts:
        """The edges by which newcomers after the start joined a strictly older node on arrival."""
        on_arrival = (self.arrivals[self.younger] == self.times) & (self.arrivals[self.older] < self.times)
        if self.arrivals[0] != _START:
            on_arrival &= self.times >= self.times[int(START_SHARE * len(self.times)) :][:1]
        return np.flatnonzero(on_arrival)


def _by_links(graph: Graph, key: str) -> tuple[Counts, Counts, tuple[str, ...]]:
    """A node arrives with its first edge."""
    if graph.simplified and "rows" in graph.edge_properties:
        raise InputError(
            "An earlier graphnav stored this network with one time for all the rows between two nodes, and "
            "it need not be the first. Load it again with --replace."
        )
    times, arrivals = _ranks(graph.edge_properties[key], _NEVER), np.full(len(graph.names), _NEVER)
    proper = graph.sources != graph.targets
    for ends in (graph.sources, graph.targets):
        np.minimum.at(arrivals, ends[proper], times[proper])
    return times, arrivals, _left_out(times, "link", key)


def _by_nodes(graph: Graph, key: str) -> tuple[Counts, Counts, tuple[str, ...]]:
    """An edge appears with its younger end. In a grown network the nodes without a step are the start."""
    arrivals = _ranks(graph.node_properties[key], _START if key == STEP else _NEVER)
    times = np.maximum(arrivals[graph.sources], arrivals[graph.targets])
    return times, arrivals, _left_out(arrivals, "node", key)


def _ranks(column: "pd.Series[Any]", missing: int) -> Counts:
    known = column.notna().to_numpy()
    values = _as_times(column[known])
    ranks = np.full(len(column), missing)
    ranks[known] = pd.factorize(values, sort=True)[0]
    return ranks


def _as_times(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Numbers, or else instants. Text must be ISO 8601, since 03/04 is March in one place and April in another."""
    if values.dtype.kind in "iuf":
        return values
    text = values.map(str)
    with suppress(ValueError):
        return pd.to_numeric(text)
    dates = pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")
    if dates.isna().any():
        raise InputError(
            f"{values.name!r} holds {text[dates.isna()].iloc[0][:60]!r}, which is not a time. "
            "Times are all numbers, or all dates such as 2024-03-31 or 2024-03-31T08:15:00."
        )
    return dates


def _left_out(times: Counts, thing: str, key: str) -> tuple[str, ...]:
    missing = np.count_nonzero(times == _NEVER)
    return (
        (f"Left out {counted(missing, thing)} of {len(times):,}, which had no {key!r}.",) if missing else ()
    )


def _no_times(graph: Graph, time: str | None) -> InputError:
    keys = {*graph.edge_properties, *graph.node_properties} - NODE_PROPERTIES - EDGE_PROPERTIES
    cause = f"No link or node has the property {time!r}." if time else "This network was not grown by EvoCut."
    if not keys:
        return InputError(
            f"{cause} Load it with a column that says when each link was made, and give --time."
        )
    names = ", ".join(sorted(map(repr, keys)))
    return InputError(f"{cause} Give --time the property that says when each link was made. It has {names}.")
