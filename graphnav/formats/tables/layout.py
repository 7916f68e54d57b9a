"""From a file or a DataFrame to a Table: split the rows, set comments aside, find the header."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.hints import HINTS
from graphnav.formats.tables.cells import NULL
from graphnav.formats.tables.comments import comment_rows
from graphnav.formats.tables.headers import find_header
from graphnav.formats.tables.rows import Rows, split_rows
from graphnav.formats.tables.separators import SPACES, choose_separator
from graphnav.formats.tables.table import Column, Table
from graphnav.formats.values import as_name


@dataclass(frozen=True)
class Layout:
    """What the user says about a table. Whatever is None is worked out from the table itself."""

    columns: Sequence[str] | None = None
    missing: str | None = None
    separator: str | None = None
    header: bool | None = None
    comments: bool | None = None
    sheet: str | int | None = None


def read_table(source: File | pd.DataFrame, layout: Layout, wanted: Sequence[Column | None] = ()) -> Table:
    """`wanted` are the columns that the user chose, which help to spot a header."""
    if isinstance(source, pd.DataFrame):
        return _frame_table("The DataFrame", source, layout)
    if source.binary == "excel":
        from graphnav.formats.tables.excel import read_sheet

        return _text_table(source, read_sheet(source, layout.sheet, layout.missing), None, layout, wanted)
    if layout.sheet is not None:
        raise source.error("this is not a workbook. Leave out the sheet.")
    if source.binary == "parquet":
        from graphnav.formats.tables.parquet import read_parquet

        return _frame_table(source.name, read_parquet(source), layout)
    separator = choose_separator(source.data, layout.separator)
    return _text_table(source, split_rows(source, separator, layout.missing), separator, layout, wanted)


def _frame_table(origin: str, frame: pd.DataFrame, layout: Layout) -> Table:
    titles = None if isinstance(frame.columns, pd.RangeIndex) else list(map(str, frame.columns))
    hints = frame.attrs.get(HINTS)
    if titles and len(titles) == len(frame) and set(titles) == set(map(str, frame.index)):  # A matrix.
        frame, titles = frame.reset_index(allow_duplicates=True), ["", *titles]
    cells = frame.set_axis(range(frame.shape[1]), axis="columns").set_axis(range(1, len(frame) + 1))
    if layout.missing:
        cells = cells.astype(object).mask(cells.map(as_name) == layout.missing, NULL)
    return _titled(Table(origin, cells, None, [], hints=hints), titles, layout)


def _text_table(
    file: File, lines: Rows, separator: str | None, layout: Layout, wanted: Sequence[Column | None]
) -> Table:
    given = layout.columns or [title for title in wanted if isinstance(title, str) and not title.isdecimal()]
    chosen, rows = {title.strip().casefold() for title in given}, lines[lines.filled > 0]
    titles, start = find_header(rows, chosen, layout.header, spaced=separator == SPACES)
    is_comment = np.append(rows.marked[:start], comment_rows(file, rows[start:], layout.comments))
    body = rows[start:][~is_comment[start:]]
    if not body and not titles:
        raise file.error("there are only comments and empty rows.")
    if titles and body and body.widths[0] > len(titles) and {*body.texts[body.column(0)]} == {*titles}:
        titles = ["", *titles]  # R gives a matrix's column of names no title.
    cells = body.cells(file, len(titles) if titles else int(body.widths.max()))

    comments = int(is_comment.sum()) - bool(titles and is_comment[start - 1])
    counts = {
        "comment line": comments,
        "title line": len(rows) - len(body) - comments - bool(titles),
        "empty line": int(np.count_nonzero(lines.lines <= rows.lines[-1])) - len(rows),
    }
    skipped = " and ".join(counted(count, what) for what, count in counts.items() if count)
    notes = (*rows.notes, *([f"Skipped {skipped}."] if skipped else []))
    above = tuple(map(" ".join, rows[is_comment & (rows.lines < (body or rows).lines[0])]))
    table = Table(file.name, cells, rows.texts, [], False, separator, above, notes)
    unended = separator and body and body.lines[-1] == lines.lines[-2]  # Splitting adds one line end.
    if unended and body.widths[-1] < (body.widths[:-1].min() if body[1:] else len(titles or ())):
        raise table.error("the last row is shorter than the others. Is the file cut off?", -1)
    return _titled(table, titles, layout)


def _titled(table: Table, found: Sequence[str] | None, layout: Layout) -> Table:
    """Give every column a title."""
    titles = list(layout.columns or found or ())
    table = table.trimmed(keep=max((at for at, title in enumerate(titles, 1) if title), default=0))
    width = table.cells.shape[1]
    if layout.columns and len(titles) != width:
        raise table.error(f"there are {width} columns, but {len(titles)} were named. Name each of them.")
    every = [title or f"column_{at}" for at, title in enumerate([*titles, *[""] * width][:width], 1)]
    return replace(table, titles=every, has_titles=bool(titles))
