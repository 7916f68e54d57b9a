"""Rows that would become false edges: a line of counts, split names, a header or a total."""

import re
from itertools import filterfalse

import numpy as np

from graphnav.core.graph import count_degrees
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.cells import NO_VALUE, is_number
from graphnav.formats.tables.ends import OTHER_SHAPES
from graphnav.formats.tables.rows import EMPTY
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.table import Table
from graphnav.formats.tables.titles import named_ends

# From this many rows on, a first line that fits the counts is no coincidence.
LONG_LIST = 20

_COUNT = re.compile("[1-9][0-9]{0,17}")


def without_count_line(table: Table) -> Table:
    """Drop a first line that counts the rows below it and their nodes. Raises InputError if it may be an edge."""
    first = list(filter(None, table.row(0))) if len(table) > 2 and not table.has_titles else []
    if not 0 < len(first) < 4 or len(table.titles) < 2 or not all(map(_COUNT.fullmatch, first)):
        return table
    counts, body = list(map(int, first)), table[1:].trimmed()
    edges, width = body.cells.shape
    miscounts = len(counts) > 1 and edges not in counts
    if miscounts and (max(counts) < edges or width > 2):
        return table
    names = body.names(0, 1)[1]
    nodes = max([len(names), *(int(name) for name in names if name.isdecimal() and len(name) < 19)])
    # A count may include nodes that have no edge.
    agrees = sum(count < nodes for count in counts) <= (edges in counts and edges < nodes)
    no_accident = edges >= LONG_LIST or len(counts) != width
    if not agrees or not (no_accident or counts == [nodes, edges]):
        return table
    if miscounts:
        cause = f"the first line seems to count {max(counts):,} edges, but the file ends after {edges:,}."
        raise body.error(f"{cause} Is it cut off? If that line is an edge, say --no-header.", -1)
    if not no_accident and set(first) <= set(names):
        raise table.error("is this an edge, or a line of counts? Say --no-header or --header.", 0)
    return body.noting(f"Skipped {table.place(0)}, which only counts nodes and edges (--no-header keeps it).")


def require_even_rows(table: Table) -> None:
    """Without a header, rows may differ only in a last cell that is neither a neighbour nor part of a name."""
    width = len(table.titles)
    if table.has_titles or table.texts is None or width < 3:
        return
    short = (table.cells[width - 1] == EMPTY).to_numpy()
    if not short.any():
        return
    last = table.sample(width - 1, len(table))
    split_names = table.separator == SPACES and not all(map(is_number, last))
    neighbours = last <= set(table.names(0, 1)[1]) or (width > 3 and (table.cells[width - 2] == EMPTY).any())
    if split_names or neighbours:
        raise table.error(
            "this row has another number of cells than the first. Put quotes around names that hold spaces, "
            f"or, if last cells are only left out, give titles with --columns. {OTHER_SHAPES}",
            (short != short[0]).argmax(),
        )


def require_no_stray_row(table: Table, ends: tuple[int, int], raw: RawGraph, advice: str) -> None:
    """Refuse the header a second time, a lone row of words among numbers, and a first row that may be a header."""
    titles = [table.titles[at] for at in ends]
    source, target = (raw.names.index(title) if title in raw.names else -1 for title in titles)
    if (again := (raw.sources == source) & (raw.targets == target)).any():
        raise table.error(f"the header stands here again. {advice}", again.argmax())
    words = [name for name in filterfalse(str.isdecimal, raw.names) if not re.match(r"[-+.]?\d", name)]
    if 0 < len(words) < 3 <= len(raw.names) - len(words):
        rows = np.isin([raw.sources, raw.targets], list(map(raw.names.index, words))).any(axis=0)
        if rows.sum() == 1 or NO_VALUE.fullmatch(words[0]):
            cause = (
                f"among numbered nodes, {words[0][:30]!r} looks like units, a total or a --missing marker."
            )
            raise table.error(f"{cause} {advice}", rows.argmax())
    if table.has_titles:
        return
    degrees = count_degrees(len(raw.names), raw.sources, raw.targets)
    lone = (degrees[raw.sources] == 1) & (degrees[raw.targets] == 1)
    # Lists that are separated by spaces rarely have a header, but may have a title above an empty line.
    headed = table.separator != SPACES or (np.diff(table.cells.index[:2]) > 1).any()
    for row in np.flatnonzero(lone[:3]):
        pair = [raw.names[raw.sources[row]], raw.names[raw.targets[row]]]
        wordy = all(re.fullmatch(r"[^\W\d]\D{2,}", name) for name in pair)
        if named_ends(pair) or (row == 0 and wordy and headed and lone.mean() < 0.5):
            choice = "Remove the lines above it, or say" if row else "Say --header or"
            raise table.error(f"is {pair[0]!r}, {pair[1]!r} a header or an edge? {choice} --no-header.", row)
