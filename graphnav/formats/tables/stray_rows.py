"""Rows of an edge list that are not edges: a count line, an unmarked header, units, totals and split names."""

import re
from dataclasses import replace

import numpy as np

from graphnav.core.graph import count_degrees
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.ends import OTHER_SHAPES
from graphnav.formats.tables.headers import is_number, named_ends
from graphnav.formats.tables.rows import EMPTY
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.table import Table

# From this many rows on, a first line that nearly fits the counts is no coincidence.
LONG_LIST = 20

_COUNT = re.compile("0|[1-9][0-9]{0,17}")
_UNIT = re.compile(r"[-–—=]*|\(\D*\)|\[\D*\]")
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum")
_WHOLE_FLOAT = re.compile(r"[0-9]{1,15}(\.0+|(\.[0-9]+)?[eE]\+[01][0-9])")


def without_count_line(table: Table) -> Table:
    """Drop a first line of "nodes edges", "edges nodes nodes", "nodes nodes edges" or one such count."""
    first = list(filter(None, table.row(0))) if len(table) > 1 and len(table.titles) > 1 else []
    if table.has_titles or not 1 <= len(first) <= 3 or not all(map(_COUNT.fullmatch, first)):
        return table
    counts, body = list(map(int, first)), table[1:]
    if len(counts) == 3 and (body.cells[2] == EMPTY).all():
        body = replace(body, cells=body.cells.iloc[:, :2], titles=body.titles[:2])
    if not _are_counts(counts, body):
        return table
    return body.noting(f"Skipped {table.place(0)}, which only counts nodes and edges (--no-header keeps it).")


def without_units(table: Table) -> Table:
    """Drop a row under the header that holds only dashes and words in brackets, if the next does not."""
    if not table.has_titles or len(table) < 2:
        return table
    first, second = (all(map(_UNIT.fullmatch, table.row(row))) for row in (0, 1))
    return (
        table[1:].noting(f"Skipped {table.place(0)}, which holds units.") if first and not second else table
    )


def _are_counts(counts: list[int], body: Table) -> bool:
    edges, long = len(body), len(body) >= LONG_LIST
    if (len(counts) == 2 and max(counts) < edges) or (len(body.titles) > 2 and edges not in counts):
        return False
    names = set(body.names(0, 1)[1])
    numbered = bool(names) and all(name.isdecimal() and len(name) < 19 for name in names)
    highest = max(map(int, names)) if numbered else len(names)
    if len(counts) == 1:
        return counts[0] == edges or counts[0] >= min(highest, len(names))
    if len(counts) == 3:
        if len(body.titles) > 2:
            return long and sorted(counts) == sorted([edges, len(names), len(names)])
        if counts[1] in (counts[0], counts[2]) and counts[1] >= highest:
            body.require_rows(counts[2] if counts[0] == counts[1] else counts[0])
            return True
        return edges in (counts[0], counts[2])
    nodes, declared = counts
    if declared == edges:
        if long:  # A count may include nodes that have no edge.
            return nodes == len(names) or nodes >= highest
        spelled = set(map(str, counts))
        fits = nodes == highest != edges or (
            nodes == len(names) and (nodes >= highest or not spelled & names)
        )
        return fits and spelled != names
    if long and numbered and highest <= nodes < declared - 1 and declared > edges:
        raise body.error(
            f"the first line seems to count {declared:,} edges, but the file ends after {edges:,}. "
            "Is it cut off? If that line is an edge, say --no-header.",
            -1,
        )
    return long and counts == [edges, len(names)]


def require_even_rows(table: Table) -> None:
    """Without a header, uneven rows mean names that hold spaces or lists of neighbours, bar an optional number."""
    width = len(table.titles)
    if table.has_titles or table.texts is None or width < 3:
        return
    short = (table.cells[width - 1] == EMPTY).to_numpy()
    if not short.any() or short.all():
        return
    last = table.sample(width - 1, len(table))
    neighbours = last <= set(table.names(0, 1)[1])
    optional_number = all(map(is_number, last)) and (width == 3 or (table.cells[width - 2] != EMPTY).all())
    if neighbours or (not optional_number and (table.separator == SPACES or all(map(str.isdecimal, last)))):
        raise table.error(
            "this row has another number of cells than the first. Put quotes around names that hold spaces, "
            f"or, if last cells are only left out, give titles with --columns. {OTHER_SHAPES}",
            (short != short[0]).argmax(),
        )


def require_no_units_or_total(table: Table, raw: RawGraph, advice: str) -> None:
    """Refuse a first or last row of words among rows of numbered nodes."""
    for row in (0, len(table) - 1) if len(table) > 2 else ():
        ends = raw.names[raw.sources[row]], raw.names[raw.targets[row]]
        wordy = table.has_titles and not any(map(is_number, ends))
        if wordy or any(_UNIT.fullmatch(end) or _TOTAL.fullmatch(end) for end in ends):
            others = np.delete([raw.sources, raw.targets], row, axis=1).ravel()
            if all(is_number(raw.names[node]) for node in others):
                raise table.error(f"this looks like units or a total among numbered nodes. {advice}", row)


def require_only_edges(table: Table, columns: tuple[int, int], raw: RawGraph) -> None:
    """Refuse what would become false nodes: a header, units, a total, or one number spelled in two ways."""
    source, target = (table.titles[at] for at in columns)
    keep = "say --header" if table.has_titles else "say --no-header"
    if not table.has_titles:
        _require_no_header(table, raw)
    elif source in raw.names and target in raw.names:
        again = (raw.sources == raw.names.index(source)) & (raw.targets == raw.names.index(target))
        if again.any():
            cause = "the header stands here again. Remove it or, if it is an edge, say --header."
            raise table.error(cause, again.argmax())
    require_no_units_or_total(table, raw, f"Remove it or, if it is an edge, {keep}.")
    if re.search("[.+]", "".join(raw.names)) and all(map(is_number, raw.names)):
        known = set(raw.names)
        for node, name in enumerate(raw.names):
            if _WHOLE_FLOAT.fullmatch(name) and (plain := f"{float(name):.15g}") in known and plain != name:
                cause = f"are {name!r} and {plain!r} one node? Spell them alike or, if not, {keep}."
                raise table.error(cause, ((raw.sources == node) | (raw.targets == node)).argmax())


def _require_no_header(table: Table, raw: RawGraph) -> None:
    """A header is a row of two words that occur nowhere else, in a list whose other rows share names."""
    degrees = count_degrees(len(raw.names), raw.sources, raw.targets)
    lone = (degrees[raw.sources] == 1) & (degrees[raw.targets] == 1)
    # Lists that are separated by spaces rarely have a header, but may have a title above an empty line.
    headed = table.separator != SPACES or (np.diff(table.cells.index[:2]) > 1).any()
    for row in np.flatnonzero(lone[:3]):
        pair = [raw.names[raw.sources[row]], raw.names[raw.targets[row]]]
        wordy = all(re.fullmatch(r"[^\W\d]\D{2,}", name) for name in pair)
        if named_ends(pair) or (row == 0 and wordy and headed and lone.mean() < 0.5):
            advice = "Remove the lines above it, or say" if row else "Say --header or"
            raise table.error(f"is {pair[0]!r}, {pair[1]!r} a header or an edge? {advice} --no-header.", row)
