"""Node-link JSON as NetworkX, d3, Vega, graphology and Cytoscape write it, APOC's JSON, and JSON Lines."""

import json
import re
from itertools import product
from typing import Any

from graphnav.formats.files import File
from graphnav.formats.graphs.apoc_json import is_apoc, read_apoc
from graphnav.formats.graphs.records import Edge, Node, graph_of_records, named_by
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import as_name

_IDS = ("id", "key", "name")
_BITS = [list(row) for row in product((0, 1), repeat=3)]
_SPACE = re.compile(r"\s*")


def read(file: File) -> RawGraph:
    """Read `nodes` and `links` or `edges`. Links give the ids of their ends, or else their positions."""
    document = _document(file)
    if is_apoc(document):
        return read_apoc(document, file)
    listed = _records(file, document.get("nodes", []), "nodes")
    links = _records(file, document.get("links", document.get("edges", [])), "links")
    key = next((key for key in _IDS if listed and all(key in node for node in listed)), None)
    if key is None and any("id" in node for node in listed):
        at = next(at for at, node in enumerate(listed, 1) if "id" not in node)
        raise file.error(f"node {at} of the list has no id. Give it one.")

    ends = [_ends(file, link, at) for at, link in enumerate(links, 1)]
    ids = [_name(node[key]) if key else str(at) for at, node in enumerate(listed)]
    known = set(ids)
    # Old d3 files count positions. Names that happen to be numbers do not change that, but ids do.
    by_position = bool(listed) and all(
        type(end) is int and 0 <= end < len(listed) for pair in ends for end in pair
    )
    if key in ("id", "key") or any(type(node.get("name")) is int for node in listed):
        by_position &= not all(str(end) in known for pair in ends for end in pair)
        by_position &= not all(type(node[key]) is int for node in listed) if key else True
    nodes = [
        Node(str(at), _attributes(node, ())) if by_position else Node(ids[at], _attributes(node, (key,)))
        for at, node in enumerate(listed)
    ]
    edges = [
        Edge(_name(source), _name(target), _attributes(link, ("source", "target")), None)
        for (source, target), link in zip(ends, links, strict=True)
    ]
    directed = document.get("directed")
    if isinstance(options := document.get("options"), dict):  # As graphology says it.
        directed = {"directed": True, "undirected": False}.get(str(options.get("type")), directed)
    metadata = document.get("graph")
    raw = graph_of_records(
        nodes,
        edges,
        directed if isinstance(directed, bool) else None,
        file.error,
        metadata=metadata if isinstance(metadata, dict) and "nodes" not in metadata else None,
        multigraph=document.get("multigraph") is True and all("key" in link for link in links),
    )
    return named_by(raw, key or "label") if by_position else raw


def _document(file: File) -> dict[str, Any]:
    text, values = file.text(), []
    try:
        end = 0
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            value, end = json.JSONDecoder().raw_decode(text, space.end())
            values.append(value)
    except json.JSONDecodeError as error:
        raise file.error(f"the JSON is malformed or cut off ({error.msg}).", error.lineno) from None
    except (RecursionError, ValueError):
        raise file.error("the JSON is nested too deeply, or holds a number of thousands of digits.") from None
    document = values[0] if len(values) == 1 else values
    if isinstance(document, dict):
        for part in (document, document.get("elements"), document.get("graph")):
            if isinstance(part, dict) and {"links", "edges", "rels"} & part.keys():
                return document | part
        if {"source", "target"} <= document.keys() or document.get("type") == "node":
            document = [document]
    items = document.get("elements") if isinstance(document, dict) else document
    if not isinstance(items, list):
        raise file.error("node-link JSON has a list of 'nodes' and a list of 'links' or 'edges'.")
    lists = {
        "nodes": [item for item in items if _is_node(item)],
        "links": [item for item in items if not _is_node(item)],
    }
    return (document if isinstance(document, dict) else {}) | lists


def _is_node(item: object) -> bool:
    """In one list of nodes and links, as Cytoscape.js and APOC write it."""
    if not isinstance(item, dict) or "source" in item:
        return False
    data = item.get("data")
    return "source" not in data if isinstance(data, dict) else item.get("type") == "node"


def _records(file: File, items: object, what: str) -> list[dict[str, Any]]:
    """Each item as a flat object. A node may be a bare id, and a link a pair."""
    if not isinstance(items, list):
        raise file.error(f"the {what} should be a list.")
    records = []
    for item in items:
        if not isinstance(item, dict):
            pair = what == "links" and isinstance(item, list)
            if pair and (len(item) > 3 or (len(items) == 3 and all(row in _BITS for row in items))):
                raise file.error(
                    "these lists are not links, such as [1, 2]. Save a matrix or neighbours as CSV."
                )
            item = dict(zip(("source", "target", "weight"), item, strict=False)) if pair else {"id": item}
        elif isinstance(item.get("data"), dict) and not {"id", "source"} & item.keys():
            item = item["data"]
        if what == "links" and "source" not in item and {"from", "to"} <= item.keys():
            item = {{"from": "source", "to": "target"}.get(key, key): value for key, value in item.items()}
        records.append(item)
    return records


def _ends(file: File, link: dict[str, Any], at: int) -> tuple[Any, Any]:
    # Once d3 has drawn a graph, its links hold whole nodes.
    source, target = (
        end.get("id") if isinstance(end, dict) else end for end in (link.get("source"), link.get("target"))
    )
    if source is None or target is None:
        raise file.error(f"link {at} of the list needs a 'source' and a 'target'.")
    return source, target


def _name(value: object) -> str:
    """NetworkX writes a tuple as a list."""
    return "" if value is None else as_name(tuple(value) if isinstance(value, list) else value)


def _attributes(record: dict[str, Any], leave_out: tuple[str | None, ...]) -> dict[str, Any]:
    values = {key: value for key, value in record.items() if key not in leave_out}
    if isinstance(values.get("attributes"), dict):
        nested = values.pop("attributes")
        return {**values, **nested}
    return values
