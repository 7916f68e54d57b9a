"""GraphML. NetworkX's reader refuses mixed directions, skips most nested graphs and expands entities."""

from dataclasses import replace
from typing import Any, NamedTuple

from graphnav.formats.files import File
from graphnav.formats.graphs.osmnx import is_osmnx, with_types
from graphnav.formats.graphs.records import Edge, Node, graph_of_records, named_by
from graphnav.formats.graphs.xml_elements import Element, elements, typed_value
from graphnav.formats.hints import HINTS
from graphnav.formats.literals import parse_columns
from graphnav.formats.raw_graph import RawGraph


class _Key(NamedTuple):
    title: str
    kind: str


def read(file: File) -> RawGraph:
    """Read all nodes and edges, those of nested graphs too. yEd's labels become the attribute `label`."""
    keys: dict[str, _Key] = {}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    nodes: dict[int, Node] = {}
    edges: list[Edge] = []
    graphs: list[Element] = []
    for element in elements(file, "graphml", ("key", "graph", "node", "edge", "hyperedge")):
        given = element.attributes
        if element.tag == "key":
            key = _Key(given.get("attr.name", given.get("id", "")), given.get("attr.type", "").lower())
            keys[given.get("id", "")] = key = key._replace(kind="string") if "attr.list" in given else key
            for child in element.children:
                for owner, values in defaults.items():
                    if (
                        child.tag == "default"
                        and not child.children
                        and given.get("for", "all") in (owner, "all")
                    ):
                        values[key.title] = typed_value(file, child.text, key.kind, child.line)
        elif element.tag == "node":
            attributes = defaults["node"] | _data(file, element, keys)
            nodes[element.order] = Node(given.get("id", ""), attributes, element.line)
        elif element.tag == "edge":
            attributes = defaults["edge"] | _data(file, element, keys)
            edges.append(_edge(element, attributes))
        elif element.tag == "hyperedge":
            raise file.error("a hyperedge has no two ends. Replace it with edges.", element.line)
        elif element.ancestors[-1].tag == "graphml":
            graphs.append(element)
    if len(graphs) > 1:
        raise file.error("a second graph starts here. Save each in a file of its own.", graphs[1].line)

    listed = [nodes[order] for order in sorted(nodes)]
    directed, metadata = (_is_directed(graphs[0]), _data(file, graphs[0], keys)) if graphs else (None, {})
    raw = graph_of_records(listed, edges, directed, file.error, metadata=metadata)
    if HINTS not in metadata and is_osmnx(raw, [key.kind for key in keys.values()]):
        return with_types(raw)
    typed = {key.title for key in keys.values() if key.kind}
    untyped = {key.title for key in keys.values()} - typed
    raw = replace(
        raw,
        node_attributes=parse_columns(raw.node_attributes, untyped),
        edge_attributes=parse_columns(raw.edge_attributes, untyped),
    )
    if "name" in raw.node_attributes and raw.node_attributes["name"].tolist() == raw.names:
        return replace(raw, node_attributes=raw.node_attributes.drop(columns="name"))
    # igraph numbers its nodes n0, n1 and so on, and puts their real names in an attribute.
    generated = all(name == f"n{at}" for at, name in enumerate(raw.names))
    return named_by(raw, "name") if generated else raw


def _edge(element: Element, attributes: dict[str, Any]) -> Edge:
    given = element.attributes
    source, target = given.get("source", ""), given.get("target", "")
    directed = (
        given["directed"] in ("true", "1") if "directed" in given else _is_directed(element.ancestors[-1])
    )
    # yEd calls every graph directed. What its user sees, and means, is the arrowheads.
    if arrows := next((part.attributes for part in element.descendants() if part.tag == "Arrows"), None):
        at_source, at_target = (arrows.get(end, "none") != "none" for end in ("source", "target"))
        directed = at_source != at_target
        if at_source and directed:
            source, target = target, source
    return Edge(source, target, attributes, directed, element.line)


def _is_directed(graph: Element) -> bool | None:
    return {"directed": True, "undirected": False}.get(graph.attributes.get("edgedefault", ""))


def _data(file: File, element: Element, keys: dict[str, _Key]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for data in element.children:
        if data.tag != "data":
            continue
        if data.children:
            labels = (
                part.text.strip()
                for part in data.descendants()
                if part.tag in ("NodeLabel", "EdgeLabel", "Label.Text")
            )
            if label := next(filter(None, labels), None):
                values.setdefault("label", label)
        else:
            name = data.attributes.get("key", "")
            key = keys.setdefault(name, _Key(name, ""))
            values[key.title] = typed_value(file, data.text, key.kind, data.line)
    return values
