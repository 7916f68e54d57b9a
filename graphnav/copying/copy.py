"""A graph that is already in Neo4j, as a Graph. The source is only ever read."""

from dataclasses import replace
from typing import Any

import pandas as pd
from neo4j.graph import Node

from graphnav.core.graph import Graph
from graphnav.errors import InputError, suggest
from graphnav.formats.reading import graph_from_rows
from graphnav.store.connection import Connection, RunQuery
from graphnav.store.schema import OWN_LABELS

Properties = dict[str, Any]
Edge = tuple[Any, Any, Properties]


def copy_by_label(source: Connection, label: str, type: str, key: str, **options: bool) -> Graph:
    """Copy the nodes with a label and the relationships of a type among them. `key` names the nodes.

    Raises:
        InputError: Nothing has that label or type, or a key is null or repeated.
    """

    def read(run: RunQuery) -> tuple[list[Any], list[Any]]:
        [(labels, types)] = run("copying/vocabulary")
        for what, wanted, known in (("label", label, set(labels) - set(OWN_LABELS)), ("type", type, types)):
            if wanted not in known:
                raise InputError(
                    f"{source.address} holds nothing to copy of {what} {wanted!r}.{suggest(wanted, known)}"
                )
        scope = {"label": label, "own_labels": OWN_LABELS}
        return run("copying/nodes", **scope), run("copying/relationships", type=type, **scope)

    nodes, edges = source.reading(read)
    return _keyed_by_property(dict(nodes), edges, key, options)


def copy_by_query(source: Connection, query: str, key: str | None, **options: bool) -> Graph:
    """Copy what a query returns: `source` and `target`, or else its first two columns, then edge attributes.

    The ends are keys, or nodes whose property `key` names them.

    Raises:
        InputError: The query returns fewer than two columns, or a key is null or repeated.
        ServerError: The query is malformed, or tries to write.
    """
    columns, rows = source.read_text(query)
    if len(columns) < 2 or not rows:
        raise InputError("The query must return rows of two columns or more: a source and a target.")
    ends = ("source", "target") if {"source", "target"} <= set(columns) else columns[:2]
    records = [dict(zip(columns, row, strict=True)) for row in rows]
    edges = [(record.pop(ends[0]), record.pop(ends[1]), record) for record in records]
    values = [end for *pair, _ in edges for end in pair]
    if None in values:
        raise InputError(
            f"Row {values.index(None) // 2 + 1} of the query has a null end. Filter such rows out."
        )
    if not all(isinstance(end, Node) for end in values):
        keys = {repr(end): end for end in values}
        return _graph(
            keys, {end: {} for end in keys}, [(repr(a), repr(b), rest) for a, b, rest in edges], options
        )
    if key is None:
        raise InputError("The query returns nodes. Say which property names them, with --key.")
    nodes = {node.element_id: dict(node) for node in values if node.labels.isdisjoint(OWN_LABELS)}
    linked = [(a.element_id, b.element_id, rest) for a, b, rest in edges]
    return _keyed_by_property(
        nodes, [edge for edge in linked if edge[0] in nodes and edge[1] in nodes], key, options
    )


def _keyed_by_property(
    nodes: dict[str, Properties], edges: list[Edge], key: str, options: dict[str, bool]
) -> Graph:
    if keyless := [properties for properties in nodes.values() if key not in properties]:
        hint = suggest(key, keyless[0]) or " Choose a property that every node has."
        raise InputError(f"The key {key!r} is null on {len(keyless):,} of {len(nodes):,} nodes.{hint}")
    keys = {node: properties.pop(key) for node, properties in nodes.items()}
    return _graph(keys, nodes, edges, options)


def _graph(
    keys: dict[str, Any], nodes: dict[str, Properties], edges: list[Edge], options: dict[str, bool]
) -> Graph:
    """Put the nodes in the order of their keys, numbers before text."""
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
    graph = graph_from_rows(
        [str(keys[node]) for node in order],
        [position[edge[0]] for edge in edges],
        [position[edge[1]] for edge in edges],
        pd.DataFrame([nodes[node] for node in order], dtype=object),
        pd.DataFrame([edge[2] for edge in edges], dtype=object),
        directed=True,
        **options,
    )
    typed = pd.Series([by_name[name] for name in graph.names], dtype=object)
    return replace(graph, node_properties=graph.node_properties.reindex(typed.index).assign(key=typed))
