"""Any supported input as a Graph."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from graphnav.core.batches import without_garbage_collection
from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.formats.building import build_graph
from graphnav.formats.detection import READERS, canonical_format, detect_format
from graphnav.formats.files import FilePath, read_file
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.edge_lists import read_edge_list
from graphnav.formats.tables.node_tables import join_nodes
from graphnav.formats.tables.table import Column, Layout, frame_table, read_table

if TYPE_CHECKING:
    import networkx as nx


def read_graph(
    source: "FilePath | nx.Graph[Any] | pd.DataFrame",
    *,
    format: str | None = None,
    source_column: Column | None = None,
    target_column: Column | None = None,
    columns: Sequence[str] | None = None,
    missing: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    nodes: FilePath | pd.DataFrame | None = None,
    node_key: Column | None = None,
    node_columns: Sequence[str] | None = None,
    directed: bool | None = None,
    weight: str | None = None,
    mutual_only: bool = False,
    largest_component: bool = False,
) -> Graph:
    """Read a file, "-" for standard input, a NetworkX graph or a DataFrame, with one link for each distinct row.

    Columns are chosen by title, in any letter case, or by number from 1. `columns` and `node_columns` give
    titles to files that have none, and `missing` is their marker for a missing value. `nodes` is a table of
    node attributes, joined on `node_key`. `directed` and `weight` (a link property, "hops" or "geo") overrule
    the default direction and cost. The graph's `notes` say how the input was read.

    Raises:
        InputError: The input is missing, malformed, ambiguous or past a limit.

    Example:
        >>> read_graph(pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]})).names
        ['a', 'b', 'c']
    """
    layout = Layout(_titles(columns), missing, separator, header)
    raw = _read_raw(source, format, layout, source_column, target_column)
    if nodes is not None:
        raw = join_nodes(raw, nodes, node_key, Layout(_titles(node_columns), missing))
    elif node_key is not None or node_columns:
        raise InputError("--node-key and --node-columns describe a node table. Give one with --nodes.")
    return build_graph(
        raw, directed=directed, weight=weight, mutual_only=mutual_only, largest_component=largest_component
    )


def graph_from_rows(
    names: list[str],
    sources: ArrayLike,
    targets: ArrayLike,
    node_attributes: pd.DataFrame,
    edge_attributes: pd.DataFrame,
    *,
    directed: bool | None = None,
    weight: str | None = None,
    mutual_only: bool = False,
    largest_component: bool = False,
) -> Graph:
    """Make a Graph of rows whose ends are positions in `names`. The keywords are those of `read_graph`.

    Raises:
        InputError: The network is empty or past a limit, `mutual_only` leaves no edge, or the cost is unfit.
    """
    ends = np.asarray(sources, np.int32), np.asarray(targets, np.int32)
    raw = RawGraph(names, *ends, node_attributes, edge_attributes)
    return build_graph(
        raw, directed=directed, weight=weight, mutual_only=mutual_only, largest_component=largest_component
    )


def _read_raw(
    source: object,
    format: str | None,
    layout: Layout,
    source_column: Column | None,
    target_column: Column | None,
) -> RawGraph:
    if isinstance(source, pd.DataFrame):
        return read_edge_list(frame_table(source, layout), layout, source_column, target_column)
    if not isinstance(source, str | os.PathLike):
        from graphnav.formats.graphs.networkx_graphs import read_networkx

        return read_networkx(source)
    format = format and canonical_format(format)
    file = read_file(source)
    format = format or detect_format(file)
    if format in READERS:
        if layout != Layout(missing=layout.missing) or source_column is not None or target_column is not None:
            raise file.error(f"this is {format}, which has no columns. Leave out the options for tables.")
        try:
            with without_garbage_collection():
                raw: RawGraph = import_module(f"graphnav.formats.graphs.{READERS[format]}").read(file)
        except RecursionError:
            raise file.error("a value is nested too deeply.") from None
        return raw
    table = read_table(file, layout, [source_column, target_column])
    return read_edge_list(table, layout, source_column, target_column)


def _titles(columns: Sequence[str] | None) -> list[str] | None:
    if not columns:
        return None
    return [title.strip() for title in (columns.split(",") if isinstance(columns, str) else columns)]
