"""The attributes of OSMnx's GraphML, which declares them all as text."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

import pandas as pd

from graphnav.formats.graphs.dict_lists import python_literal
from graphnav.formats.literals import parse_texts
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import as_text, frame_of, titled_columns


def is_osmnx(raw: RawGraph, declared_types: Collection[str]) -> bool:
    signed = "osmnx" in str(raw.metadata.get("created_with")).lower() or "osmid" in raw.edge_attributes
    return signed and set(declared_types) == {"string"}


def with_types(raw: RawGraph) -> RawGraph:
    """Numbers, booleans and lists, from the text that Python's `str` made of them."""
    nodes, edges = (
        frame_of(((title, _typed(column)) for title, column in titled_columns(frame)), len(frame))
        for frame in (raw.node_attributes, raw.edge_attributes)
    )
    flags = {key: value == "True" for key, value in raw.metadata.items() if value in ("True", "False")}
    return replace(
        raw, node_attributes=nodes, edge_attributes=edges, multigraph=True, metadata=raw.metadata | flags
    )


def _typed(column: pd.Series) -> pd.Series:
    """A street that was merged from several has a list of their values. Items and single values get one type."""
    present = column[column.notna() & (column != "")]
    cells = [(text[0] == "[" and python_literal(text, list)) or text for text in present]
    texts = [as_text(item) for cell in cells for item in (cell if type(cell) is list else [cell])]
    items = iter(parse_texts(texts).tolist())
    values = [list(islice(items, len(cell))) if type(cell) is list else next(items) for cell in cells]
    return pd.Series(values, index=present.index, dtype=object).reindex(column.index)
