"""Route indexes in the database: a `:NavLabel` for each node, which counts only once the entry names its index."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from graphnav.core.graph import Indices
from graphnav.core.progress import log, progress
from graphnav.core.randomness import draw, stream
from graphnav.errors import NotFoundError
from graphnav.navigation.cost_graph import read_cost_graph
from graphnav.navigation.dispatch import plan_of
from graphnav.navigation.index import Indexed, facts_for
from graphnav.navigation.index.checksum import checksum_of
from graphnav.navigation.index.labels import HubLabels
from graphnav.navigation.request import HOPS, Request
from graphnav.store import changes, schema
from graphnav.store.catalogue import IndexFacts, Summary
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import Writer

ENTRIES_A_BATCH = 100_000
_LISTS = {"hubs": np.int32, "costs": np.float64, "steps": np.int64}


def build_index(writer: Writer, weight: str | None, directed: bool | None) -> Summary:
    """Index a network by one cost and direction. A stale index is rebuilt with its hubs in the same order.

    Raises:
        InputError: The cost cannot be used, or the network does not suit an index.
    """
    from graphnav.navigation.index.building import build_labels

    snapshot = writer.current()
    plan = plan_of(snapshot, Request(weight=weight, directed=directed))
    if isinstance(plan.exact, Indexed):
        log.info(f"The index by {plan.metric} is up to date.")
        return Summary.of(snapshot.entry)
    graph, old = snapshot.keep(read_cost_graph, plan.metric), facts_for(snapshot, plan.metric)
    labels, ranks = build_labels(graph, _stored_order(snapshot, old) if old else None)
    checksum, scale = checksum_of(snapshot, graph, plan.metric.weight)
    facts = IndexFacts(
        id=draw(stream(sum(each.id for each in snapshot.entry.indexes), snapshot.name), 0),
        weight=plan.metric.weight,
        directed=plan.metric.directed,
        mean_hubs=round(labels.mean_hubs, 1),
        left_out=graph.left_out,
        checksum=checksum,
        scale=scale,
    )
    schema.install(snapshot.connection, None)
    writer.lease.run("index/begin", network=snapshot.name, id=facts.id)
    batches = (
        {"network": snapshot.name, "id": facts.id} | batch
        for batch in _batches(labels, ranks, snapshot.names)
    )
    with progress("Storing the index", len(labels.hubs) // ENTRIES_A_BATCH + 1, "batches") as advance:
        for _ in writer.lease.run_batches("index/create", batches):
            advance(1)
    others = [each for each in snapshot.entry.indexes if each != old]
    return writer.commit_entry(replace(snapshot.entry, indexes=[*others, facts]))


def drop_index(writer: Writer, weight: str | None, directed: bool | None) -> Summary:
    """Take an index out of the entry. The lease then deletes its labels.

    Raises:
        NotFoundError: There is none for that cost and direction.
    """
    entry = writer.existing_entry()
    weight, directed = weight or entry.weight or HOPS, entry.directed if directed is None else directed
    others = [
        each
        for each in entry.indexes
        if (each.weight.casefold(), each.directed) != (weight.casefold(), directed)
    ]
    if len(others) == len(entry.indexes):
        raise NotFoundError(
            f"{entry.name!r} has no {'' if directed else 'un'}directed index by {weight}. See `graphnav info`."
        )
    return writer.commit_entry(replace(entry, indexes=others))


def read_labels(snapshot: Snapshot, facts: IndexFacts) -> HubLabels:
    sides = ("out", "in") if facts.directed else ("out",)
    parts: dict[str, list[np.ndarray]] = {f"{side}_{name}": [] for side in sides for name in _LISTS}
    sizes: dict[str, list[int]] = {key: [] for key in parts}
    with progress("Reading the index", snapshot.nodes, "nodes") as advance:
        for indices, columns in snapshot.pages(
            "index/labels", 2 * int(facts.mean_hubs), id=facts.id, keys=list(parts)
        ):
            for key, lists in zip(parts, columns, strict=True):
                sizes[key] += map(len, lists)
                parts[key].append(np.fromiter(chain.from_iterable(lists), _LISTS[key.partition("_")[2]]))
            advance(len(indices))
    snapshot.require_current()
    offsets = np.cumsum([0, *chain.from_iterable(sizes[f"{side}_hubs"] for side in sides)])
    hubs, costs, steps = (
        np.concatenate([part for side in sides for part in parts.pop(f"{side}_{name}")]) for name in _LISTS
    )
    if len(offsets) != len(sides) * snapshot.nodes + 1 or not offsets[-1] == len(costs) == len(steps):
        raise changes.changed(snapshot.name)
    return HubLabels(offsets, hubs, costs, steps, snapshot.nodes if facts.directed else 0)


def _stored_order(snapshot: Snapshot, facts: IndexFacts) -> Indices:
    """The nodes in the order of an earlier index, and then those that it lacks."""
    # Nodes may have been deleted since, so its labels can run past the network's indices.
    rows = snapshot.read("index/labels", first=0, stop=2**31, id=facts.id, keys=["name", "rank"])
    ranks = {name: rank for _, columns in rows for name, rank in zip(*columns, strict=True)}
    order: Indices = (
        pd.Series(snapshot.names, dtype=object)
        .map(ranks)
        .to_numpy(float)
        .argsort(kind="stable")
        .astype(np.int32)
    )
    return order


def _batches(labels: HubLabels, ranks: Indices, names: list[str]) -> Iterator[dict[str, Any]]:
    sides = {"out": 0, "in": labels.reverse} if labels.reverse else {"out": 0}
    arrays: list[np.ndarray] = [labels.hubs, labels.hub_costs, labels.steps]
    entries = np.diff(labels.offsets).reshape(-1, labels.nodes).sum(axis=0)
    cuts = np.flatnonzero(np.diff(np.cumsum(entries) // ENTRIES_A_BATCH)) + 1
    for start, stop in pairwise([0, *cuts.tolist(), labels.nodes]):
        columns: dict[str, list[Any]] = {"name": names[start:stop], "rank": ranks[start:stop].tolist()}
        for side, shift in sides.items():
            bounds = list(pairwise(labels.offsets[start + shift : stop + shift + 1].tolist()))
            for name, values in zip(_LISTS, arrays, strict=True):
                columns[f"{side}_{name}"] = [values[first:last].tolist() for first, last in bounds]
        yield {"first": start, "columns": columns}
