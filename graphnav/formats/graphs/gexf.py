"""GEXF of any version. NetworkX's reader refuses mixed directions and expands entities."""

from dataclasses import replace
from typing import Any

from graphnav.formats.building import unused_title
from graphnav.formats.files import File
from graphnav.formats.graphs.records import Edge, Node, graph_of_records
from graphnav.formats.graphs.xml_elements import Element, elements, typed_value
from graphnav.formats.hints import HINTS
from graphnav.formats.literals import parse_columns
from graphnav.formats.raw_graph import RawGraph

# The title and type of each attribute, by its id.
Declared = dict[str, tuple[str, str]]
_TIMES = ("start", "startopen", "end", "endopen", "timestamp", "timestamps", "intervals")


def read(file: File) -> RawGraph:
    """Read all nodes and edges, with labels, weights, positions and times."""
    declared: dict[str, Declared] = {"node": {}, "edge": {}}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    nodes: dict[int, Node] = {}
    edges: list[Edge] = []
    default, metadata = "undirected", {}
    for element in elements(file, "gexf", ("keywords", "attribute", "graph", "node", "edge")):
        given = element.attributes
        if element.tag == "keywords":
            if element.text.startswith(f"{HINTS}="):
                metadata[HINTS] = element.text.partition("=")[2]
        elif element.tag == "attribute":
            owner = "edge" if element.ancestors[-1].attributes.get("class") == "edge" else "node"
            title, kind = given.get("title", given.get("id", "")), given.get("type", "").lower()
            declared[owner][given.get("id", "")] = title, kind
            for child in element.children:
                if child.tag == "default":
                    defaults[owner][title] = typed_value(file, child.text, kind, child.line)
        elif element.tag == "graph":
            default = given.get("defaultedgetype", default)
        elif element.tag == "node":
            attributes = defaults["node"] | _attributes(file, element, declared["node"])
            nodes[element.order] = Node(given.get("id", ""), attributes, element.line)
        else:
            attributes = defaults["edge"] | _attributes(file, element, declared["edge"])
            graph = element.ancestors[-2] if len(element.ancestors) > 1 else None
            kind = given.get("type", graph.attributes.get("defaultedgetype", "") if graph else "").lower()
            edges.append(
                Edge(
                    given.get("source", ""),
                    given.get("target", ""),
                    attributes,
                    kind == "directed",
                    element.line,
                )
            )

    listed = [nodes[order] for order in sorted(nodes)]
    raw = graph_of_records(listed, edges, default == "directed", file.error, metadata=metadata)
    node_times, edge_times = ([_undeclared(key, owner) for key in _TIMES] for owner in declared.values())
    raw = replace(
        raw,
        node_attributes=parse_columns(raw.node_attributes, node_times),
        edge_attributes=parse_columns(raw.edge_attributes, edge_times),
    )
    # Writers repeat the id as the label where there is none.
    if all(node.attributes.get("label") == node.id for node in listed) and not any(
        title == "label" for title, _ in declared["node"].values()
    ):
        return replace(raw, node_attributes=raw.node_attributes.drop(columns="label", errors="ignore"))
    return raw


def _attributes(file: File, element: Element, declared: Declared) -> dict[str, Any]:
    titles = {title for title, _ in declared.values()}
    values: dict[str, Any] = {}
    histories: dict[str, Any] = {}
    for title, kind in (("label", "string"), ("kind", "string"), ("weight", "double")):
        # Gephi declares `weight` for weights that change over time, and still writes the plain one.
        if title in element.attributes and (title == "weight" or title not in titles):
            values[title] = typed_value(file, element.attributes[title], kind, element.line)
    for part in element.descendants():
        given = part.attributes
        if part.tag == "attvalue":
            name = given.get("for", given.get("id", ""))
            title, kind = declared.get(name, (name, "string"))
            values[title] = typed_value(file, given.get("value", ""), kind, part.line)
            if times := _times(part):
                histories.setdefault(f"{title}_history", []).append({"value": values[title]} | times)
        elif part.tag == "position":
            for axis in ("x", "y", "z"):
                if axis in given and axis not in titles:
                    values[axis] = typed_value(file, given[axis], "double", part.line)
    timed = histories | _lifetime(element)
    return values | {_undeclared(key, declared): value for key, value in timed.items()}


def _lifetime(element: Element) -> dict[str, Any]:
    """When a node or an edge exists: from the start of its first spell to the end of its last, and each spell."""
    spells = [_times(part) for part in element.descendants() if part.tag == "spell"]
    if not spells:
        return _times(element)
    ends = {key: time for key, time in spells[-1].items() if key.startswith("end")}
    starts = {key: time for key, time in spells[0].items() if not key.startswith("end")}
    return starts | ends | _times(element) | {"spells": spells}


def _times(element: Element) -> dict[str, str]:
    return {key: element.attributes[key] for key in _TIMES if key in element.attributes}


def _undeclared(title: str, declared: Declared) -> str:
    """A title that the file's own attributes leave free."""
    titles = {taken for taken, _ in declared.values()}
    return unused_title(title, titles) if title in titles else title
