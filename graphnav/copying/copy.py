"""A graph that is already in Neo4j, as a Graph. The source is only ever read."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd
from neo4j.graph import Node

from graphnav.core.graph import Graph
from graphnav.core.reserved import COPIED
from graphnav.errors import InputError, suggest
from graphnav.formats.reading import graph_from_rows
from graphnav.formats.values import frame_of_records
from graphnav.store import catalogue
from graphnav.store.connection import Connection, RunQuery
from graphnav.store.schema import OWN_LABELS


class _Node(NamedTuple):
    labels: list[str] | None
    properties: dict[str, Any]


class _Row(NamedTuple):
    source: str
    target: str
    type: str | None
    properties: dict[str, Any]


def require_in_use(source: Connection, labels: list[str], types: list[str]) -> None:
    """Refuse a label or a type that nothing has."""
    [(known_labels, known_types)] = source.read("copying/vocabulary")
    for what, wanted, known in (
        ("label", labels, set(known_labels) - set(OWN_LABELS)),
        ("type", types, known_types),
    ):
        for each in wanted:
            if each not in known:
                raise InputError(
                    f"{source.address} holds nothing to copy of {what} {each!r}.{suggest(each, known)}"
                )


def pattern(labels: list[str], types: list[str]) -> str:
    """What a copy by label takes, as a Cypher pattern."""
    node = f"(:{'|'.join(labels)})"
    return f"{node}-[:{'|'.join(types)}]->{node}"


def copy_by_label(source: Connection, labels: list[str], types: list[str], key: str, **options: Any) -> Graph:
    """Copy the nodes with any of some labels, and the relationships of some types among them. `key` names the nodes.

    Raises:
        InputError: There is no such relationship, or a key is null or repeated.
    """

    def read(run: RunQuery) -> tuple[list[Any], list[Any]]:
        scope = {"labels": labels, "own_labels": OWN_LABELS}
        return run("copying/nodes", **scope), run("copying/relationships", types=types, **scope)

    node_records, link_records = source.reading(read)
    nodes = {node: _Node(sorted(held), properties) for node, held, properties in node_records}
    # A node that was created between the two queries is left for the next reading.
    rows = [row for row in map(_Row._make, link_records) if row.source in nodes and row.target in nodes]
    if not rows:
        raise InputError(
            f"Nothing at {source.address} matches {pattern(labels, types)}. Give --label once for each kind "
            "of node that those relationships join."
        )
    graph = _keyed_by_property(nodes, rows, key, options)
    unused = sorted(set(types) - {row.type for row in rows})
    notes = [f"No relationship of type {each!r} joins two nodes with those labels." for each in unused]
    return replace(graph, notes=(*graph.notes, *notes))


def copy_by_query(source: Connection, query: str, key: str | None, **options: Any) -> Graph:
    """Copy what a query returns: `source` and `target`, or else its first two columns, then link attributes.

    The ends are keys, or nodes whose property `key` names them.

    Raises:
        InputError: The query returns no rows or fewer than two columns, a key is null or repeated, or
            the keys could be those of graphnav's own nodes.
        ServerError: The query is malformed, or tries to write.
    """
    columns, results = source.read_text(query)
    if len(columns) < 2 or not results:
        raise InputError("The query must return rows of two columns or more: a source and a target.")
    ends = ("source", "target") if {"source", "target"} <= set(columns) else columns[:2]
    records = [dict(zip(columns, result, strict=True)) for result in results]
    edges = [(record.pop(ends[0]), record.pop(ends[1]), record) for record in records]
    values = [end for *pair, _ in edges for end in pair]
    if None in values:
        raise InputError(
            f"Row {values.index(None) // 2 + 1} of the query has a null end. Filter such rows out."
        )
    if not all(isinstance(end, Node) for end in values):
        _require_own_nodes_left_out(source, query)
        keys = {repr(end): end for end in values}
        rows = [_Row(repr(a), repr(b), None, rest) for a, b, rest in edges]
        return _graph(keys, {end: _Node(None, {}) for end in keys}, rows, options)
    if key is None:
        raise InputError("The query returns nodes. Say which property names them, with --key.")
    nodes = {
        node.element_id: _Node(sorted(node.labels) or None, dict(node))
        for node in values
        if node.labels.isdisjoint(OWN_LABELS)
    }
    rows = [_Row(a.element_id, b.element_id, None, rest) for a, b, rest in edges]
    if not (rows := [row for row in rows if row.source in nodes and row.target in nodes]):
        raise InputError("The query returns only graphnav's own nodes, which are never copied.")
    return _keyed_by_property(nodes, rows, key, options)


def _require_own_nodes_left_out(source: Connection, query: str) -> None:
    """Bare keys do not say whose they are, so only the query can leave graphnav's own nodes out."""
    [(labels, types)] = source.read("copying/vocabulary")
    names = (re.escape(name) for name in {*labels, *types} - {"LINK"})
    is_narrowed = any(re.search(rf"(?<!\w){name}(?!\w)", query) for name in names)
    if re.search(r"(?i)\bMATCH\b", query) and not is_narrowed and catalogue.entries(source):
        raise InputError(
            "The query names no label or type, so it would also read the networks that graphnav keeps there. "
            "Give its nodes a label, or return the nodes themselves and name them with --key."
        )


def _keyed_by_property(nodes: dict[str, _Node], rows: list[_Row], key: str, options: dict[str, Any]) -> Graph:
    if keyless := [node.properties for node in nodes.values() if key not in node.properties]:
        hint = suggest(key, keyless[0]) or " Choose a property that every node has."
        raise InputError(f"The key {key!r} is null on {len(keyless):,} of {len(nodes):,} nodes.{hint}")
    return _graph({at: node.properties.pop(key) for at, node in nodes.items()}, nodes, rows, options)


def _graph(keys: dict[str, Any], nodes: dict[str, _Node], rows: list[_Row], options: dict[str, Any]) -> Graph:
    """Put the nodes in the order of their keys, numbers before text, and the rows in the order of their ends."""
    by_name: dict[str, Any] = {}
    for key in keys.values():
        if not isinstance(key, str | int | float):
            raise InputError(f"A key is text or a number, not {key!r}.")
        if str(key) in by_name:
            raise InputError(
                f"Two nodes have the keys {by_name[str(key)]!r} and {key!r}. Choose a key that is unique."
            )
        by_name[str(key)] = key
    order = sorted(keys, key=lambda node: (isinstance(keys[node], str), keys[node]))
    position = {node: index for index, node in enumerate(order)}
    rows = sorted(rows, key=lambda row: (position[row.source], position[row.target]))
    graph = graph_from_rows(
        [str(keys[node]) for node in order],
        [position[row.source] for row in rows],
        [position[row.target] for row in rows],
        _attributes("labels", [nodes[node] for node in order]),
        _attributes("type", [(row.type, row.properties) for row in rows]),
        **options,
    )
    typed = pd.Series([by_name[name] for name in graph.names], dtype=object)
    links = graph.edge_properties.reindex(range(len(graph.sources)))
    return replace(
        graph,
        node_properties=graph.node_properties.reindex(typed.index).assign(key=typed),
        edge_properties=links.assign(**{COPIED: True}),
    )


def _attributes(title: str, records: list[Any]) -> pd.DataFrame:
    """A table of kinds and properties. The kind comes first, so a property of the same title is the one renamed."""
    frame = frame_of_records([properties for _, properties in records])
    frame.insert(0, title, pd.Series([kind for kind, _ in records], dtype=object), allow_duplicates=True)
    return frame
