"""Parsing delimited text into columns of cells, indexed by line number."""

import io
import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from graphnav.errors import InputError
from graphnav.formats.files import File
from graphnav.formats.raw_graph import Positions
from graphnav.formats.tables.cells import NULL, clean
from graphnav.formats.tables.delimited import SPACES, with_line_feeds
from graphnav.formats.values import ALLOWED_CELLS, MAX_COLUMNS


def read_cells(
    file: File, data: bytes, first_line: int, separator: str, width: int, missing: str | None = None
) -> pd.DataFrame:
    """Parse `data`, the file from `first_line` on, into columns indexed by line number.

    Cells are categorical text, "" where empty and NA where marked missing. Rows with nothing in them are
    left out. Each distinct cell is cleaned once, so that nothing in Python runs for every row.
    """
    data = with_line_feeds(data)
    lines = data.count(b"\n")
    if width > MAX_COLUMNS or width * lines > ALLOWED_CELLS + 2 * len(data):
        raise file.error(f"{width:,} columns on {lines:,} lines are past the limit.", first_line)
    parsed = _parse(file, data, first_line, separator, width)

    numbers = np.arange(first_line, first_line + len(parsed))
    cells: dict[int, Any] = {}
    for at in range(width + 1):
        codes, found = pd.factorize(parsed[at].array)
        texts = np.asarray(found, object)
        if "\n" in "".join(texts):
            breaks = np.array([text.count("\n") for text in texts])[codes]
            numbers += np.cumsum(breaks) - breaks
        cells[at] = _cleaned(codes, texts, missing)
    frame = pd.DataFrame(cells, copy=False).set_axis(numbers)
    if (overlong := frame[width] != "").any():
        raise _too_many_cells(file, numbers[overlong.argmax()], width)
    blank = np.logical_and.reduce([column == "" for column in cells.values()])
    return frame.iloc[~blank if blank.any() else slice(None), :width]


def distinct(column: pd.Series) -> tuple[Positions, list[str]]:
    """A column of `read_cells` as codes, -1 where missing, and the texts that they stand for."""
    codes, cells = column.cat.codes.to_numpy(), column.cat.categories.to_numpy()
    used = np.bincount(codes + np.intp(1), minlength=len(cells) + 1)[1:] > 0
    return np.append(np.cumsum(used) - 1, -1)[codes], cells[used].tolist()


def _parse(file: File, data: bytes, first_line: int, separator: str, width: int) -> pd.DataFrame:
    # pandas takes the width from the first row, so it is given a full one. A spare column lets rows end
    # in a separator; its first cell is no number, so that its categories stay text.
    full_row = separator.join(["0"] * width + ["…\n"]).encode()
    try:
        return pd.read_csv(
            io.BytesIO(full_row + data),
            sep=r"\s+" if separator == SPACES else separator,
            header=None,
            dtype=dict(enumerate([object] * width + ["category"])),
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="c",
        ).iloc[1:]
    except pd.errors.ParserError as error:
        raise _parser_error(file, str(error), first_line, width) from None


def _cleaned(codes: Positions, cells: NDArray[np.object_], missing: str | None) -> pd.Categorical:
    cleaned = [None if text.strip() in (NULL, missing or NULL) else clean(text) for text in cells.tolist()]
    recoded, cells = pd.factorize(np.array(cleaned, dtype=object))
    return pd.Categorical.from_codes(recoded[codes], pd.Index(cells, dtype=object), validate=False)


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
