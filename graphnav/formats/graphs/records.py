"""Nodes and edges listed one by one, each with attributes of its own: to RawGraph, and from a Graph."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import as_name, frame_of_records, typed_column


class Node(NamedTuple):
    id: str
    attributes: Mapping[str, Any]
    line: int | None = None


class Edge(NamedTuple):
    source: str
    target: str
    attributes: Mapping[str, Any]
    directed: bool | None
    line: int | None = None


def graph_of_records(
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    directed: bool | None,
    error: Callable[[str, int | None], InputError],
    *,
    metadata: Mapping[str, Any] | None = None,
    multigraph: bool = False,
) -> RawGraph:
    """Number the nodes and check the edges. `directed` is the file's default, which edges may override."""
    positions: dict[str, int] = {}
    for node in nodes:
        if node.id in positions:
            raise error(f"two nodes have the id {node.id!r}. Give each its own.", node.line)
        if not node.id:
            raise error("a node has no id. Give it one.", node.line)
        positions[node.id] = len(positions)
    for edge in edges:
        for end in (edge.source, edge.target):
            if not end:
                raise error("an edge needs a source and a target, and one is missing.", edge.line)
            if nodes and end not in positions:
                raise error(f"an edge ends at {end!r}, which is not among the nodes. Add it.", edge.line)
            positions.setdefault(end, len(positions))
    if not positions:
        raise error("there are no nodes and no edges.", None)
    ways = [directed if edge.directed is None else edge.directed for edge in edges]
    if ways and None not in ways:
        directed = any(ways)
    return RawGraph(
        list(positions),
        np.array([positions[edge.source] for edge in edges], np.int32),
        np.array([positions[edge.target] for edge in edges], np.int32),
        frame_of_records([node.attributes for node in nodes]),
        frame_of_records(
            _without_default_keys(edges, bool(directed))
            if multigraph
            else [edge.attributes for edge in edges]
        ),
        True if any(ways) else directed,
        np.array([way is False for way in ways], bool) if any(ways) else None,
        multigraph=multigraph,
        metadata=dict(metadata or {}),
    )


def _without_default_keys(edges: Sequence[Edge], directed: bool) -> list[Mapping[str, Any]]:
    """NetworkX numbers parallel edges from 0. Such a `key` is kept only where it tells different edges apart."""
    parallel = defaultdict(list)
    for at, edge in enumerate(edges):
        parallel[(edge.source, edge.target) if directed else frozenset((edge.source, edge.target))].append(at)
    records = [edge.attributes for edge in edges]
    for group in parallel.values():
        if [records[at].get("key") for at in group] == list(range(len(group))):
            bare = [{title: value for title, value in records[at].items() if title != "key"} for at in group]
            spelled = list(map(repr, bare)) if len(group) > 1 else [""]
            copies = Counter(spelled)
            for key, at in enumerate(group):
                if key == 0 or copies[spelled[key]] > 1:
                    records[at] = bare[key]
    return records


def named_by(raw: RawGraph, title: str) -> RawGraph:
    """Name the nodes by an attribute if each has its own value, and keep their ids as the attribute `id`."""
    if list(raw.node_attributes.columns).count(title) != 1:
        return raw
    labels = typed_column(raw.node_attributes[title]).astype(object).map(as_name, na_action="ignore")
    if unfit := labels.isna().sum() + labels.dropna().duplicated().sum():
        return raw.noting(
            f"Nodes are named by id, as the {title} is missing or repeated on {counted(unfit, 'node')}."
        )
    names = labels.tolist()
    attributes = raw.node_attributes.drop(columns=title)
    if names != raw.names and title != "id":
        attributes.insert(0, "id", raw.names, allow_duplicates=True)
    return replace(
        raw,
        names=names,
        node_attributes=attributes,
        notes=(*raw.notes, f"Nodes are named by their {title}."),
    )


def node_records(graph: Graph) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each node's name and the properties that are set."""
    return zip(graph.names, _set_values(graph.node_properties, len(graph.names)), strict=True)


def edge_records(graph: Graph) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each link's two names and the properties that are set."""
    sources, targets = (
        map(graph.names.__getitem__, ends.tolist()) for ends in (graph.sources, graph.targets)
    )
    return zip(sources, targets, _set_values(graph.edge_properties, len(graph.sources)), strict=True)


def _set_values(frame: pd.DataFrame, rows: int) -> Iterator[dict[str, Any]]:
    columns = {str(title): typed_column(column).tolist() for title, column in frame.items()}
    for row in range(rows):
        yield {title: values[row] for title, values in columns.items() if values[row] is not pd.NA}
