"""The nodes and relationships of APOC's JSON exports."""

from typing import Any

from graphnav.formats.files import File
from graphnav.formats.graphs.records import Edge, Node, graph_of_records, named_by
from graphnav.formats.raw_graph import RawGraph


def is_apoc(document: dict[str, Any]) -> bool:
    first = next(iter(_items(document, "links") or _items(document, "nodes")), None)
    is_relationship = isinstance(first, dict) and first.get("type") == "relationship" and "start" in first
    is_node = isinstance(first, dict) and first.get("type") == "node" and "labels" in first
    return "rels" in document or is_relationship or is_node


def read_apoc(document: dict[str, Any], file: File) -> RawGraph:
    """Nodes are named by their `name` if each has its own. A relationship's ends need not be listed apart."""
    try:
        links = _items(document, "rels") or _items(document, "links")
        listed = {str(node["id"]): node for node in _items(document, "nodes")}
        for link in links:
            for end in (link["start"], link["end"]):
                listed.setdefault(str(end["id"]), end)
        nodes = [Node(key, _with("labels", node.get("labels"), node)) for key, node in listed.items()]
        edges = [
            Edge(str(link["start"]["id"]), str(link["end"]["id"]), _with("type", link["label"], link), None)
            for link in links
        ]
    except (AttributeError, KeyError, TypeError):
        raise file.error(
            "in APOC's JSON a node has an id, and a relationship a label, a start and an end."
        ) from None
    return named_by(graph_of_records(nodes, edges, None, file.error), "name")


def _items(document: dict[str, Any], key: str) -> list[Any]:
    """A list, or a map from ids to the same items."""
    items = document.get(key)
    return list(items.values()) if isinstance(items, dict) else items if isinstance(items, list) else []


def _with(title: str, value: Any, item: dict[str, Any]) -> dict[str, Any]:
    properties = item.get("properties") or {}
    clashing = {f"attr_{title}": properties[title]} if title in properties else {}
    return {**properties, **clashing, title: value}
