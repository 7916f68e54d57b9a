"""Which route indexes a change leaves right."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from graphnav.core.geography import KEY_PAIRS
from graphnav.navigation.index.checksum import links_checksum
from graphnav.navigation.request import GEO, HOPS
from graphnav.store.catalogue import IndexFacts
from graphnav.store.snapshot import Snapshot
from graphnav.updating.change import Change, Link, Pair, links_graph

_COORDINATES = {"x", "y"}.union(*KEY_PAIRS)


def indexes_after(snapshot: Snapshot, change: Change) -> list[IndexFacts]:
    """An index stays, with a new checksum, if the nodes and the cheapest cost of each arc are the same."""
    return [_after(snapshot, change, index) or replace(index, stale=True) for index in snapshot.entry.indexes]


def is_cost(value: Any) -> bool:
    """Whether a link's value can be its cost, or is missing."""
    return value is None or (type(value) in (int, float) and value >= 0)


def _after(snapshot: Snapshot, change: Change, index: IndexFacts) -> IndexFacts | None:
    if index.stale or change.newcomers or change.departed:
        return None
    with_mutual = index.directed and not snapshot.entry.directed
    if index.weight == GEO:
        has_moved = any(
            key.casefold() in _COORDINATES for values in change.attributes.values() for key in values
        )
        has_other_arcs = with_mutual and any("mutual" in values for values in change.altered.values())
        return None if change.added or change.removed or has_moved or has_other_arcs else index
    sides = [(links, _costs(links, index.weight)) for links in (change.before, change.after)]
    if not all(is_cost(cost) for _, costs in sides for cost in costs):
        return None
    before, after = (_cheapest(links, costs, directed=index.directed) for links, costs in sides)
    if before != after:
        return None
    checksum, left_out = index.checksum, index.left_out
    for sign, (links, costs) in zip((-1, 1), sides, strict=True):
        graph, column = links_graph(links, ["mutual"]), np.array(costs, float)
        column[np.isinf(column)] = np.nan
        columns = [] if index.weight == HOPS else [column]
        checksum += sign * links_checksum(graph, columns, index.scale, with_mutual=with_mutual)
        left_out += sign * int(np.isnan(column).sum())
    return replace(index, checksum=checksum, left_out=left_out)


def _costs(links: list[Link], weight: str) -> list[Any]:
    return [1 if weight == HOPS else link.properties.get(weight) for link in links]


def _cheapest(links: list[Link], costs: list[Any], *, directed: bool) -> dict[Pair, float]:
    cheapest: dict[Pair, float] = {}
    for (source, target, properties, _), cost in zip(links, costs, strict=True):
        if source != target and cost is not None and cost < math.inf:
            is_two_way = not directed or properties.get("mutual") is True
            for arc in [(source, target), (target, source)][: 1 + is_two_way]:
                cheapest[arc] = min(cost, cheapest.get(arc, math.inf))
    return cheapest
