"""A Graph as the rows that it was loaded from, and those as a NetworkX graph or as DataFrames."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.core.reserved import CLASH_PREFIX, EDGE_PROPERTIES, NODE_PROPERTIES
from graphnav.formats.building import unused_title
from graphnav.formats.graphs.records import edge_records, node_records
from graphnav.formats.hints import HINTS, write_hints
from graphnav.formats.literals import spell_column
from graphnav.formats.values import frame_of, titled_columns, typed_column

if TYPE_CHECKING:
    import networkx as nx


def unmerged(graph: Graph) -> Graph:
    """Repeat each link that stands for several equal rows, and type the properties.

    A mutual link stays one row with its `rows`, and so does any link of format 1, whose rows were not equal.
    """
    nodes = _typed(graph.node_properties, len(graph.names))
    links = _typed(graph.edge_properties, len(graph.sources))
    repeats = np.ones(len(links), np.int64)
    if "rows" in links and not graph.simplified:
        mutual = links["mutual"].notna() if "mutual" in links else pd.Series(False, links.index)
        repeats = links["rows"].mask(mutual).to_numpy(np.int64, na_value=1)
        links = links.assign(rows=links["rows"].where(mutual)).dropna(axis="columns", how="all")
    order = np.repeat(np.arange(len(links)), repeats)
    return replace(
        graph,
        sources=graph.sources[order],
        targets=graph.targets[order],
        node_properties=nodes,
        edge_properties=links.take(order).reset_index(drop=True),
    )


def is_multigraph(rows: Graph) -> bool:
    """Whether NetworkX needs a multigraph for the result of `unmerged`, or gave one."""
    ends = np.column_stack([rows.sources, rows.targets])
    return rows.multigraph or bool(pd.DataFrame(ends if rows.directed else np.sort(ends)).duplicated().any())


def with_literals(rows: Graph, is_native: Callable[[list[Any]], bool] = lambda _: False) -> tuple[Graph, str]:
    """Spell as text the object columns whose values a format cannot hold. Also give the hints that list them."""
    nodes, links = (
        {
            title: spell_column(column)
            for title, column in titled_columns(frame)
            if column.dtype == object and not is_native(column.dropna().tolist())
        }
        for frame in (rows.node_properties, rows.edge_properties)
    )
    spelled = replace(
        rows,
        node_properties=frame_of(
            (dict(titled_columns(rows.node_properties)) | nodes).items(), len(rows.names)
        ),
        edge_properties=frame_of(
            (dict(titled_columns(rows.edge_properties)) | links).items(), len(rows.sources)
        ),
    )
    return spelled, write_hints(rows, list(nodes), list(links))


def to_networkx(graph: Graph) -> "nx.Graph[str]":
    """A NetworkX graph of the kind that holds every row, with the properties that are set.

    An undirected graph keeps no arrow, so where there are rewards each edge also gets `source`: the end that
    `reward_forward` leaves. If the links have a `source` of their own, that is called `reward_source`.
    """
    import networkx as nx

    rows = unmerged(graph)
    if not graph.simplified:
        nodes, links = _own_titles(rows.node_properties, NODE_PROPERTIES), rows.edge_properties
        rows = replace(rows, node_properties=nodes, edge_properties=_own_titles(links, EDGE_PROPERTIES))
    directed = graph.directed and not graph.simplified
    kinds = (nx.MultiGraph, nx.MultiDiGraph) if is_multigraph(rows) else (nx.Graph, nx.DiGraph)
    result: Any = kinds[directed]()
    result.graph.update(graph.metadata)
    result.add_nodes_from(node_records(rows))
    edges = list(edge_records(rows))
    if not directed and (graph.directed or "reward_forward" in graph.edge_properties):
        title = "reward_source" if "source" in rows.edge_properties else "source"
        edges = [(source, target, {title: source} | values) for source, target, values in edges]
    if graph.multigraph:
        _add_with_keys(result, edges)
    else:
        result.add_edges_from(edges)
    return result  # type: ignore[no-any-return]


def to_pandas(graph: Graph) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodes, which start with `name`, and the rows of the links, which start with `source` and `target`."""
    rows = unmerged(graph)
    return as_frames(rows, write_hints(rows))


def as_frames(
    rows: Graph, hints: str, keys: Collection[str] = ("name",)
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The two tables of the result of `unmerged`. Each of `keys` is a column of the nodes' names."""
    names = pd.Series(rows.names, dtype="str")
    ends = {"source": names.take(rows.sources), "target": names.take(rows.targets)}
    frames = _table(dict.fromkeys(keys, names), rows.node_properties), _table(ends, rows.edge_properties)
    for frame in frames:
        frame.attrs[HINTS] = hints
    return frames


def _table(leading: dict[str, pd.Series], properties: pd.DataFrame) -> pd.DataFrame:
    """A property with the title of a leading column, in any letter case, goes under attr_."""
    taken = set(properties.columns)
    columns = [
        (unused_title(title, taken) if title.casefold() in leading else title, column)
        for title, column in titled_columns(properties)
    ]
    return frame_of([*leading.items(), *columns], len(properties))


def _typed(properties: pd.DataFrame, rows: int) -> pd.DataFrame:
    return frame_of(((title, typed_column(column)) for title, column in titled_columns(properties)), rows)


def _own_titles(properties: pd.DataFrame, reserved: frozenset[str]) -> pd.DataFrame:
    """Call `attr_name` and the like what the input called them, where graphnav has no value of that name."""
    return properties.rename(columns={CLASH_PREFIX + key: key for key in reserved if key not in properties})


def _add_with_keys(result: Any, edges: list[tuple[str, str, dict[str, Any]]]) -> None:
    """Edges that came with a key of their own get it back, and the others the lowest numbers that are left."""
    numbers: dict[tuple[str, str], Iterator[int]] = defaultdict(count)
    for source, target, values in sorted(edges, key=lambda edge: "key" not in edge[2]):
        taken = result.get_edge_data(source, target, default={})
        key = values.get("key")
        key = tuple(key) if isinstance(key, list) else key
        if key is None or key in taken:
            key = next(number for number in numbers[source, target] if number not in taken)
        else:
            del values["key"]
        result.add_edges_from([(source, target, key, values)])
