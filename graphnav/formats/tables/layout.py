"""From a file or a DataFrame to a Table: split the rows, set comments aside, find the header."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.hints import HINTS
from graphnav.formats.tables.cells import NULL
from graphnav.formats.tables.comments import comment_rows, commented_header, without_mark
from graphnav.formats.tables.headers import (
    first_row,
    is_header,
    labels_matrix,
)
from graphnav.formats.tables.rows import EMPTY, Rows, split_rows
from graphnav.formats.tables.separators import SAMPLE_LINES, choose_separator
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
    chosen = [column for column in wanted if isinstance(column, str) and not column.isdecimal()]
    chosen = [title.strip().casefold() for title in layout.columns or chosen]
    rows = lines[lines.filled > 0]
    if not len(rows):
        raise file.error("there are only empty rows.")
    empty = int(np.count_nonzero(lines.lines < rows.lines[-1])) - len(rows[:-1])
    header_at = commented_header(rows, separator, chosen, layout.header)
    is_comment = comment_rows(file, rows, header_at, layout.comments)
    comments, rows = rows[is_comment], rows[~is_comment]
    if not len(rows):
        raise file.error("there are only comments, and no rows.")

    sample = list(rows[:SAMPLE_LINES])
    if header_at is not None:
        start, has_header = int((~is_comment[:header_at]).sum()), True
    else:
        start = 0 if layout.header is False else first_row(sample, rows.lines[:SAMPLE_LINES].tolist(), chosen)
        has_header = is_header(sample[start:], chosen) if layout.header is None else layout.header
    titles = sample[start] if has_header else None
    body = rows[start + has_header :]
    if titles and header_at is not None:
        titles = without_mark(titles, int(body.widths[0]))
    if titles and labels_matrix([titles, *sample[start + 1 :]]) and body.widths[0] > len(titles):
        titles = ["", *titles]  # R gives the column of names no title.
    cells = body.cells(file, len(titles) if titles else int(body.widths.max()))

    above = tuple(" ".join(row) for row in comments[comments.lines < rows.lines[start]])
    counts = {"comment line": len(comments), "title line": start, "empty line": empty}
    skipped = " and ".join(counted(count, what) for what, count in counts.items() if count)
    notes = (*rows.notes, *([f"Skipped {skipped}."] if skipped else []))
    table = Table(file.name, cells, rows.texts, [], False, separator, above, notes)
    unended = separator and not file.data.endswith((b"\n", b"\r")) and len(rows) > start + 1
    if unended and rows.lines[-1] == file.last_line and rows.widths[-1] < rows.widths[start:-1].min():
        raise table.error("the last row is shorter than the others. Is the file cut off?", -1)
    return _titled(table, titles, layout)


def _titled(table: Table, found: Sequence[str] | None, layout: Layout) -> Table:
    """Give every column a title, and drop those at the end that have neither a title nor a cell."""
    titles, width = list(layout.columns or found or ()), table.cells.shape[1]
    is_text = table.texts is not None
    while is_text and width > 2 and not any(titles[width - 1 :]) and (table.cells[width - 1] == EMPTY).all():
        width -= 1
    if layout.columns and len(titles) != width:
        raise table.error(f"there are {width} columns, but {len(titles)} were named. Name each of them.")
    every = [title or f"column_{at}" for at, title in enumerate([*titles, *[""] * width][:width], 1)]
    return replace(table, cells=table.cells.iloc[:, :width], titles=every, has_titles=bool(titles))
