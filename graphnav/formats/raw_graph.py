"""What every reader returns, and the step that makes a Graph of it."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from graphnav.core.graph import MAX_EDGES, MAX_NODES, Graph
from graphnav.core.reserved import CLASH_PREFIX, EDGE_PROPERTIES, NODE_PROPERTIES
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.values import frame_of, require_unicode, typed_column

Positions = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class RawGraph:
    """A network as its input lists it, with repeats, self-loops and directions."""

    names: list[str]
    sources: Positions
    targets: Positions
    node_attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    edge_attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    directed: bool | None = None
    """None where the input does not say."""
    two_way: Mask | None = None
    """The rows of a directed input that run both ways."""
    notes: tuple[str, ...] = ()


def build_graph(raw: RawGraph, *, mutual_only: bool = False, largest_component: bool = False) -> Graph:
    """Drop self-loops and merge the rows of each pair into its first, with a note on every change.

    Raises:
        InputError: The network is empty or past a limit, or `mutual_only` leaves no edge.
    """
    _require_usable(raw)
    raw = _with_exported_directions(raw)
    first, merged, mutual = _merge(raw)
    directed = bool(mutual.any()) if raw.directed is None else raw.directed
    notes = [*raw.notes]
    if loops := np.count_nonzero(raw.sources == raw.targets):
        notes.append(f"Dropped {counted(loops, 'self-loop')}.")
    if repeats := merged.sum() - len(first):
        rule = "; each edge keeps its first row's attributes" if len(raw.edge_attributes.columns) else ""
        notes.append(f"Merged {counted(repeats, 'repeated row')}, counting either direction{rule}.")
    if directed:
        notes.append(
            f"Direction is dropped: {mutual.sum():,} of {counted(len(first), 'edge')} ran both ways."
        )
    elif raw.directed is None:
        notes.append("Any direction is dropped: each edge can be walked both ways.")

    if mutual_only and raw.directed is not False:
        if not mutual.any():
            raise InputError("No edge runs both ways, so --mutual-only would leave none. Load without it.")
        notes.append(f"Left out {counted((~mutual).sum(), 'one-way edge')}.")
        first, merged, mutual = first[mutual], merged[mutual], mutual[mutual]

    nodes = _properties(raw.node_attributes, np.arange(len(raw.names)), NODE_PROPERTIES, "node", notes)
    edges = _properties(raw.edge_attributes, first, EDGE_PROPERTIES, "edge", notes)
    weighted = any(dtype.kind in "if" for dtype in edges.dtypes)
    notes.append(f"Paths count hops, not weights{'; numbers on edges are only kept' if weighted else ''}.")
    if (merged > 1).any():
        edges["rows"] = pd.arrays.IntegerArray(merged, merged == 1)
    if directed and mutual.any():
        edges["mutual"] = pd.arrays.BooleanArray(mutual, ~mutual)
    sources, targets = raw.sources[first].astype(np.int32), raw.targets[first].astype(np.int32)
    graph = Graph(raw.names, sources, targets, nodes, edges, directed, tuple(notes))
    return _largest_component(graph) if largest_component else graph


def _require_usable(raw: RawGraph) -> None:
    if not raw.names:
        raise InputError("There are no nodes and no edges to load.")
    if len(raw.names) > MAX_NODES or len(raw.sources) > MAX_EDGES:
        raise InputError(f"The network is past the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} edges.")
    if "" in raw.names:
        raise InputError("A node has an empty name. Give it one.")
    require_unicode(raw.names)


def _with_exported_directions(raw: RawGraph) -> RawGraph:
    """An export writes a two-way edge once and marks it `mutual`; read that mark as its direction."""
    if not raw.directed or list(raw.edge_attributes.columns).count("mutual") != 1:
        return raw
    marks = typed_column(raw.edge_attributes["mutual"])
    if marks.dtype.kind != "b" or not marks.all():
        return raw
    marked = marks.notna().to_numpy()
    two_way = marked if raw.two_way is None else marked | raw.two_way
    return replace(raw, two_way=two_way, edge_attributes=raw.edge_attributes.drop(columns="mutual"))


def _merge(raw: RawGraph) -> tuple[Positions, NDArray[np.int64], Mask]:
    """For each edge in order of appearance: its first row, its number of rows, and if it ran both ways."""
    sources, targets = raw.sources, raw.targets
    pairs = np.minimum(sources, targets).astype(np.int64) << 32 | np.maximum(sources, targets).astype(
        np.int64
    )
    order = np.argsort(pairs)
    starts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    # One bit for each direction, and so none for a self-loop.
    ways = (sources < targets) + 2 * (sources > targets).astype(np.int8)
    if raw.two_way is not None:
        ways[raw.two_way & (ways > 0)] = 3
    first = np.minimum.reduceat(order, starts)
    merged, edge_ways = np.zeros(len(pairs), np.int64), np.zeros(len(pairs), np.int8)
    merged[first] = np.diff(starts, append=len(pairs))
    edge_ways[first] = np.bitwise_or.reduceat(ways[order], starts)
    kept = np.flatnonzero(edge_ways)
    return kept, merged[kept], edge_ways[kept] == 3


def _properties(
    attributes: pd.DataFrame, kept: Positions, reserved: frozenset[str], owner: str, notes: list[str]
) -> pd.DataFrame:
    """Type the attributes of the kept rows, and give each a name of its own that is not one of ours."""
    titles = [str(title) for title in attributes.columns]
    require_unicode(titles)
    taken = {*reserved, *titles}
    columns: dict[str, pd.Series] = {}
    for at, title in enumerate(titles):
        column = typed_column(attributes.iloc[kept, at])
        if column.isna().all():
            continue
        name = title
        if title in reserved or title in columns or not title.strip():
            name = stem = CLASH_PREFIX + (title.strip() or str(at + 1))
            copies = 1
            while name in taken:
                copies += 1
                name = f"{stem}_{copies}"
            taken.add(name)
            notes.append(f"The {owner} attribute {title!r} is kept as {name!r}.")
        columns[name] = column
    return frame_of(columns.items(), len(kept))


def _largest_component(graph: Graph) -> Graph:
    inside = graph.components == np.bincount(graph.components).argmax()
    if inside.all():
        return graph
    kept = inside[graph.sources]
    renumbered = (np.cumsum(inside) - 1).astype(np.int32)
    left_out = f"{counted((~inside).sum(), 'node')} and {counted((~kept).sum(), 'edge')}"
    return Graph(
        [graph.names[node] for node in np.flatnonzero(inside)],
        renumbered[graph.sources[kept]],
        renumbered[graph.targets[kept]],
        graph.node_properties[inside].dropna(axis="columns", how="all").reset_index(drop=True),
        graph.edge_properties[kept].dropna(axis="columns", how="all").reset_index(drop=True),
        graph.directed,
        (*graph.notes, f"Kept the largest component, leaving out {left_out}."),
    )
