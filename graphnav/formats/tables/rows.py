"""Delimited text as rows of any length. Arrow splits and numbers the cells, so nothing in Python runs for each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from graphnav.formats.files import File, count_line_ends
from graphnav.formats.raw_graph import Mask, Positions
from graphnav.formats.tables.cells import NULL, clean
from graphnav.formats.tables.separators import COMMENT_MARK, SPACES
from graphnav.formats.values import ALLOWED_CELLS, MAX_COLUMNS

EMPTY, MISSING = 0, -1


@dataclass(frozen=True, eq=False)
class Rows:
    """Row r is the `widths[r]` codes from `starts[r]` on. A code is a position in `texts`, EMPTY or MISSING."""

    codes: Positions
    texts: NDArray[np.object_]
    starts: Positions
    widths: Positions
    lines: Positions
    marked: Mask
    """The rows that start with a comment mark."""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[list[str]]:
        for start, width in zip(self.starts, self.widths, strict=True):
            yield self.texts[self.codes[start : start + width]].tolist()

    def __getitem__(self, kept: Mask | Positions | slice) -> "Rows":
        starts, widths, lines, marked = self.starts, self.widths, self.lines, self.marked
        return replace(self, starts=starts[kept], widths=widths[kept], lines=lines[kept], marked=marked[kept])

    @cached_property
    def filled(self) -> Positions:
        """Each row's width without the empty cells at its end."""
        ends = np.maximum.accumulate(np.where(self.codes == EMPTY, 0, np.arange(1, len(self.codes) + 1)))
        filled: Positions = np.maximum(ends[self.starts + self.widths - 1] - self.starts, 0)
        return filled

    def column(self, at: int) -> Positions:
        return np.where(at < self.widths, self.codes.take(self.starts + at, mode="clip"), EMPTY)

    def cells(self, file: File, width: int) -> pd.DataFrame:
        """The codes in `width` columns, indexed by line. Raises InputError if a row has more."""
        if width > MAX_COLUMNS or width * len(self) > ALLOWED_CELLS + 2 * len(self.codes):
            raise file.error(f"{width:,} columns on {len(self):,} lines are past the limit.")
        wide = self[self.widths > width]
        if len(wide) and (overlong := wide.filled > width).any():
            cause = f"there are more than {width} cells. Put quotes around text that holds the separator."
            raise file.error(cause, wide.lines[overlong.argmax()])
        return pd.DataFrame(np.array([self.column(at) for at in range(width)]).T, self.lines, copy=False)


def split_rows(file: File, separator: str, missing: str | None = None) -> Rows:
    """Split a file's lines, blank ones included. Quotes are read as CSV's, unless the file shows they are text.

    Raises:
        InputError: A quote never closes.
    """
    if b'"' not in file.data:
        return _split([file.data], separator, missing)[0]
    gap = re.escape(" \t" if separator == SPACES else separator)
    quoted = re.compile(rf'(?<![^\r\n{gap}]) *+"((?:[^"]++|"")*+)"(?= *(?:[\r\n{gap}]|\Z))'.encode())
    parts = quoted.split(file.data)
    rows, lines = _split(parts, separator, missing)
    is_csv = separator in ",;"
    opening = rf'(^|[{gap}]) *"' + (rf'[^"{gap}]*([{gap}]|$)' if is_csv else "")
    unclosed = rows.lines[_matches(lines, opening) & ~rows.marked]
    # A file whose first cell is quoted comes from a program that quotes.
    quotes_throughout = not parts[0] and not count_line_ends(parts[1])
    spanning = np.flatnonzero((np.diff(rows.lines) > 1) & (not quotes_throughout))
    doubtful = [unclosed, *(np.arange(rows.lines[row], rows.lines[row + 1]) for row in spanning)]
    if not len(doubtful_lines := np.concatenate(doubtful)):
        return rows
    plain, _ = _split([file.data], separator, missing)
    usual = np.bincount(plain.widths[~plain.marked & (plain.filled > 0)], minlength=1).argmax()
    whole = usual > 1 and (plain.widths[doubtful_lines - 1] == usual).all()
    if not whole and not len(unclosed):
        return rows
    if is_csv or not whole:
        raise file.error(
            "a quote opens a cell here and does not close it on this line. Is the file cut off? "
            'A quote that is text is doubled, inside quotes: """Heroes".',
            doubtful_lines[0],
        )
    return replace(plain, notes=(f"Quotes are read as text, as the one on line {doubtful_lines[0]} is.",))


def rows_of_lists(lists: list[list[str]], missing: str | None) -> Rows:
    cells = pa.array(lists, pa.large_list(pa.large_string()))
    return _rows(cells, cells.flatten(), np.arange(1, len(lists) + 1), np.zeros(len(lists), bool), missing)


def _split(parts: list[bytes], separator: str, missing: str | None) -> tuple[Rows, Any]:
    """`parts` alternate between other text and quoted cells. A NUL, which no file has, stands in for each."""
    text = b"\0".join(parts[::2]) + b"\n"
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    if separator == SPACES:
        cells = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
    else:
        cells = pc.split_pattern(lines, separator)
    flat, numbers = cells.flatten(), np.arange(1, len(lines) + 1)
    if quoted := [part.replace(b'""', b'"') for part in parts[1::2]]:
        stand_ins = pc.starts_with(flat, "\0")
        flat = pc.replace_with_mask(flat, stand_ins, pa.array(quoted, pa.large_string()))
        owners = pc.list_parent_indices(cells).filter(stand_ins).to_numpy()
        breaks = np.bincount(owners, list(map(count_line_ends, quoted)), len(lines)).astype(np.int64)
        numbers += np.cumsum(breaks) - breaks
    return _rows(cells, flat, numbers, _matches(lines, COMMENT_MARK), missing), lines


def _rows(cells: Any, flat: Any, lines: Positions, marked: Mask, missing: str | None) -> Rows:
    encoded = flat.dictionary_encode()
    found = encoded.dictionary.to_numpy(zero_copy_only=False)
    marks = NULL, missing or NULL
    # `clean` changes only text with a space at an end, an apostrophe first, or a character beyond ASCII.
    untidy = _matches(encoded.dictionary, r"^[ ']| $|[^ -~]")
    for at in np.flatnonzero(untidy | (found == marks[0]) | (found == marks[1])):
        found[at] = None if found[at].strip() in marks else clean(found[at])
    recoded, texts = pd.factorize(np.insert(found, EMPTY, ""))
    codes, offsets = recoded[1:].astype(np.int32)[encoded.indices.to_numpy()], cells.offsets.to_numpy()
    return Rows(codes, np.append(texts, NULL), offsets[:-1], np.diff(offsets), lines, marked)


def _matches(texts: Any, pattern: str) -> Mask:
    found: Mask = pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
    return found
