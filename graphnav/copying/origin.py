"""Choosing how to copy from the options of `load`."""

from typing import Any

from graphnav.copying.copy import copy_by_label, copy_by_query
from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.store.catalogue import CopyFacts
from graphnav.store.connection import Connection


def from_neo4j(
    own: Connection,
    other: Connection | None,
    label: str | None,
    type: str | None,
    key: str | None,
    query: str | None,
    **options: Any,
) -> tuple[Graph, str, CopyFacts]:
    """Copy a graph out of graphnav's own database, or another. Also give its source in words, and for the catalogue."""
    if strays := sorted(options.keys() - {"mutual_only", "largest_component"}):
        raise InputError(f"--{strays[0].replace('_', '-')} describes a file, and does not apply to a copy.")
    source = other or own
    facts: CopyFacts = {"label": label, "key": key, "from": other.address if other else None}
    if query and not label and not type:
        return copy_by_query(source, query, key, **options), "a query", facts
    if label and type and key and not query:
        return copy_by_label(source, label, type, key, **options), f"(:{label})-[:{type}]->(:{label})", facts
    raise InputError("To copy a graph from Neo4j, give --label, --type and --key together, or else --query.")
