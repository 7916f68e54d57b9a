"""`connect`, and the networks of one Neo4j database."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self

import neo4j

from graphnav.core.display import titled
from graphnav.errors import InputError
from graphnav.network import Network
from graphnav.server.managed import ManagedServer
from graphnav.store import catalogue, schema
from graphnav.store.catalogue import CopyFacts, Summary
from graphnav.store.connection import Connection
from graphnav.store.failures import FullError
from graphnav.store.lease import drop_when_full, repair_all, settled_entry
from graphnav.store.writer import Writer, writing

if TYPE_CHECKING:
    from graphnav.core.graph import Graph


def connect(
    uri: str | neo4j.Driver | None = None,
    auth: Any = None,
    *,
    database: str | None = None,
    local: bool = False,
    confirm: Callable[[str], bool] | None = None,
) -> Database:
    """Connect to a Neo4j by its address, or through a driver of yours, which stays open.

    What is left out comes from NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE. With no address
    at all, or with `local`, graphnav uses its own server and starts it if need be. `confirm` is put a question
    before the first write to a database that holds other data.

    Raises:
        ServerError: The server is down, cannot be started, or rejects the password.
    """
    if local and uri is not None:
        raise InputError("Give an address or ask for the local server, not both.")
    target = None if local else uri or os.environ.get("NEO4J_URI")
    if not target:
        server = ManagedServer().start()
        connection = Connection.open(server.uri, (server.username, server.password), "neo4j")
        connection.managed_browser = server.browser
        return Database(connection, confirm)
    database = database or os.environ.get("NEO4J_DATABASE") or None
    if not isinstance(target, str):
        return Database(Connection(target, database, "your driver's server", owned=False), confirm)
    if auth is None and "NEO4J_PASSWORD" in os.environ:
        auth = os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ["NEO4J_PASSWORD"]
    return Database(Connection.open(target, auth, database), confirm)


class Database:
    """The networks in one Neo4j database. `db["name"]` gives one of them."""

    def __init__(self, connection: Connection, confirm: Callable[[str], bool] | None = None) -> None:
        self.connection = connection
        self._confirm = confirm
        self._handles: dict[str, Network] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<graphnav.Database at {self.connection.address}>"

    def _repr_html_(self) -> str:
        rows = [
            {"name": each.name, "nodes": each.nodes, "edges": each.edges, "learned": bool(each.learning)}
            for each in self.list()
        ]
        return titled(f"Networks at {self.connection.address}", rows or "There are none yet.")

    def __getitem__(self, name: str) -> Network:
        if name not in self:
            raise catalogue.not_found(self.connection, name)
        return self._handles.setdefault(name, Network(self.connection, name))

    def __contains__(self, name: str) -> bool:
        return settled_entry(self.connection, name) is not None

    def __iter__(self) -> Iterator[str]:
        return (summary.name for summary in self.list())

    def close(self) -> None:
        """Close the connection. The managed server keeps running."""
        self.connection.close()

    def list(self) -> builtins.list[Summary]:
        """Every network's summary, by name."""
        repair_all(self.connection)
        return catalogue.summaries(self.connection)

    def load(
        self,
        data: Any = None,
        name: str | None = None,
        *,
        replace: bool = False,
        source: str | int | None = None,
        target: str | int | None = None,
        label: str | builtins.list[str] | None = None,
        type: str | builtins.list[str] | None = None,
        key: str | None = None,
        query: str | None = None,
        from_database: Database | None = None,
        **options: Any,
    ) -> Network:
        """Store a file, "-" for standard input, a NetworkX graph or a DataFrame; or copy a graph in Neo4j.

        A file's network is named after it unless `name` is given. `source` and `target` choose a table's
        columns, by title or by number from 1. `options` are `directed`, `weight`, `format`, `encoding`, `sheet`,
        `columns`, `missing`, `separator`, `header`, `comments`, `two_mode`, `nodes`, `node_sheet`, `node_key`,
        `node_columns`, `mutual_only` and `largest_component`.

        Without `data`, the nodes with `label` and the relationships of `type` are copied, named by the property
        `key`; or else the rows of `query`. They are read from `from_database`, by default this one.

        Raises:
            InputError: The input is missing, malformed or ambiguous. Nothing is stored.
            ConflictError: The name is in use and `replace` is not set.
        """
        from graphnav.copying.origin import from_neo4j
        from graphnav.formats.origins import default_name, from_data

        is_copy = any(option is not None for option in (label, type, key, query))
        if (is_copy and data is not None) or (not is_copy and data is None):
            raise InputError("Give one thing to load: a file, or --label with --type and --key, or --query.")
        name = default_name(data) if name is None else name
        self._require_free(name, replace)
        if is_copy:
            other = None if from_database is None else from_database.connection
            graph, origin, facts = from_neo4j(self.connection, other, label, type, key, query, **options)
            return self._store(name, replace, graph, source=origin, copy=facts)
        graph, origin = from_data(data, source_column=source, target_column=target, **options)
        return self._store(name, replace, graph, source=origin)

    def generate(
        self, model: str, name: str, *, nodes: int, seed: int = 0, replace: bool = False, **parameters: float
    ) -> Network:
        """Store a seeded network of the model ba, er, dms, spsk, akr, path, grid, tree or star.

        Raises:
            InputError: The model or one of its `parameters` is unknown or out of range.
            ConflictError: The name is in use and `replace` is not set.
        """
        from graphnav.growth.models import generate_graph

        self._require_free(name, replace)
        graph = generate_graph(model, nodes, seed=seed, **parameters)
        return self._store(name, replace, graph, source=f"the {model} model, seed {seed}")

    def grow(
        self,
        name: str,
        *,
        nodes: int,
        start: str | Network | None = None,
        extend: bool = False,
        replace: bool = False,
        engine: str = "auto",
        **rule: Any,
    ) -> Network:
        """Grow a network to `nodes` nodes by EvoCut, from a copy of the network `start` or from a default graph.

        `rule` is `radius`, and optionally `model`, `choice`, `shell`, `links` and `seed`. `extend` continues a
        grown network by its own rule, and voids its learning.

        Raises:
            InputError: An option is out of range, or the job cannot fit in memory.
            ConflictError: The name is in use, and neither `extend` nor `replace` is set.
        """
        from graphnav.growth.evocut.stored_growth import grow, rule_for

        self._require_free(self[name].name if extend else name, replace or extend)
        graph = None if start is None else (self[start] if isinstance(start, str) else start).graph()
        with self._writing(name) as writer:
            if not extend:
                writer.require_room(replace=replace)
            chosen = rule_for(writer, rule, extend=extend)
            grow(writer, nodes=nodes, rule=chosen, start=graph, extend=extend, engine=engine)
        return self[name]

    def drop(self, name: str) -> None:
        """Delete a network and nothing else.

        Raises:
            NotFoundError: There is no such network.
            ConflictError: Relationships that graphnav did not create touch its nodes.
        """
        try:
            with writing(self.connection, self[name].name) as writer:
                writer.drop()
        except FullError:
            drop_when_full(self.connection, name)
        del self._handles[name]

    def _require_free(self, name: str, replace: bool) -> None:
        """Refuse before any slow work. The writer checks again once it holds the network."""
        catalogue.check_name(name)
        if name in self and not replace:
            raise catalogue.in_use(name)

    @contextmanager
    def _writing(self, name: str) -> Iterator[Writer]:
        schema.install(self.connection, self._confirm)
        with writing(self.connection, name) as writer:
            yield writer

    def _store(
        self, name: str, replace: bool, graph: Graph, source: str, copy: CopyFacts | None = None
    ) -> Network:
        from graphnav.copying.write_back import with_earlier_marks

        with self._writing(name) as writer:
            writer.require_room(replace=replace)
            writer.stage(graph)
            writer.commit_network(graph, source=source, copy=with_earlier_marks(copy, writer.entry))
        return self[name]
