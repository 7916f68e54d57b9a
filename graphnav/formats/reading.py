"""Any supported input as a Graph."""

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from graphnav.core.batches import without_garbage_collection
from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.formats.building import as_properties, build_graph
from graphnav.formats.detection import READERS, canonical_format, detect_format, shown_formats
from graphnav.formats.files import File, FilePath, read_file
from graphnav.formats.hints import apply_hints
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.edge_lists import read_edge_list
from graphnav.formats.tables.layout import Layout, read_table
from graphnav.formats.tables.matrices import is_matrix, read_matrix
from graphnav.formats.tables.neo4j_csv import is_admin_import, is_apoc, read_admin_import, read_apoc
from graphnav.formats.tables.node_tables import join_nodes
from graphnav.formats.tables.table import Column

if TYPE_CHECKING:
    import networkx as nx


def read_graph(
    source: "FilePath | nx.Graph[Any] | pd.DataFrame",
    *,
    nodes: FilePath | pd.DataFrame | None = None,
    node_key: Column | None = None,
    node_columns: Sequence[str] | None = None,
    node_sheet: str | int | None = None,
    directed: bool | None = None,
    weight: str | None = None,
    mutual_only: bool = False,
    largest_component: bool = False,
    **options: Any,
) -> Graph:
    """Read a file, "-" for standard input, a NetworkX graph or a DataFrame, with one link for each distinct row.

    `options` are `format`, `encoding`, `source_column`, `target_column`, `columns`, `missing`, `separator`,
    `header`, `comments`, `sheet` and `two_mode`. Columns are chosen by title, in any letter case, or by number
    from 1. `nodes` is a table of node attributes, joined on `node_key`. `directed` and `weight` (a link property,
    "hops" or "geo") overrule the default direction and cost. The graph's `notes` say how the input was read.

    Raises:
        InputError: The input is missing, malformed, ambiguous or past a limit.

    Example:
        >>> read_graph(pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]})).names
        ['a', 'b', 'c']
    """
    raw = _read_raw(source, may_be_empty=nodes is not None, **options)
    if nodes is not None:
        table = nodes if isinstance(nodes, pd.DataFrame) else read_file(nodes, options.get("encoding"))
        layout = Layout(
            _titles(node_columns), options.get("missing"), None, None, options.get("comments"), node_sheet
        )
        raw = join_nodes(
            raw.noting(*table.notes) if isinstance(table, File) else raw, table, node_key, layout
        )
    elif node_key is not None or node_columns or node_sheet is not None:
        raise InputError(
            "--node-key, --node-columns and --node-sheet describe a node table. Give one with --nodes."
        )
    return build_graph(
        raw, directed=directed, weight=weight, mutual_only=mutual_only, largest_component=largest_component
    )


def read_rows(source: FilePath | pd.DataFrame, **options: Any) -> RawGraph:
    """Read every row of an edge table, unmerged, with the `options` of `read_graph`.

    The attributes are typed and have their stored names. A column that is empty throughout is kept.

    Raises:
        InputError: The input is missing, malformed, ambiguous or past a limit.
    """
    raw = apply_hints(_read_raw(source, **{"two_mode": False, **options}))
    properties, notes = as_properties(raw.edge_attributes, len(raw.sources), "link", keep_empty=True)
    return replace(raw.noting(*notes), edge_attributes=properties)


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
    raw = RawGraph(
        names, np.asarray(sources, np.int32), np.asarray(targets, np.int32), node_attributes, edge_attributes
    )
    return build_graph(
        raw, directed=directed, weight=weight, mutual_only=mutual_only, largest_component=largest_component
    )


def _read_raw(
    source: object,
    *,
    format: str | None = None,
    encoding: str | None = None,
    source_column: Column | None = None,
    target_column: Column | None = None,
    columns: Sequence[str] | None = None,
    missing: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    comments: bool | None = None,
    sheet: str | int | None = None,
    two_mode: bool | None = None,
    may_be_empty: bool = False,
) -> RawGraph:
    if not isinstance(source, str | os.PathLike | pd.DataFrame):
        from graphnav.formats.graphs.networkx_graphs import read_networkx

        if two_mode:
            raise InputError("two_mode is for tables. The nodes of a NetworkX graph are distinct already.")
        return read_networkx(source)
    layout, ends = (
        Layout(_titles(columns), missing, separator, header, comments, sheet),
        (source_column, target_column),
    )
    format = format and canonical_format(format)
    content = source if isinstance(source, pd.DataFrame) else read_file(source, encoding)
    if isinstance(content, File):
        format = format or content.binary or detect_format(content)
        if format in READERS:
            if layout != Layout(missing=missing) or ends != (None, None) or two_mode:
                raise content.error(
                    f"this is {format}, which has no columns. Leave out the options for tables."
                )
            return _read_graph_file(content, format).noting(*content.notes)

    try:
        table = read_table(content, layout, ends)
        if not len(table) and len(table.titles) > 1 and not may_be_empty:
            raise table.error("there are no rows below the header, and so no edges.")
        if format == "matrix" or (ends == (None, None) and not table.hints and is_matrix(table, two_mode)):
            raw = read_matrix(table, two_mode)
        elif is_apoc(table):
            raw = read_apoc(table)
        elif is_admin_import(table, source_column):
            raw = read_admin_import(table, layout, *ends, two_mode)
        else:
            raw = read_edge_list(table, layout, *ends, two_mode)
    except InputError:
        # Advice on a table's options would lead to a wrong network.
        if isinstance(content, File) and (shown := shown_formats(content)):
            raise content.error(f"this is {shown[0]}, not {format}. Leave out --format.") from None
        raise
    return raw.noting(*content.notes) if isinstance(content, File) else raw


def _read_graph_file(file: File, format: str) -> RawGraph:
    if file.binary:
        raise file.error(f"this is {file.binary}, not {format}. Leave out --format.")
    try:
        with without_garbage_collection():
            raw: RawGraph = import_module(f"graphnav.formats.graphs.{READERS[format]}").read(file)
    except RecursionError:
        raise file.error("a value is nested too deeply.") from None
    return raw


def _titles(columns: Sequence[str] | None) -> list[str] | None:
    if not columns:
        return None
    return [title.strip() for title in (columns.split(",") if isinstance(columns, str) else columns)]
