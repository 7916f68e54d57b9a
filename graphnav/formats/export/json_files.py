"""Node-link JSON as a stream."""

import json
import math
from collections.abc import Collection
from typing import IO, Any

from graphnav.core.graph import Graph
from graphnav.formats.export.conversions import is_multigraph, with_literals
from graphnav.formats.graphs.records import edge_records, node_records
from graphnav.formats.hints import HINTS
from graphnav.formats.values import TEMPORAL


def write_node_link(rows: Graph, stream: IO[str]) -> None:
    """Write a graph as NetworkX's `node_link_graph` reads it."""
    rows, hints = with_literals(rows, _is_json)
    multigraph = is_multigraph(rows)
    head = {"directed": rows.directed, "multigraph": multigraph, "graph": rows.metadata | {HINTS: hints}}
    stream.write(f'{json.dumps(head)[:-1]},\n"nodes": [\n')
    stream.write(",\n".join(_record({"id": name}, values) for name, values in node_records(rows)))
    stream.write('\n],\n"edges": [\n')
    # NetworkX would take `key` for the edge's key, and let edges with the same one overwrite each other.
    taken = ["key"] * multigraph
    links = (_record({"source": a, "target": b}, values, taken) for a, b, values in edge_records(rows))
    stream.write(",\n".join(links))
    stream.write("\n]}\n")


def _is_json(values: list[Any]) -> bool:
    items = (item for value in values for item in (value if type(value) is list else [value]))
    return not any(isinstance(item, TEMPORAL) or item in (math.inf, -math.inf) for item in items)


def _record(identity: dict[str, str], values: dict[str, Any], taken: Collection[str] = ()) -> str:
    # JSON has no infinity, but every parser reads a number this large as one.
    infinite = {key: values.pop(key) for key, value in list(values.items()) if value in (math.inf, -math.inf)}
    clashing = {key: values.pop(key) for key in (*identity, *taken, "attributes") if key in values}
    text = json.dumps(identity | values | ({"attributes": clashing} if clashing else {}), ensure_ascii=False)
    extra = (f", {json.dumps(key)}: {'-' * (value < 0)}1e999" for key, value in infinite.items())
    return f"{text[:-1]}{''.join(extra)}}}"
