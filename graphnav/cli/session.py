"""One run of a command: its connection, its questions, and the form of its output."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import typer

from graphnav.cli import output
from graphnav.core.folders import cache_folder
from graphnav.core.progress import log

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.database import Database


@dataclass
class Session:
    """The shared options, and what commands do with them."""

    uri: str | None = None
    local: bool = False
    json: bool = False
    csv: bool = False
    yes: bool = False
    light: bool = False
    _open: ExitStack = field(default_factory=ExitStack)

    @cached_property
    def db(self) -> Database:
        """The database that the options and the environment name."""
        with _unimportable(*(("numpy", "pandas", "pyarrow") if self.light else ())):
            from graphnav.database import connect
        return self._open.enter_context(connect(self.uri, local=self.local, confirm=self.confirm))

    def other_db(self, uri: str | None) -> Database | None:
        """A second server. It gets NEO4J_PASSWORD only if that is not meant for a different one."""
        if uri is None:
            return None
        from graphnav.database import Database
        from graphnav.store.connection import Connection

        prefix = "NEO4J_FROM" if "NEO4J_FROM_PASSWORD" in os.environ else "NEO4J"
        if prefix == "NEO4J" and (self.uri or os.environ.get("NEO4J_URI") or uri) != uri:
            prefix = "NEO4J_FROM"
        username, password = (
            os.environ.get(f"{prefix}_USERNAME", "neo4j"),
            os.environ.get(f"{prefix}_PASSWORD"),
        )
        if password is None and sys.stdin.isatty():
            password = typer.prompt(f"Password of {username} at {uri}", default="", hide_input=True, err=True)
        auth, database = (username, password) if password else None, os.environ.get(f"{prefix}_DATABASE")
        connection = Connection.open(uri, auth, database, variables="NEO4J_FROM")
        with suppress(OSError):
            _sign_in_mark(uri).parent.mkdir(parents=True, exist_ok=True)
            _sign_in_mark(uri).touch()
        return self._open.enter_context(Database(connection))

    def close(self) -> None:
        self._open.close()

    def confirm(self, question: str) -> bool:
        """Ask the person at the terminal. A script has none, and answers with --yes."""
        return self.yes or (sys.stdin.isatty() and typer.confirm(question, err=True))

    def show(self, value: object, *lines: str) -> None:
        """Print a result: `value` as JSON if that was asked for, and otherwise the lines."""
        print(output.as_json(value) if self.json else "\n".join(map(output.printable, lines)))

    def show_table(self, table: pd.DataFrame, *after: str) -> None:
        """Print a table, and for people the paragraphs `after` it. With --csv or --json, those become notes."""
        if self.json:
            print(output.as_json(table))
        elif self.csv:
            from graphnav.formats.export.csv_files import write_table

            write_table(table, sys.stdout)
        else:
            self.show(
                None,
                *output.aligned(table),
                *(line for text in after for line in ("", *output.wrapped(text))),
            )
        if self.json or self.csv:
            self.note(after)

    def note(self, notes: Iterable[str]) -> None:
        """Tell the user, on standard error."""
        for note in notes:
            log.info(output.printable(note))


def has_signed_in(uri: str) -> bool:
    """Whether this user has named that address as a second server before."""
    with suppress(OSError):
        return _sign_in_mark(uri).is_file()
    return False


def _sign_in_mark(uri: str) -> Path:
    return cache_folder() / "servers" / quote(uri, safe="")


@contextmanager
def _unimportable(*modules: str) -> Iterator[None]:
    """Make importing these modules fail. The driver imports them if it can, which takes longer than a single query."""
    absent = [module for module in modules if module not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for module in absent:
            del sys.modules[module]
