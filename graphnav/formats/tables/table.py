"""A table with titled columns, from delimited text or a DataFrame."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.files import File
from graphnav.formats.literals import NUMBER
from graphnav.formats.raw_graph import Positions
from graphnav.formats.tables.cells import NULL, parse_column, with_decimal_points
from graphnav.formats.tables.delimited import (
    SPACES,
    choose_separator,
    sample_lines,
    split_first_row,
    split_line,
    without_comments,
)
from graphnav.formats.tables.headers import first_row, is_header, named_ends
from graphnav.formats.tables.parsing import distinct, read_cells
from graphnav.formats.values import as_name, frame_of, require_unicode

Column = str | int


@dataclass(frozen=True)
class Layout:
    """What the user says about a table. Whatever is None is worked out from the table itself."""

    columns: Sequence[str] | None = None
    missing: str | None = None
    separator: str | None = None
    header: bool | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """Columns numbered from 0. The index holds each row's line in the file, or its number in a DataFrame."""

    cells: pd.DataFrame
    titles: list[str]
    has_titles: bool
    file: File | None = None
    separator: str | None = None
    comments: tuple[str, ...] = ()
    """The comment lines above the table."""
    notes: tuple[str, ...] = ()

    def error(self, cause: str, row: int | np.intp | None = None) -> InputError:
        line = None if row is None else int(self.cells.index[int(row)])
        if self.file:
            return self.file.error(cause, line)
        return InputError(f"The DataFrame{f', row {line}' if line else ''}: {cause}")

    def require_rows(self, declared: int, *, exactly: bool = False) -> None:
        """Refuse fewer rows than the file's header declares or, if `exactly`, more."""
        if exactly and len(self.cells) > declared:
            raise self.error(f"the header declares only {counted(declared, 'edge')}. Correct it.", declared)
        if len(self.cells) < declared:
            raise self.error(
                f"the file is cut off after {len(self.cells):,} of the {declared:,} edges that it declares. "
                "Fetch it again, or correct its header.",
                None if self.cells.empty else -1,
            )

    def find(self, column: Column) -> int:
        """The position of a column, given its title in any letter case or its number from 1."""
        if isinstance(column, str):
            for spell in (str, lambda title: title.strip().casefold()):
                if spell(column) in (titles := list(map(spell, self.titles))):
                    return titles.index(spell(column))
        if str(column).isdecimal() and 1 <= int(column) <= len(self.titles):
            return int(column) - 1
        raise self.error(f"there is no column {column!r}. The columns are {self.describe()}.")

    def describe(self) -> str:
        """The columns by number, each with its title or first cell."""
        shown = self.titles if self.has_titles or self.cells.empty else self.cells.iloc[0].tolist()
        listed = ", ".join(f"{at} {str(text)[:30]!r}" for at, text in enumerate(shown[:20], 1))
        return listed + (", …" if len(shown) > 20 else "")

    def label(self, at: int) -> str:
        return repr(self.titles[at]) if self.has_titles else str(at + 1)

    def names(self, at: int) -> tuple[Positions, list[str]]:
        """A column as node names: codes, -1 where marked missing, and the names that they stand for."""
        if self.file:
            return distinct(self.cells[at])
        if self.cells[at].dtype.kind == "O" and "\0" in "".join(map(str, self.cells[at].tolist())):
            raise self.error(f"a name in column {self.label(at)} holds a NUL character. Remove it.")
        try:
            codes, values = pd.factorize(self.cells[at])
        except TypeError:
            raise self.error(
                f"column {self.label(at)} holds lists or maps, which cannot name nodes."
            ) from None
        texts = [*map(as_name, values.tolist()), ""]
        require_unicode(texts)
        recoded, names = pd.factorize(np.array(texts, dtype=object))
        return np.where(names[recoded] == NULL, -1, recoded)[codes], names.tolist()

    def values(self, at: int) -> pd.Series:
        """A column as attribute values."""
        if not self.file:
            return self.cells[at].mask(
                self.cells[at].map(lambda cell: type(cell) is str and cell == NULL).astype(bool)
            )
        codes, texts = distinct(self.cells[at].mask(self.cells[at].isin([""])))
        if self.separator == ";":
            texts = with_decimal_points(texts)
        return parse_column(texts).reindex(codes).reset_index(drop=True)

    def attributes(self, leave_out: Collection[int]) -> pd.DataFrame:
        kept = [at for at in range(len(self.titles)) if at not in leave_out]
        return frame_of(((self.titles[at], self.values(at)) for at in kept), len(self.cells))

    @staticmethod
    def notes_on(attributes: pd.DataFrame) -> list[str]:
        """Say which columns are kept, and why one that is mostly numbers is text."""
        notes = []
        for title, column in attributes.items():
            if isinstance(column.dtype, pd.StringDtype):
                texts = column.dropna().unique()[:1000].tolist()
                odd = [text for text in texts if not NUMBER.fullmatch(text)]
                numeric = sum(bool(re.fullmatch(r"[-+]?\d[\d.,\s]*", text)) for text in texts)
                if odd and 2 * numeric >= len(texts):
                    notes.append(
                        f"Column {title!r} is kept as text, as {odd[0][:30]!r} is not a plain number."
                    )
        kept = [repr(title) for title, column in attributes.items() if column.notna().any()]
        return (
            [f"Kept as properties: {', '.join(kept[:20])}{', …' * (len(kept) > 20)}.", *notes] if kept else []
        )

    def noting(self, note: str) -> "Table":
        return replace(self, notes=(*self.notes, note))


def frame_table(frame: pd.DataFrame, layout: Layout) -> Table:
    """Take a DataFrame as a table."""
    cells = frame.set_axis(range(frame.shape[1]), axis="columns").set_axis(range(1, len(frame) + 1))
    if layout.missing:
        cells = cells.astype(object).mask(cells.map(as_name) == layout.missing, NULL)
    titles = None if isinstance(frame.columns, pd.RangeIndex) else [str(title) for title in frame.columns]
    return _titled(Table(cells, [], False), layout.columns or titles, layout)


def read_table(file: File, layout: Layout, wanted: Sequence[Column | None] = ()) -> Table:
    """Read delimited text. `wanted` are the columns that the user chose, which help to spot a header."""
    file.text()
    data, comments = without_comments(file)
    sample = sample_lines(data)
    if not sample:
        raise file.error("there are only comments, and no rows.")
    separator = choose_separator([text for _, _, text in sample], layout.separator)
    sample = [line for line in sample if any(split_line(line[2], separator))] or sample
    rows = [split_line(text, separator) for _, _, text in sample]
    chosen = [column for column in wanted if isinstance(column, str) and not column.isdecimal()]
    chosen = [title.strip().casefold() for title in layout.columns or chosen]
    start = 0 if layout.header is False else first_row(rows, [line for line, _, _ in sample], chosen)
    line, offset, _ = sample[start]
    header = is_header(rows[start:], chosen) if layout.header is None else layout.header
    head, body = split_first_row(data[offset:]) if header else (b"", data[offset:])
    titles = split_line(head.decode(), separator) if header else None
    width = len(titles) if titles else max(map(len, rows[start:]))
    line += len(head.splitlines())
    cells = read_cells(file, body, line, separator, width, layout.missing)
    above = tuple(text for at, text in comments if at < offset)
    table = Table(cells, [], False, file, separator, above)

    if start:
        table = table.noting(f"Skipped {counted(start, 'line')} of text above the table.")
    if among := len(comments) - len(above):
        table = table.noting(f"Skipped {counted(among, 'comment line')} among the rows.")
    _require_whole_last_row(table, data, min(map(len, rows[start:-1]), default=0))
    if not header and above and len(commented := re.split(r"[\s,;]+", above[-1].strip("#% \t"))) == width:
        titles = commented if named_ends(commented) == (0, 1) else None
    return _titled(table, layout.columns or titles, layout)


def _titled(table: Table, titles: Sequence[str] | None, layout: Layout) -> Table:
    """Give every column a title, and drop those at the end that have neither a title nor a cell."""
    given, width = list(titles or ()), table.cells.shape[1]
    while width > 2 and not any(given[width - 1 :]) and table.cells[width - 1].isin([""]).all():
        width -= 1
    table = replace(table, cells=table.cells.iloc[:, :width])
    if layout.columns and len(given) != width:
        raise table.error(f"there are {width} columns, but {len(given)} were named. Name each of them.")
    given += [""] * width
    return replace(
        table, titles=[given[at] or f"column_{at + 1}" for at in range(width)], has_titles=bool(titles)
    )


def _require_whole_last_row(table: Table, data: bytes, narrowest: int) -> None:
    if data.endswith((b"\n", b"\r")) or table.cells.empty:
        return
    last = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :].decode()
    if last.strip() and '"' not in last and len(split_line(last, table.separator or SPACES)) < narrowest:
        raise table.error("the last row is shorter than the others. Is the file cut off?", -1)
