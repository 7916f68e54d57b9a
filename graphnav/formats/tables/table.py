"""A table with titled columns, of text or of a DataFrame's typed values."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_hashable

from graphnav.core.reserved import CLASH_PREFIX
from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.formats.files import File
from graphnav.formats.literals import NUMBER
from graphnav.formats.raw_graph import Mask, Positions
from graphnav.formats.tables.cells import NULL, parse_column, parse_decimal_commas
from graphnav.formats.tables.rows import EMPTY, MISSING, Rows
from graphnav.formats.values import as_name, frame_of, require_unicode, with_gaps

Column = str | int

_FIGURES = re.compile(r"[-+]?\d[-\d.,/:\s]*|\d\d? \w{3,9} \d{4}")


@dataclass(frozen=True, eq=False)
class Table:
    """Columns numbered from 0. The index holds each row's line or number in the input."""

    origin: str
    cells: pd.DataFrame
    texts: NDArray[np.object_] | None
    """What the cells stand for if they are the codes of `Rows`. None if they are values."""
    titles: list[str]
    has_titles: bool = False
    separator: str | None = None
    comments: tuple[str, ...] = ()
    """The comment lines above the table."""
    notes: tuple[str, ...] = ()
    hints: str | None = None
    """What an export recorded in a DataFrame or a Parquet file."""

    @classmethod
    def of(cls, file: File, rows: Rows, titles: Sequence[str]) -> "Table":
        """The rows that are not blank, for a format that fixes the columns."""
        return cls(file.name, rows[rows.filled > 0].cells(file, len(titles)), rows.texts, list(titles))

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Mask | slice) -> "Table":
        return replace(self, cells=self.cells.iloc[rows])

    def trimmed(self, keep: int = 0) -> "Table":
        """Without the empty columns of text at the end, but for the first `keep` and the two ends."""
        width = self.cells.shape[1]
        while self.texts is not None and width > max(keep, 2) and (self.cells[width - 1] == EMPTY).all():
            width -= 1
        return replace(self, cells=self.cells.iloc[:, :width], titles=self.titles[:width])

    def noting(self, note: str) -> "Table":
        return replace(self, notes=(*self.notes, note))

    def place(self, row: int | np.intp) -> str:
        return f"{'row' if self.texts is None else 'line'} {self.cells.index[int(row)]}"

    def error(self, cause: str, row: int | np.intp | None = None) -> InputError:
        place = "" if row is None or not len(self) else f", {self.place(row)}"
        return InputError(f"{self.origin}{place}: {cause}")

    def require_rows(self, declared: int, *, exactly: bool = False) -> None:
        """Refuse fewer rows than the file's header declares or, if `exactly`, more."""
        if exactly and len(self) > declared:
            raise self.error(f"the header declares only {counted(declared, 'edge')}. Correct it.", declared)
        if len(self) < declared:
            cause = f"the file is cut off after {len(self):,} of the {declared:,} edges that it declares."
            raise self.error(f"{cause} Fetch it again, or correct its header.", -1)

    def find(self, column: Column) -> int:
        """The position of a column, given its title in any letter case or its number from 1."""
        if isinstance(column, str):
            for spell in (str, lambda title: title.lstrip("#").strip().casefold()):
                if spell(column) in (titles := list(map(spell, self.titles))):
                    return titles.index(spell(column))
        if str(column).isdecimal() and 1 <= int(column) <= len(self.titles):
            return int(column) - 1
        raise self.error(f"there is no column {column!r}. The columns are {self.describe()}.")

    def describe(self) -> str:
        """The columns by number, each with its title or first cell."""
        shown = self.titles if self.has_titles or not len(self) else self.row(0)
        listed = ", ".join(f"{at} {text[:30]!r}" for at, text in enumerate(shown[:20], 1))
        return listed + (", …" if len(shown) > 20 else "")

    def label(self, at: int) -> str:
        return repr(self.titles[at]) if self.has_titles else str(at + 1)

    def row(self, row: int) -> list[str]:
        cells = self.cells.iloc[row].to_numpy()
        return list(map(str, cells if self.texts is None else self.texts[cells]))

    def text(self, at: int) -> pd.Series:
        """A column as text, "" where it is empty or missing."""
        codes, names = self.names(at)
        return pd.Series(np.array([*names, ""], object)[codes[0]], dtype=object)

    def sample(self, at: int, rows: int) -> set[str]:
        """The texts in the first rows of a column of any type."""
        cells = self.cells[at].iloc[:rows].dropna()
        return set(map(as_name, cells) if self.texts is None else self.texts[cells.unique()]) - {"", NULL}

    def names(self, *columns: int) -> tuple[Positions, list[str]]:
        """The texts in some columns, in reading order, and for each column its positions among them or MISSING."""
        codes, texts = self._encoded(columns)
        positions, used = pd.factorize(codes.ravel())
        known = used != MISSING
        if not known.all():
            positions = np.where(known, np.cumsum(known) - 1, MISSING)[positions]
        return positions.reshape(codes.shape).T, texts[used[known]].tolist()

    def values(self, at: int) -> pd.Series:
        """A column as attribute values."""
        column = self.cells[at].reset_index(drop=True)
        if self.texts is None:
            return column.mask(column.isin([NULL])) if column.dtype.kind == "O" and not self.hints else column
        codes, used = pd.factorize(column.where(column > EMPTY))
        texts = self.texts[used.astype(int)].tolist()
        typed = parse_decimal_commas(texts) if self.separator == ";" else parse_column(texts)
        return with_gaps(typed, pd.Index(codes)).reset_index(drop=True)

    def attributes(self, leave_out: Collection[int]) -> pd.DataFrame:
        """The other columns. An export put attr_ before a property that is titled like one of those left out."""
        keys = {self.titles[at].casefold() for at in leave_out} & {"source", "target", "id"}
        bare = [title.removeprefix(CLASH_PREFIX) for title in self.titles]
        kept = (at for at in range(len(bare)) if at not in leave_out)
        columns = (
            (bare[at] if bare[at].casefold() in keys else self.titles[at], self.values(at)) for at in kept
        )
        return frame_of(columns, len(self))

    def _encoded(self, columns: Sequence[int]) -> tuple[Positions, NDArray[np.object_]]:
        """Some columns as codes, and the texts that the codes stand for."""
        if self.texts is not None:
            return self.cells[list(columns)].to_numpy(), self.texts
        texts: list[str] = []
        codes = []
        for at in columns:
            objects = self.cells[at].tolist() if self.cells[at].dtype.kind == "O" else []
            # pandas would compare text only up to a NUL.
            if not all(map(is_hashable, objects)) or "\0" in "".join(map(str, objects)):
                raise self.error(f"column {self.label(at)} cannot name nodes: it holds lists or a NUL.")
            found, values = pd.factorize(self.cells[at])
            codes.append(found + 1 + len(texts))
            texts += ["", *map(as_name, values.tolist())]
        require_unicode(texts)
        marked = [None if text == NULL and not self.hints else text for text in texts]
        recoded, distinct = pd.factorize(np.array(marked, object))
        return recoded[np.column_stack(codes)], distinct


def notes_on(attributes: pd.DataFrame) -> list[str]:
    """Say which columns are kept, and why one that is mostly numbers or dates is text."""
    kept = [repr(title) for title, column in attributes.items() if column.notna().any()]
    notes = [f"Kept as properties: {', '.join(kept[:20])}{', …' * (len(kept) > 20)}."] if kept else []
    for title, column in attributes.items():
        texts = column.dropna().unique()[:1000].tolist() if isinstance(column.dtype, pd.StringDtype) else []
        if texts and 2 * sum(bool(_FIGURES.fullmatch(text)) for text in texts) >= len(texts):
            odd = min(texts, key=lambda text: (bool(NUMBER.fullmatch(text)), text.isdecimal()))[:30]
            notes.append(f"Column {title!r} is kept as text, as {odd!r} is no clear number or ISO date.")
    return notes
