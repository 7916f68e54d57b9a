"""The Graph of a RawGraph: typed properties, links, a default direction and a default cost."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.graph import MAX_EDGES, MAX_NODES, Graph
from graphnav.core.reserved import CLASH_PREFIX, EDGE_PROPERTIES, NODE_PROPERTIES
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.costs import with_default_cost
from graphnav.formats.hints import apply_hints
from graphnav.formats.merging import merge_rows
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import as_json, frame_of, require_unicode, titled_columns, typed_column


def build_graph(
    raw: RawGraph,
    *,
    directed: bool | None = None,
    weight: str | None = None,
    mutual_only: bool = False,
    largest_component: bool = False,
) -> Graph:
    """Make one link of each distinct row, with a note on every decision. The keywords are the user's options.

    Raises:
        InputError: The network is empty or past a limit, `mutual_only` leaves no edge, or the cost is unfit.
    """
    _require_usable(raw)
    raw = apply_hints(raw)
    nodes, node_notes = as_properties(raw.node_attributes, len(raw.names), "node")
    rows, link_notes = as_properties(raw.edge_attributes, len(raw.sources), "link")
    links = merge_rows(raw, rows, directed, mutual_only)
    graph = Graph(
        raw.names,
        links.sources.astype(np.int32),
        links.targets.astype(np.int32),
        nodes,
        links.properties,
        links.directed,
        (*raw.notes, *node_notes, *link_notes, *links.notes),
        multigraph=raw.multigraph,
        metadata=as_json(raw.metadata),
    )
    return with_default_cost(_largest_component(graph) if largest_component else graph, weight, raw.weight)


def as_properties(
    attributes: pd.DataFrame, rows: int, owner: str, *, keep_empty: bool = False
) -> tuple[pd.DataFrame, list[str]]:
    """Type the attributes of nodes or links, and rename, with a note, those whose names are taken."""
    reserved = NODE_PROPERTIES if owner == "node" else EDGE_PROPERTIES
    titled = titled_columns(attributes)
    taken = {*reserved, *(title for title, _ in titled)}
    require_unicode(taken)
    columns: dict[str, pd.Series] = {}
    notes = []
    for at, (title, values) in enumerate(titled):
        column = typed_column(values)
        if column.isna().all() and not keep_empty:
            continue
        name = title
        if title in reserved or title in columns or not title.strip():
            name = unused_title(title.strip() or str(at + 1), taken)
            taken.add(name)
            notes.append(f"The {owner} attribute {title!r} is kept as {name!r}.")
        columns[name] = column
    return frame_of(columns.items(), rows), notes


def unused_title(title: str, taken: set[str]) -> str:
    """The first of attr_TITLE, attr_TITLE_2 and so on that is not taken."""
    name, copies = CLASH_PREFIX + title, 1
    while name in taken:
        copies += 1
        name = f"{CLASH_PREFIX}{title}_{copies}"
    return name


def _require_usable(raw: RawGraph) -> None:
    if not raw.names:
        raise InputError("There are no nodes and no edges to load.")
    if len(raw.names) > MAX_NODES or len(raw.sources) > MAX_EDGES:
        raise InputError(f"The network is past the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} edges.")
    if "" in raw.names:
        raise InputError("A node has an empty name. Give it one.")
    require_unicode(raw.names)


def _largest_component(graph: Graph) -> Graph:
    inside = graph.components == np.bincount(graph.components).argmax()
    if inside.all():
        return graph
    kept = inside[graph.sources]
    renumbered = (np.cumsum(inside) - 1).astype(np.int32)
    left_out = f"{counted((~inside).sum(), 'node')} and {counted((~kept).sum(), 'link')}"
    return replace(
        graph,
        names=graph.name_array[inside].tolist(),
        sources=renumbered[graph.sources[kept]],
        targets=renumbered[graph.targets[kept]],
        node_properties=graph.node_properties[inside].dropna(axis=1, how="all").reset_index(drop=True),
        edge_properties=graph.edge_properties[kept].dropna(axis=1, how="all").reset_index(drop=True),
        notes=(*graph.notes, f"Kept the largest component, leaving out {left_out}."),
    )
