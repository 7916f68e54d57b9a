"""Rows of an edge list that are not edges: a count line, an unmarked header, units, totals and split names."""

import re
from dataclasses import replace

import numpy as np

from graphnav.core.graph import count_degrees
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.delimited import SPACES
from graphnav.formats.tables.headers import is_number, named_ends
from graphnav.formats.tables.table import Table

# From this many rows on, a first line that nearly fits the counts is no coincidence.
LONG_LIST = 20

_COUNT = re.compile("0|[1-9][0-9]{0,17}")
_UNITS_OR_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum|-+|\(.*\)|\[.*\]")
_WHOLE_FLOAT = re.compile(r"[0-9]{1,15}(\.0+|(\.[0-9]+)?[eE]\+[01][0-9])")


def without_count_line(table: Table) -> Table:
    """Drop a first line of "nodes edges", "edges nodes nodes", "nodes nodes edges" or one such count."""
    first = [str(cell) for cell in table.cells.iloc[:1].to_numpy().ravel() if cell != ""]
    if len(table.cells) < 2 or not 1 <= len(first) <= 3 or not all(map(_COUNT.fullmatch, first)):
        return table
    counts, body = list(map(int, first)), replace(table, cells=table.cells.iloc[1:])
    if len(counts) == 3 and (body.cells[2] == "").all():
        body = replace(body, cells=body.cells.iloc[:, :2], titles=body.titles[:2])
    if not _are_counts(counts, body):
        return table
    line = table.cells.index[0]
    return body.noting(f"Skipped line {line}, which only counts nodes and edges (--no-header keeps it).")


def _are_counts(counts: list[int], body: Table) -> bool:
    edges, long = len(body.cells), len(body.cells) >= LONG_LIST
    if (len(counts) == 2 and max(counts) < edges) or (len(body.titles) > 2 and edges not in counts):
        return False
    names = {*body.names(0)[1], *body.names(1)[1]}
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
    """Without a header, uneven rows mean names that hold spaces, or lists of neighbours."""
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


def require_only_edges(table: Table, columns: tuple[int, int], raw: RawGraph) -> None:
    """Refuse what would become false nodes: a header, units, a total, or one number spelled in two ways."""
    source, target = (table.titles[at] for at in columns)
    if not table.has_titles:
        _require_no_header(table, raw)
    elif source in raw.names and target in raw.names:
        again = (raw.sources == raw.names.index(source)) & (raw.targets == raw.names.index(target))
        if again.any():
            cause = "the header stands here again. Remove it or, if it is an edge, say --header."
            raise table.error(cause, again.argmax())
    for row in (0, len(raw.sources) - 1):
        ends = {raw.names[raw.sources[row]], raw.names[raw.targets[row]]}
        if any(map(_UNITS_OR_TOTAL.fullmatch, ends)) and len(raw.sources) > 1:
            others = np.delete([raw.sources, raw.targets], row, axis=1)
            if all(is_number(raw.names[node]) for node in np.unique(others)):
                cause = "this looks like units or a total among numbered nodes."
                raise table.error(f"{cause} Remove it or, if it is an edge, {_keep(table)}.", row)
    if re.search("[.+]", "".join(raw.names)) and all(map(is_number, raw.names)):
        known = set(raw.names)
        for node, name in enumerate(raw.names):
            if _WHOLE_FLOAT.fullmatch(name) and (plain := f"{float(name):.15g}") in known and plain != name:
                cause = f"are {name!r} and {plain!r} one node? Spell them alike or, if not, {_keep(table)}."
                raise table.error(cause, ((raw.sources == node) | (raw.targets == node)).argmax())


def _keep(table: Table) -> str:
    return "say --header" if table.has_titles else "say --no-header"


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
