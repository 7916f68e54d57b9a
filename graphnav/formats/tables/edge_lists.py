"""A table as a network: edge lists, with the headers that SNAP, KONECT and Gephi give them."""

import re
from dataclasses import replace
from typing import Any

from graphnav.formats.hints import COST_COLUMN, HINTS
from graphnav.formats.raw_graph import RawGraph, directions
from graphnav.formats.tables.ends import choose_ends, read_ends
from graphnav.formats.tables.layout import Layout
from graphnav.formats.tables.names import notes_on_names, require_one_spelling
from graphnav.formats.tables.stray_rows import require_even_rows, require_no_stray_row, without_count_line
from graphnav.formats.tables.table import Column, Table, notes_on
from graphnav.formats.tables.two_mode import as_two_mode, modes_of, require_one_mode

_KONECT_KIND = re.compile(r"%\s*(sym|asym|bip)\b")
_EDGE_COUNT = re.compile(r"(?i)#\s*Nodes:\s*\d+,?\s+Edges:\s*(\d{1,18})\b")
_KONECT_COUNT = re.compile(r"%\s*(\d{1,18})\s+\d+\s+\d+\s*$")


def read_edge_list(
    table: Table, layout: Layout, source: Column | None, target: Column | None, two_mode: bool | None
) -> RawGraph:
    """Read a table with one edge to a row."""
    konect = next((found[1] for found in map(_KONECT_KIND.match, table.comments) if found), None)
    # The user's word on the header also vouches for every row.
    check_rows = layout.header is None and table.texts is not None
    table = _as_declared(without_count_line(table) if check_rows else table, konect=konect is not None)
    require_even_rows(table)
    ends = choose_ends(table, source, target, two_mode=bool(two_mode or konect))
    table, raw = read_ends(table, ends, skip_empty=layout.missing == "")
    direction_column, said = _direction(table, ends, konect)
    # A table with a column for direction was written by a program, so it has no stray rows.
    if check_rows and not direction_column:
        keep = "say --header" if table.has_titles else "say --no-header"
        require_no_stray_row(table, ends, raw, f"Remove it or, if it is an edge, {keep}.")
        require_one_spelling(table, raw, f"Spell them alike or, if not, {keep}.")
    cost_column, weight = _default_cost(table)
    attributes = table.attributes([*ends, *direction_column, *cost_column])
    metadata = {HINTS: table.hints} if table.hints else {}
    raw = replace(raw, edge_attributes=attributes, metadata=metadata, weight=weight, **said)
    raw = raw.noting(*notes_on(attributes), *notes_on_names(raw.names))
    if two_mode or (two_mode is None and konect == "bip"):
        return as_two_mode(raw, modes_of(table, ends))
    if two_mode is None and table.has_titles:
        require_one_mode(table, ends, raw)
    return raw


def _as_declared(table: Table, *, konect: bool) -> Table:
    """Check the number of edges that a comment declares, and give KONECT's columns their titles."""
    for comment in table.comments:
        if found := (_KONECT_COUNT if konect else _EDGE_COUNT).match(comment):
            table.require_rows(int(found[1]))
    titles = [*table.titles[:2], "weight", "timestamp", *table.titles[4:]]
    return replace(table, titles=titles[: len(table.titles)]) if konect and not table.has_titles else table


def _direction(table: Table, ends: tuple[int, int], konect: str | None) -> tuple[list[int], dict[str, Any]]:
    """Gephi's column that says Directed or Undirected, if there is one, and what it or a comment says."""
    for at, title in enumerate(table.titles):
        if not table.hints and at not in ends and title.casefold() in ("type", "direction"):
            kinds = table.values(at).astype(str).str.casefold()
            if kinds.isin(["directed", "undirected", "mutual"]).all():
                return [at], directions((kinds != "directed").to_numpy(dtype=bool))
    for comment in table.comments:
        if found := re.match(r"(?i)[#%]\s*(un)?directed\b", comment):
            return [], {"directed": not found[1]}
    return [], {"directed": konect == "asym"} if konect else {}


def _default_cost(table: Table) -> tuple[list[int], str | None]:
    """The column in which an export names its default cost, if its rows agree, and that cost."""
    folded = [title.casefold() for title in table.titles]
    if table.hints or COST_COLUMN not in folded:
        return [], None
    at = folded.index(COST_COLUMN)
    named = table.values(at).dropna().astype(str).unique()
    if len(named) != 1:
        return [], None
    recased = (title for title in table.titles if title.casefold() == named[0].casefold())
    return [at], named[0] if named[0] in table.titles else next(recased, named[0])
