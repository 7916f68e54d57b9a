"""Adjacency matrices, with or without names."""

import numpy as np
import pandas as pd

from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.cells import is_number, parse_column, parse_decimal_commas
from graphnav.formats.tables.table import Table
from graphnav.formats.tables.titles import named_ends
from graphnav.formats.tables.two_mode import as_two_mode

_ENTRIES = {"true": "1", **dict.fromkeys(("false", "", "-", "na", "nan"), "0")}


def is_matrix(table: Table, two_mode: bool | None) -> bool:
    """Whether the table is numbers under the names of its rows, or a square that makes no sense as edges."""
    rows, width = table.cells.shape
    if table.has_titles and named_ends(table.titles) == (0, 1) and rows < 4:
        return False
    if table.has_titles and rows == width - 1 > 1 and set(table.text(0)) == set(table.titles[1:]):
        return True
    if two_mode and width > 3 - table.has_titles and rows and table.text(0).is_unique:
        return {*table[:1000].names(*range(1, width))[1]} <= {"0", "1", "0.0", "1.0", ""}
    if rows != width or width < 3:
        return False
    codes, texts = table.names(*range(width))
    if not all(map(is_number, texts)):
        return False
    numbers = np.array([*(float(text.replace(",", ".")) for text in texts), 0])[codes]
    binary, loopless = np.isin(numbers, (0, 1)).all(), not numbers.diagonal().any()
    symmetric = (numbers == numbers.T).all()
    if width == 3 and not table.has_titles and loopless and not binary and not symmetric:
        raise table.error("is this a matrix or three edges? Say --format matrix, or --source 1 --target 2.")
    return bool(binary or loopless or (symmetric and width > 3))


def read_matrix(table: Table, two_mode: bool | None) -> RawGraph:
    """An edge from row to column for each entry but 0. Entries are kept as `weight`, unless all are 1."""
    rows, width = table.cells.shape
    first = table.text(0).tolist()
    labelled = not all(map(is_number, first)) or (table.has_titles and rows != width)
    column_names = table.titles[labelled:] if table.has_titles else list(map(str, range(width - labelled)))
    row_names = first if labelled else column_names if rows == width else list(map(str, range(rows)))
    if not table.has_titles and labelled and rows == width - 1:
        column_names = row_names
    if (
        len(set(row_names)) < rows
        or len(set(column_names)) < len(column_names)
        or not column_names
        or not rows
    ):
        raise table.error("a matrix needs rows and columns, each with a name of its own.")
    if not two_mode and set(row_names) != set(column_names):
        cause = f"the matrix's {rows:,} rows and {len(column_names):,} columns are not the same nodes."
        raise table.error(f"{cause} Is it cut off? If they are two kinds of node, say --two-mode.")

    codes, texts = table.names(*range(labelled, width))
    blank = np.array([text == "" for text in texts] + [True])[codes]
    texts = [_ENTRIES.get(text.lower(), text) for text in texts]
    numbers = (
        parse_decimal_commas(texts)
        if table.separator == ";" or "," in "".join(texts)
        else parse_column(texts)
    )
    if texts and numbers.dtype.kind not in "if":
        odd = min(range(len(texts)), key=lambda at: (is_number(texts[at]), texts[at].isdecimal()))
        raise table.error(f"{texts[odd][:30]!r} is not clearly a number.", (codes == odd).any(0).argmax())
    entries = np.append(numbers.to_numpy(float), 0)[codes.T]
    sources, targets = np.nonzero(entries)
    weights = numbers.take(codes.T[sources, targets]).reset_index(drop=True)
    attributes = pd.DataFrame({} if (entries[sources, targets] == 1).all() else {"weight": weights})
    naming = "" if labelled or table.has_titles else ", with nodes numbered from 0"
    notes = (*table.notes, f"Read an adjacency matrix, from row to column{naming}.")
    if two_mode:
        raw = RawGraph(
            row_names + column_names, sources, rows + targets, pd.DataFrame(), attributes, notes=notes
        )
        return as_two_mode(raw, ("row", "column"), np.arange(rows), rows + np.arange(len(column_names)))
    targets = pd.Index(row_names).get_indexer(pd.Index(column_names))[targets]
    # A symmetric matrix is often saved with one half left empty.
    half = blank[np.triu_indices(rows, 1)].all() or blank[np.tril_indices(rows, -1)].all()
    return RawGraph(
        row_names, sources, targets, pd.DataFrame(), attributes, not half, None, notes, bool(half)
    )
