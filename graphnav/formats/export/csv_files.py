"""Tables as CSV that is safe in a spreadsheet and reads back the same."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import IO

import numpy as np
import pandas as pd
import pyarrow as pa

from graphnav.errors import InputError
from graphnav.formats.literals import spell_column
from graphnav.formats.tables.cells import guard, guard_column
from graphnav.formats.values import as_text, frame_of, titled_columns, typed_column

_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]|^(#|%|```|sep=)')


def write_table(frame: pd.DataFrame, stream: IO[str], separator: str = ",") -> None:
    """Write CSV with a header. Text that a spreadsheet would run as a formula follows an apostrophe."""
    columns = [[_quoted(guard(title)), *_cells(column)] for title, column in titled_columns(frame)]
    # A quoted first cell tells `split_rows` that a line break within quotes is text.
    if (
        columns
        and columns[0][0].isalnum()
        and any(re.search("[\r\n]", "".join(column)) for column in columns)
    ):
        columns[0][0] = f'"{columns[0][0]}"'
    _write_rows(columns, stream, separator)


def write_paths(tables: Iterable[pd.DataFrame], stream: IO[str]) -> None:
    """Write tables of paths as one CSV, in which each `path` is a JSON list of names."""
    for number, table in enumerate(tables):
        if not number:
            write_table(table.head(0), stream)
        _write_rows([_path_cells(column) for _, column in titled_columns(table)], stream, ",")


def write_typed(frame: pd.DataFrame, separator: str, stream: IO[str]) -> None:
    """Write two columns of names, then properties so that they come back with the types that they have."""
    columns = titled_columns(frame)
    for at, (title, column) in enumerate(columns):
        column = typed_column(column)
        if column.dtype == object:
            column = spell_column(column)
        elif at > 1 and isinstance(column.dtype, pd.StringDtype):
            column = guard_column(column)
        if isinstance(column.dtype, pd.StringDtype) and column.str.contains("\0", regex=False).any():
            raise InputError(f"CSV cannot hold the NUL character in column {title!r}. Export as JSON.")
        columns[at] = title, column
    write_table(frame_of(columns, len(frame)), stream, separator)


def _write_rows(columns: list[list[str]], stream: IO[str], separator: str) -> None:
    rows = map(separator.join, zip(*columns, strict=True))
    while batch := list(islice(rows, 100_000)):
        stream.write("\n".join(batch) + "\n")


def _path_cells(column: pd.Series) -> list[str]:
    """Encode numbers and lists a whole column at once, which is several times faster than cell by cell."""
    if column.dtype.kind in "if":
        numbers: list[str] = pa.array(column, from_pandas=True).cast(pa.string()).fill_null("").to_pylist()
        return numbers
    if not isinstance(next(iter(column.dropna()), None), list | tuple):
        return _cells(column)
    # Within a name every quote is escaped, so none can pass for the text between two records.
    records = column.to_frame("v").to_json(orient="records", force_ascii=False).replace('"', '""')
    return ["" if text == "null" else f'"{text}"' for text in f"}},{records[1:-2]}".split('},{""v"":')[1:]]


def _cells(column: pd.Series) -> list[str]:
    if column.dtype == object:
        column = column.map(as_text, na_action="ignore")
    codes, values = pd.factorize(column)
    texts = values.tolist() if isinstance(values.dtype, pd.StringDtype) else map(as_text, values.tolist())
    plain = [text if text.isascii() and text.isalnum() else _quoted(guard(text)) for text in texts]
    cells: list[str] = np.array([*plain, ""], dtype=object)[codes].tolist()
    return cells


def _quoted(text: str) -> str:
    """Quote more than the csv module would: what could pass for a comment or for another separator."""
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text
