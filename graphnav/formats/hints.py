"""What an export records beyond its format's own fields, and how loading it again uses that.

The hints are one JSON object among the attributes of the whole graph. A link listed both ways is one row with the
attributes `mutual` and `rows`.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.formats.literals import parse_columns
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import typed_column

HINTS = "graphnav"
COST_COLUMN = "graphnav_weight"
"""CSV has no attributes of the whole graph, so each row of an export names the default cost, if there is one."""
RENAMED_KEY = "attr_key"
"""What GraphML and GEXF call the link property `key`."""

_TYPES = {
    "directed": bool,
    "weight": str,
    "multigraph": bool,
    "metadata": dict,
    "node_literals": list,
    "link_literals": list,
}


def write_hints(graph: Graph, node_literals: Sequence[str] = (), link_literals: Sequence[str] = ()) -> str:
    """The literals are the properties that the export spells as text."""
    values = graph.directed, graph.weight or "hops", graph.multigraph, graph.metadata
    return json.dumps(dict(zip(_TYPES, (*values, node_literals, link_literals), strict=True)))


def read_hints(text: Any) -> dict[str, Any]:
    """Raises InputError if they were edited into something else."""
    try:
        hints = json.loads(text)
        if all(type(hints[key]) is kind for key, kind in _TYPES.items()):
            return {**hints, **{key: list(map(str, hints[key])) for key in _TYPES if _TYPES[key] is list}}
    except (KeyError, RecursionError, TypeError, ValueError):
        pass
    raise InputError(f"The graph's attribute {HINTS!r} is not as an export wrote it. Remove it.")


def apply_hints(raw: RawGraph) -> RawGraph:
    if HINTS in raw.metadata:
        hints = read_hints(raw.metadata[HINTS])
        links = raw.edge_attributes
        links = links if "key" in links else links.rename(columns={RENAMED_KEY: "key"})
        raw = replace(
            raw,
            node_attributes=parse_columns(raw.node_attributes, hints["node_literals"]),
            edge_attributes=parse_columns(links, hints["link_literals"]),
            directed=hints["directed"] if raw.directed is None else raw.directed,
            weight=hints["weight"],
            multigraph=hints["multigraph"],
            metadata=hints["metadata"],
            exported=True,
        )
    return _with_mutual_rows(raw)


def _with_mutual_rows(raw: RawGraph) -> RawGraph:
    """Read `mutual` and `rows` as an export means them, unless their values show another meaning."""
    attributes = raw.edge_attributes
    titles = list(attributes.columns)
    marks = typed_column(attributes["mutual"]) if titles.count("mutual") == 1 else None
    if marks is None or marks.dtype.kind != "b" or not marks.all():
        return raw
    mutual = marks.notna().to_numpy()
    rows = typed_column(attributes["rows"]) if titles.count("rows") == 1 else None
    if rows is not None and rows.dtype.kind == "i" and (rows > 1).all() and rows[~mutual].isna().all():
        raw = replace(raw, counts=rows.to_numpy(np.int64, na_value=1), directed=bool(raw.directed))
        attributes = attributes.drop(columns="rows")
    elif raw.directed is None:
        return raw
    two_way = mutual if raw.two_way is None else mutual | raw.two_way
    return replace(raw, two_way=two_way, edge_attributes=attributes.drop(columns="mutual"))
