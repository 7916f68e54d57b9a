"""Edge lists in any delimited text or DataFrame, with the headers that SNAP and KONECT put above them."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.raw_graph import Mask, RawGraph, directions
from graphnav.formats.tables.ends import choose_ends, gaps, number_ends
from graphnav.formats.tables.stray_rows import require_even_rows, require_only_edges, without_count_line
from graphnav.formats.tables.table import Column, Layout, Table

_KONECT_KIND = re.compile(r"%\s*(sym|asym|bip)\b")
_EDGE_COUNT = re.compile(r"(?i)#\s*Nodes:\s*\d+,?\s+Edges:\s*(\d{1,18})\b")
_KONECT_COUNT = re.compile(r"%\s*(\d{1,18})\s+\d+\s+\d+\s*$")


def read_edge_list(table: Table, layout: Layout, source: Column | None, target: Column | None) -> RawGraph:
    """Read a table with one edge to a row."""
    kind = next((found[1] for found in map(_KONECT_KIND.match, table.comments) if found), None)
    if layout.header is None and table.file and not table.has_titles and table.cells.shape[1] > 1:
        table = without_count_line(table)
    _require_declared_edges(table, konect=kind is not None)
    if kind and not table.has_titles:
        titles = [*table.titles[:2], "weight", "timestamp", *table.titles[4:]]
        table = replace(table, titles=titles[: len(table.titles)])
    require_even_rows(table)
    ends = choose_ends(table, source, target)
    if table.cells.empty:
        raise table.error("there are no rows below the header, and so no edges.")
    table = table.noting(f"Edges run from column {table.label(ends[0])} to column {table.label(ends[1])}.")
    table = _without_gaps(table, ends, skip_empty=layout.missing == "")
    names, sources, targets = number_ends(table, ends)
    direction, two_way = _direction_column(table, ends)
    # A table with a column for direction was written by a program, so it has no stray rows.
    if layout.header is None and table.file and not direction:
        require_only_edges(table, ends, RawGraph(names, sources, targets))

    said = {"directed": _declared_direction(table, kind)} if two_way is None else directions(two_way)
    attributes = table.attributes(leave_out=[*ends, *direction])
    notes = (*table.notes, *table.notes_on(attributes), *_similar_names(names))
    raw = RawGraph(names, sources, targets, pd.DataFrame(), attributes, notes=notes, **said)
    return _two_mode(raw) if kind == "bip" else raw


def _similar_names(names: list[str]) -> list[str]:
    """A note on names that differ only in case, width or a full stop. They are never merged."""
    spellings: dict[str, str] = {}
    alike = [
        (first, name)
        for name in names
        if (first := spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name))
        != name
    ]
    if not alike:
        return []
    return [
        f"{alike[0][0]!r} and {alike[0][1]!r} differ only in letter case, width or a full stop, and are kept as two "
        f"nodes ({counted(len(alike), 'such pair')}). If they are one, spell them alike and load again."
    ]


def _require_declared_edges(table: Table, *, konect: bool) -> None:
    for comment in table.comments:
        if found := (_KONECT_COUNT if konect else _EDGE_COUNT).match(comment):
            table.require_rows(int(found[1]))


def _without_gaps(table: Table, ends: tuple[int, int], *, skip_empty: bool) -> Table:
    empty, marked = gaps(table, ends)
    if empty.any() and not skip_empty:
        cause = (
            "an edge needs two names, and one is missing. Mend the row, or skip such rows with --missing ''."
        )
        raise table.error(cause, empty.argmax())
    skipped = empty | marked
    if skipped.all():
        raise table.error("every row lacks a name. Check --source, --target and --missing.")
    if not skipped.any():
        return table
    table = table.noting(f"Skipped {counted(skipped.sum(), 'row')} in which a name is missing.")
    return replace(table, cells=table.cells[~skipped])


def _direction_column(table: Table, ends: tuple[int, int]) -> tuple[list[int], Mask | None]:
    """Gephi's column that says Directed or Undirected, if there is one, and the rows that run both ways."""
    for at, title in enumerate(table.titles):
        if at not in ends and title.casefold() in ("type", "direction"):
            kinds = table.cells[at].map(lambda cell: str(cell).casefold())
            if kinds.isin(["directed", "undirected", "mutual"]).all():
                return [at], (kinds != "directed").to_numpy(dtype=bool)
    return [], None


def _declared_direction(table: Table, konect_kind: str | None) -> bool | None:
    if konect_kind:
        return konect_kind == "asym"
    for comment in table.comments:
        if found := re.match(r"(?i)[#%]\s*(un)?directed\b", comment):
            return not found[1]
    return None


def _two_mode(raw: RawGraph) -> RawGraph:
    """Keep apart the two columns of a KONECT two-mode file, which are numbered separately."""
    positions, keys = pd.factorize(np.column_stack([2 * raw.sources, 2 * raw.targets + 1]).ravel())
    modes = np.array(["left", "right"])[keys % 2].tolist()
    return replace(
        raw,
        names=[f"{mode}:{raw.names[key // 2]}" for mode, key in zip(modes, keys.tolist(), strict=True)],
        sources=positions[::2],
        targets=positions[1::2],
        node_attributes=pd.DataFrame({"mode": modes}),
        notes=(*raw.notes, "The network is two-mode: its nodes are called left:1, right:1 and so on."),
    )
