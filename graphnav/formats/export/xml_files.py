"""GraphML and GEXF as a stream. NetworkX's writers lose carriage returns and the order of edges."""

import re
from dataclasses import replace
from typing import IO, Any

import pandas as pd

from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.formats.export.conversions import with_literals
from graphnav.formats.graphs.records import edge_records, node_records
from graphnav.formats.hints import HINTS, RENAMED_KEY
from graphnav.formats.values import as_text, typed_column

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPELLINGS = {float("inf"): "Infinity", float("-inf"): "-Infinity"}


def write_graphml(graph: Graph, stream: IO[str]) -> None:
    graph, hints = _prepared(graph)
    # igraph takes a node's name from this attribute.
    nodes = graph.node_properties.assign(name=pd.array(graph.names, "string"))
    whole = {key: value for key, value in graph.metadata.items() if isinstance(value, str | int | float)}
    whole[HINTS] = hints
    stream.write(f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    keys: dict[str, dict[str, str]] = {"graph": {}, "node": {}, "edge": {}}
    for owner, frame in zip(keys, (pd.DataFrame([whole]), nodes, graph.edge_properties), strict=True):
        for at, (title, kind) in enumerate(_types(frame).items()):
            key = keys[owner][title] = f"{owner[0]}{at}"
            stream.write(
                f'<key id="{key}" for="{owner}" attr.name="{_escaped(title)}" attr.type="{kind}"/>\n'
            )

    def data(owner: str, values: dict[str, Any]) -> str:
        return "".join(
            f'<data key="{keys[owner][title]}">{_escaped(value)}</data>' for title, value in values.items()
        )

    stream.write(f'<graph edgedefault="{_direction(graph)}">{data("graph", whole)}\n')
    for name, values in node_records(graph):
        stream.write(f'<node id="{_escaped(name)}">{data("node", values | {"name": name})}</node>\n')
    for source, target, values in edge_records(graph):
        stream.write(f"<edge {_ends(source, target)}>{data('edge', values)}</edge>\n")
    stream.write("</graph>\n</graphml>\n")


def write_gexf(graph: Graph, stream: IO[str]) -> None:
    graph, hints = _prepared(graph)
    stream.write(f'{_DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n')
    stream.write(f"<meta><keywords>{HINTS}={_escaped(hints)}</keywords></meta>\n")
    stream.write(f'<graph mode="static" defaultedgetype="{_direction(graph)}">\n')
    ids: dict[str, dict[str, int]] = {"node": {}, "edge": {}}
    for owner, frame in (("node", graph.node_properties), ("edge", graph.edge_properties)):
        stream.write(f'<attributes class="{owner}" mode="static">\n')
        for at, (title, kind) in enumerate(_types(frame).items()):
            ids[owner][title] = at
            stream.write(f'<attribute id="{at}" title="{_escaped(title)}" type="{kind}"/>\n')
        stream.write("</attributes>\n")

    def attvalues(owner: str, values: dict[str, Any]) -> str:
        inner = "".join(
            f'<attvalue for="{ids[owner][title]}" value="{_escaped(value)}"/>'
            for title, value in values.items()
        )
        return inner and f"<attvalues>{inner}</attvalues>"

    stream.write("<nodes>\n")
    for name, values in node_records(graph):
        label = _escaped(values.get("label", name))
        stream.write(f'<node id="{_escaped(name)}" label="{label}">{attvalues("node", values)}</node>\n')
    stream.write("</nodes>\n<edges>\n")
    for at, (source, target, values) in enumerate(edge_records(graph)):
        weight = (
            f' weight="{_escaped(values["weight"])}"' if type(values.get("weight")) in (int, float) else ""
        )
        stream.write(f'<edge id="{at}" {_ends(source, target)}{weight}>{attvalues("edge", values)}</edge>\n')
    stream.write("</edges>\n</graph>\n</gexf>\n")


def _prepared(graph: Graph) -> tuple[Graph, str]:
    """NetworkX's readers take `key` for a multigraph's key: one fails on it, and the other drops edges."""
    graph, hints = with_literals(graph)
    renamed = {} if RENAMED_KEY in graph.edge_properties else {"key": RENAMED_KEY}
    return replace(graph, edge_properties=graph.edge_properties.rename(columns=renamed)), hints


def _direction(graph: Graph) -> str:
    return "directed" if graph.directed else "undirected"


def _ends(source: str, target: str) -> str:
    return f'source="{_escaped(source)}" target="{_escaped(target)}"'


def _types(frame: pd.DataFrame) -> dict[str, str]:
    kinds = {"b": "boolean", "i": "long", "f": "double"}
    return {
        str(title): kinds.get(typed_column(column).dtype.kind, "string") for title, column in frame.items()
    }


def _escaped(value: Any) -> str:
    text = _SPELLINGS.get(value) or as_text(value)
    if found := _FORBIDDEN.search(text):
        raise InputError(f"XML cannot hold the character {found[0]!r} in {text[:40]!r}. Export as JSON.")
    return text.translate(_ESCAPES)
