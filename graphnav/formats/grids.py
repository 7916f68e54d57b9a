"""Delimited text as a grid of cells, each row under the number of its line."""

import io
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from graphnav.errors import InputError
from graphnav.formats.cells import NULL, clean
from graphnav.formats.delimited import SPACES, with_line_feeds
from graphnav.formats.files import File
from graphnav.formats.number_columns import PLAIN_INTEGER, number_columns, unsigned_table
from graphnav.formats.simplifying import Positions
from graphnav.formats.values import FREE_CELLS, INTEGER, MAX_COLUMNS, NUMBER


def read_cells(
    file: File, data: bytes, first_line: int, separator: str, width: int, missing: str | None = None
) -> pd.DataFrame:
    """Parse `data`, the file from `first_line` on, into columns indexed by line number.

    Cells are categorical text, "" where empty and NA where marked missing. Rows with nothing in them are
    left out. Each distinct cell is cleaned once, so that nothing in Python runs for every row. A column of
    plain integers may come as integers, and one of plain decimals as bare strings.
    """
    plain = separator in " \t,;|:" and width <= MAX_COLUMNS and not NUMBER.fullmatch(missing or "")
    integers = unsigned_table(data, separator.encode()) if plain else None
    # A header may name more columns than the rows fill. If they are many, the limit below has its say.
    if integers is not None and 0 <= width - integers.shape[1] <= 2:
        empty = _cleaned(np.zeros(len(integers), np.int8), np.array([""], object), None)
        columns = dict.fromkeys(range(width), empty) | dict(enumerate(integers.T))
        return pd.DataFrame(columns, index=range(first_line, first_line + len(integers)), copy=False)

    data = with_line_feeds(data)
    lines = data.count(b"\n")
    if width > MAX_COLUMNS or width * lines > FREE_CELLS + 2 * len(data):
        raise file.error(f"{width:,} columns on {lines:,} lines are past the limit.", first_line)
    kinds = number_columns(data, separator.encode()) if plain else {}
    types: list[Any] = [np.int64 if kinds.get(at) == PLAIN_INTEGER else object for at in range(width)]
    grid = _parse(file, data.rstrip(b"\n") if kinds else data, first_line, separator, types)

    numbers = np.arange(first_line, first_line + len(grid))
    cells: dict[int, Any] = {}
    for at in range(width + 1):
        if at in kinds and at < width:
            cells[at] = grid[at]
            continue
        codes, found = pd.factorize(grid[at].array)
        texts = np.asarray(found, object)
        if "\n" in "".join(texts):
            breaks = np.array([text.count("\n") for text in texts])[codes]
            numbers += np.cumsum(breaks) - breaks
        cells[at] = _cleaned(codes, texts, missing)
    frame = pd.DataFrame(cells, copy=False).set_axis(numbers)
    if (overlong := frame[width] != "").any():
        raise _too_many_cells(file, numbers[overlong.argmax()], width)
    if kinds:
        return frame.iloc[:, :width]
    blank = np.logical_and.reduce([column == "" for column in cells.values()])
    return frame.iloc[~blank if blank.any() else slice(None), :width]


def holds_integers(column: pd.Series) -> bool:
    return bool(column.dtype == np.int64)


def holds_decimals(column: pd.Series) -> bool:
    """Whether a column of `read_cells` is all plain numbers, and not all of them whole."""
    return column.dtype == object and not all(map(INTEGER.fullmatch, column))


def distinct(column: pd.Series) -> tuple[Positions, list[str]]:
    """A column of `read_cells` as codes, -1 where missing, and the texts that they stand for."""
    if not isinstance(column.dtype, pd.CategoricalDtype):
        positions, numbers = pd.factorize(column.to_numpy())
        return positions, list(map(str, numbers.tolist()))
    codes, cells = column.cat.codes.to_numpy(), column.cat.categories.to_numpy()
    used = np.bincount(codes + np.intp(1), minlength=len(cells) + 1)[1:] > 0
    return np.append(np.cumsum(used) - 1, -1)[codes], cells[used].tolist()


def _parse(file: File, data: bytes, first_line: int, separator: str, types: list[Any]) -> pd.DataFrame:
    # pandas takes the width from the first row, so it is given a full one. A spare column lets rows end
    # in a separator; its first cell is no number, so that its categories stay text.
    ruler = separator.join(["0"] * len(types) + ["…\n"]).encode()
    try:
        return pd.read_csv(
            io.BytesIO(ruler + data),
            sep=r"\s+" if separator == SPACES else separator,
            header=None,
            dtype=dict(enumerate([*types, "category"])),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="c",
        ).iloc[1:]
    except pd.errors.ParserError as error:
        raise _parser_error(file, str(error), first_line, len(types)) from None


def _cleaned(codes: Positions, cells: NDArray[np.object_], missing: str | None) -> pd.Categorical:
    marks, texts = {NULL, missing or NULL}, cells.tolist()
    # Most large files have nothing that `clean` would change, and are spared a call for each name.
    joined = "\n".join(["", *texts])
    tidy = "\n'" not in joined and unicodedata.is_normalized("NFC", joined)
    if not tidy or list(map(str.strip, texts)) != texts or not marks.isdisjoint(texts):
        cleaned = [None if text.strip() in marks else clean(text) for text in texts]
        recoded, cells = pd.factorize(np.array(cleaned, dtype=object))
        codes = recoded[codes]
    return pd.Categorical.from_codes(codes, pd.Index(cells, dtype=object), validate=False)


def _parser_error(file: File, message: str, first_line: int, width: int) -> InputError:
    if found := re.search(r"fields in line (\d+)", message):
        return _too_many_cells(file, first_line + int(found[1]) - 2, width)
    if found := re.search(r"EOF inside string starting at row (\d+)", message):
        cause = "a quote opens here and never closes. Is the file cut off?"
        return file.error(cause, first_line + int(found[1]) - 1)
    return file.error(f"this is not a table ({message.strip()}).")


def _too_many_cells(file: File, line: int, width: int) -> InputError:
    return file.error(
        f"there are more than {width} cells. Put quotes around text that holds the separator.", line
    )
