"""Where a copy comes from: choosing that from the options of `load`, and reading it by what the entry records."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from graphnav.copying.copy import copy_by_label, copy_by_query, pattern, require_in_use
from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.store.catalogue import CopyFacts
from graphnav.store.connection import Connection


def from_neo4j(
    own: Connection,
    other: Connection | None,
    label: str | Sequence[str] | None,
    type: str | Sequence[str] | None,
    key: str | None,
    query: str | None,
    *,
    directed: bool | None = None,
    weight: str | None = None,
    mutual_only: bool = False,
    largest_component: bool = False,
    **others: Any,
) -> tuple[Graph, str, CopyFacts]:
    """Copy a graph out of graphnav's own database, or another. Also give its source in words, and for the catalogue."""
    if others:
        raise InputError(f"--{min(others).replace('_', '-')} describes a file, and does not apply to a copy.")
    source, labels, types = other or own, listed(label), listed(type)
    facts: CopyFacts = {"key": key, "mutual_only": mutual_only, "largest_component": largest_component}
    if other:
        facts |= {"from": other.address, "database": other.database_name}
    if query and not labels and not types:
        facts["query"] = query
    elif labels and types and key and not query:
        require_in_use(source, labels, types)
        facts |= {"labels": labels, "types": types}
    else:
        raise InputError(
            "To copy a graph from Neo4j, give --label, --type and --key together, or else --query."
        )
    graph, facts = read_source(source, facts, directed, weight)
    return graph, "a query" if query else pattern(labels, types), facts


def read_source(
    source: Connection, facts: CopyFacts, directed: bool | None, weight: str | None
) -> tuple[Graph, CopyFacts]:
    """The graph that `facts` describe, and those facts with the time and the attributes of this reading."""
    began = datetime.now(UTC).isoformat(timespec="seconds")
    options = {
        "directed": directed,
        "weight": weight,
        "mutual_only": facts["mutual_only"],
        "largest_component": facts["largest_component"],
    }
    if "query" in facts:
        graph = copy_by_query(source, facts["query"], facts.get("key"), **options)
    else:
        graph = copy_by_label(source, facts["labels"], facts["types"], str(facts["key"]), **options)
    return graph, facts | {
        "read_at": began,
        "node_keys": sorted(graph.node_properties.columns),
        "link_keys": sorted(graph.edge_properties.columns),
    }


def listed(given: str | Sequence[str] | None) -> list[str]:
    """One name or several, each once."""
    return [given] if isinstance(given, str) else list(dict.fromkeys(given or ()))
