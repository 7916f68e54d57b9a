"""A table as a network: edge lists, with the headers that SNAP, KONECT, Gephi and Neo4j give them."""

import re
from dataclasses import replace
from typing import Any

import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.hints import HINTS
from graphnav.formats.raw_graph import RawGraph, directions
from graphnav.formats.tables.ends import choose_ends, gaps
from graphnav.formats.tables.layout import Layout
from graphnav.formats.tables.names import notes_on_names
from graphnav.formats.tables.neo4j_csv import declared_attributes, id_column
from graphnav.formats.tables.stray_rows import (
    require_even_rows,
    require_only_edges,
    without_count_line,
    without_units,
)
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
    if check_rows:
        table = without_units(without_count_line(table))
    table = _as_declared(table, konect=konect is not None)
    require_even_rows(table)
    start, end = id_column(table, "start_id"), id_column(table, "end_id")
    if id_column(table, "id") and not start and source is None:
        raise table.error("this is a file of nodes. Load the relationships, and give this one with --nodes.")
    if start and end and source is None and target is None:
        source, target = start[0] + 1, end[0] + 1
    ends = choose_ends(table, source, target, two_mode=bool(two_mode or konect))
    table = table.noting(f"Edges run from column {table.label(ends[0])} to column {table.label(ends[1])}.")
    table = _without_gaps(table, ends, skip_empty=layout.missing == "")
    (sources, targets), names = table.names(*ends)
    direction_column, said = _direction(table, ends, konect)
    used = [*ends, *direction_column]
    attributes = declared_attributes(table, used) if start and end else table.attributes(used)
    notes = (*table.notes, *notes_on(attributes), *notes_on_names(names))
    metadata = {HINTS: table.hints} if table.hints else {}
    raw = RawGraph(
        names, sources, targets, pd.DataFrame(), attributes, notes=notes, metadata=metadata, **said
    )
    # A table with a column for direction was written by a program, so it has no stray rows.
    if check_rows and not direction_column:
        require_only_edges(table, ends, raw)

    if start and end and start[1] != end[1] and two_mode is not False:
        return as_two_mode(raw, (start[1] or "left", end[1] or "right"))
    if two_mode or (two_mode is None and konect == "bip"):
        return as_two_mode(raw, modes_of(table, ends))
    if two_mode is None and table.has_titles and not start:
        require_one_mode(table, ends, raw)
    return raw


def _as_declared(table: Table, *, konect: bool) -> Table:
    """Check the number of edges that a comment declares, and give KONECT's columns their titles."""
    for comment in table.comments:
        if found := (_KONECT_COUNT if konect else _EDGE_COUNT).match(comment):
            table.require_rows(int(found[1]))
    titles = [*table.titles[:2], "weight", "timestamp", *table.titles[4:]]
    return replace(table, titles=titles[: len(table.titles)]) if konect and not table.has_titles else table


def _without_gaps(table: Table, ends: tuple[int, int], *, skip_empty: bool) -> Table:
    empty, marked = gaps(table, ends)
    skipped = empty | marked
    if not skipped.any():
        return table
    if skipped.all():
        raise table.error(
            f"every row lacks a name in column {table.label(ends[0])} or {table.label(ends[1])}."
        )
    if empty.any() and not skip_empty:
        cause = (
            "an edge needs two names, and one is missing. Mend the row, or skip such rows with --missing ''."
        )
        raise table.error(cause, empty.argmax())
    return table[~skipped].noting(f"Skipped {counted(skipped.sum(), 'row')} in which a name is missing.")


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
