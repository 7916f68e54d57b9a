"""Where a network comes from: its graph, with the words and facts that the catalogue keeps of its origin."""

import os
from pathlib import Path
from typing import Any

from graphnav.errors import InputError
from graphnav.formats.neo4j_graphs import copy_by_label, copy_by_query
from graphnav.formats.reading import read_graph
from graphnav.graph import Graph
from graphnav.store.catalogue import Entry
from graphnav.store.connection import Connection

Origin = tuple[Graph, str, Entry]

_PACKED = (".gz", ".bz2", ".xz", ".zip")


def default_name(data: object) -> str:
    """A file's name without its endings; for KONECT's `out.<name>`, that name."""
    if not isinstance(data, str | os.PathLike) or data == "-":
        raise InputError("Give the network a name, with --name.")
    path = Path(data)
    path = path.with_suffix("") if path.suffix.lower() in _PACKED else path
    return path.name.removeprefix("out.") if path.name.startswith("out.") else path.stem or str(data)


def from_data(data: Any, **options: Any) -> Origin:
    """Read a file, standard input, a NetworkX graph or a DataFrame."""
    graph = read_graph(data, **options)
    if isinstance(data, str | os.PathLike):
        return graph, "standard input" if data == "-" else Path(data).name, {}
    return graph, f"a {type(data).__module__.partition('.')[0]} {type(data).__name__}", {}


def from_neo4j(
    own: Connection,
    other: Connection | None,
    label: str | None,
    type: str | None,
    key: str | None,
    query: str | None,
    **options: Any,
) -> Origin:
    """Copy a graph out of graphnav's own database, or another."""
    if strays := sorted(options.keys() - {"mutual_only", "largest_component"}):
        raise InputError(f"--{strays[0].replace('_', '-')} describes a file, and does not apply to a copy.")
    source = other or own
    facts = {"copy_label": label, "copy_key": key, "copy_from": other and other.address}
    if query and not label and not type:
        return copy_by_query(source, query, key, **options), "a query", facts
    if label and type and key and not query:
        return copy_by_label(source, label, type, key, **options), f"(:{label})-[:{type}]->(:{label})", facts
    raise InputError("To copy a graph from Neo4j, give --label, --type and --key together, or else --query.")
