"""Edge lists in any delimited text or DataFrame, with the headers that SNAP and KONECT put above them."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from graphnav.formats.delimited import SPACES, keep_rows
from graphnav.formats.ends import choose_ends, gaps, number_ends
from graphnav.formats.headers import is_number, named_ends
from graphnav.formats.simplifying import Mask, Rows, counted
from graphnav.formats.tables import Column, Layout, Table

_KONECT_KIND = re.compile(r"%\s*(sym|asym|bip)\b")
_EDGE_COUNT = re.compile(r"(?i)#\s*Nodes:\s*\d+,?\s+Edges:\s*(\d{1,18})\b")
_KONECT_COUNT = re.compile(r"%\s*(\d{1,18})\s+\d+\s+\d+\s*$")


def read_edge_list(table: Table, layout: Layout, source: Column | None, target: Column | None) -> Rows:
    """Read a table with one edge to a row."""
    kind = next((found[1] for found in map(_KONECT_KIND.match, table.comments) if found), None)
    if layout.header is None and table.file and not table.has_titles and table.cells.shape[1] > 1:
        table = _without_count_line(table)
    _require_declared_edges(table, konect=kind is not None)
    if kind and not table.has_titles:
        table = replace(table, titles=[*table.titles[:2], *["weight", "timestamp"], *table.titles[4:]])
        table = replace(table, titles=table.titles[: table.cells.shape[1]])
    ends = choose_ends(table, source, target)
    if table.cells.empty:
        raise table.error("there are no rows below the header, and so no edges.")
    table = table.noting(f"Edges run from column {table.label(ends[0])} to column {table.label(ends[1])}.")
    table = _without_gaps(table, ends, skip_empty=layout.missing == "")
    _require_even_rows(table)
    names, sources, targets = number_ends(table, ends)
    if layout.header is None and table.file:
        _require_clear_header(table, Rows(names, sources, targets))

    direction, two_way = _direction_column(table, ends)
    directed = _declared_direction(table, kind) if two_way is None else not two_way.all()
    attributes = table.attributes(leave_out=[*ends, *direction])
    rows = Rows(names, sources, targets, pd.DataFrame(), attributes, directed, two_way, table.notes)
    rows = replace(rows, notes=(*rows.notes, *table.notes_on(attributes)))
    return _two_mode(rows) if kind == "bip" else rows


def require_edge_count(table: Table, declared: int, *, exactly: bool = False) -> None:
    """Refuse a table that has fewer rows than its header declares or, if `exactly`, more."""
    if exactly and len(table.cells) > declared:
        raise table.error(f"the header declares only {counted(declared, 'edge')}. Correct it.", declared)
    if len(table.cells) < declared:
        raise table.error(
            f"the file ends after {len(table.cells):,} of the {declared:,} edges that its header declares. "
            "Fetch it again, or correct the header.",
            None if table.cells.empty else -1,
        )


def _require_declared_edges(table: Table, *, konect: bool) -> None:
    for comment in table.comments:
        if found := (_KONECT_COUNT if konect else _EDGE_COUNT).match(comment):
            require_edge_count(table, int(found[1]))


def _without_count_line(table: Table) -> Table:
    """Drop a first line of "nodes edges", "edges nodes nodes" or "nodes nodes edges"."""
    first = [str(cell) for cell in table.cells.iloc[:1].to_numpy().ravel() if cell != ""]
    if (
        len(table.cells) < 2
        or not 1 <= len(first) <= 3
        or not all(re.fullmatch("0|[1-9][0-9]{0,17}", cell) for cell in first)
    ):
        return table
    counts, edges = list(map(int, first)), len(table.cells) - 1
    body = replace(table, cells=table.cells.iloc[1:])
    alone = len(counts) == 3 and (body.cells[2] == "").all()
    if edges not in counts and not alone and len(counts) > 1 and counts[1] < edges:
        return table
    names = {*body.names(0)[1], *body.names(1)[1]}
    numbered = all(name.isdecimal() and len(name) < 19 for name in names)
    highest = max(map(int, names)) if numbered and names else len(names)

    def counts_nodes(count: int) -> bool:
        # In a long list, a count may include nodes that have no edge.
        return count == len(names) or (edges >= 20 and count >= highest) or (count == highest != edges)

    if len(counts) == 1:
        fits = counts[0] == edges or counts[0] >= min(highest, len(names))
    elif alone and (counts[0] == counts[1] or counts[1] == counts[2]) and counts[1] >= highest:
        require_edge_count(body, counts[2] if counts[0] == counts[1] else counts[0])
        fits = True
    elif len(counts) == 3:
        fits = alone and edges in (counts[0], counts[2])
        fits |= edges >= 20 and sorted(counts) == sorted([edges, len(names), len(names)])
    else:
        fits = (counts[1] == edges and counts_nodes(counts[0])) or (
            edges >= 20 and counts == [edges, len(names)]
        )
        if not fits and edges >= 20 and numbered and highest <= counts[0] < counts[1] > edges:
            raise table.error(
                f"this seems to count {counts[1]:,} edges, but only {edges:,} follow. "
                "Is the file cut off? If the line is an edge, say --no-header.",
                0,
            )
    if not fits:
        return table
    if alone:
        body = replace(body, cells=body.cells.iloc[:, :2], titles=body.titles[:2])
    line = table.cells.index[0]
    return body.noting(f"Skipped line {line}, which only counts nodes and edges (--no-header keeps it).")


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
    if skipped.any():
        table = table.noting(f"Skipped {counted(skipped.sum(), 'row')} in which a name is missing.")
    return replace(table, cells=keep_rows(table.cells, ~skipped))


def _require_even_rows(table: Table) -> None:
    """Without a header, uneven rows mean names that hold the separator, or lists of neighbours."""
    width = len(table.titles)
    if table.has_titles or table.separator != SPACES or width == 2:
        return
    short = (table.cells[width - 1] == "").to_numpy()
    if not short.any() or short.all():
        return
    optional_number = all(is_number(cell) for cell in table.names(width - 1)[1] if cell)
    if not optional_number or (width > 3 and (table.cells[width - 2] == "").any()):
        raise table.error(
            "this row has another number of cells than the first. "
            "Give one edge a row, with quotes around names that hold spaces.",
            (short != short[0]).argmax(),
        )


def _require_clear_header(table: Table, rows: Rows) -> None:
    """Refuse a header that would otherwise become an edge between two nodes of its own."""
    degrees = np.bincount(np.concatenate([rows.sources, rows.targets]))
    if table.has_titles:
        return
    lone = (degrees[rows.sources] == 1) & (degrees[rows.targets] == 1)
    for row in np.flatnonzero(lone[:3]):
        pair = [rows.names[rows.sources[row]], rows.names[rows.targets[row]]]
        wordy = all(re.fullmatch(r"[^\W\d]\D{2,}", name) for name in pair)
        if named_ends(pair) or (row == 0 and wordy and table.separator != SPACES and lone.mean() < 0.5):
            advice = "Remove the lines above it" if row else "Say --header"
            cause = f"is {pair[0]!r}, {pair[1]!r} a header or an edge? {advice}, or say --no-header."
            raise table.error(cause, row)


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


def _two_mode(rows: Rows) -> Rows:
    """Keep apart the two columns of a KONECT two-mode file, which are numbered separately."""
    positions, keys = pd.factorize(np.column_stack([2 * rows.sources, 2 * rows.targets + 1]).ravel())
    modes = np.array(["left", "right"])[keys % 2].tolist()
    return replace(
        rows,
        names=[f"{mode}:{rows.names[key // 2]}" for mode, key in zip(modes, keys.tolist(), strict=True)],
        sources=positions[::2],
        targets=positions[1::2],
        node_attributes=pd.DataFrame({"mode": modes}),
        notes=(*rows.notes, "The network is two-mode: its nodes are called left:1, right:1 and so on."),
    )
