"""Matrix Market files. SciPy's reader refuses Network Repository's banners, and trusts the declared size."""

import numpy as np
import pandas as pd

from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import (
    column_positions,
    header_and_body,
    numbered_names,
    require_filled,
    require_possible,
    whole_numbers,
)
from graphnav.formats.raw_graph import Positions, RawGraph
from graphnav.formats.tables.cells import is_number
from graphnav.formats.tables.rows import split_rows
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.table import Table


def read(file: File) -> RawGraph:
    """Read a square matrix as a network, and any other as a two-mode network of rows and columns."""
    rows = split_rows(file, SPACES)
    comments = (" ".join(row).lower() for row in rows[rows.marked])
    banner = next((text.split() for text in comments if "matrixmarket" in text), [])
    dense = "array" in banner
    symmetric = bool({"symmetric", "skew-symmetric", "hermitian"} & {*banner})
    words, line, body = header_and_body(file, rows)
    size = whole_numbers(file, words, line)
    if len(size) != (2 if dense else 3):
        advice = "" if banner else " If this line is an edge, say --format edgelist."
        raise file.error(f"the numbers of rows, columns and entries should stand here.{advice}", line)
    height, width = size[:2]
    square = height == width
    require_possible(file, height if square else height + width, height * width if dense else size[2], line)
    if symmetric and not square:
        raise file.error("a symmetric matrix must be square.", line)

    table = Table.of(file, body, ["row", "column", "weight", "imaginary"])
    if dense:
        sources, targets, attributes = _dense_entries(
            table, height, width, symmetric, "skew-symmetric" in banner
        )
    else:
        table.require_rows(size[2], exactly=True)
        sources, targets = column_positions(table, 0, height), column_positions(table, 1, width)
        require_filled(table, 2)
        attributes = table.attributes(leave_out=[0, 1])
    if square:
        directed = not symmetric if banner else None
        names = numbered_names(height)
        return RawGraph(names, sources, targets, pd.DataFrame(), attributes, directed, unordered=symmetric)
    return RawGraph(
        numbered_names(height, "row:") + numbered_names(width, "column:"),
        sources,
        targets + height,
        pd.DataFrame({"mode": ["row"] * height + ["column"] * width}),
        attributes,
        directed=False,
        notes=("The matrix is not square, so the network is two-mode: row:1, column:1 and so on.",),
    )


def _dense_entries(
    table: Table, height: int, width: int, symmetric: bool, skew: bool
) -> tuple[Positions, Positions, pd.DataFrame]:
    """The entries that are not zero. They are listed by columns, and only the lower triangle if symmetric."""
    table.require_rows(
        height * (height + (-1 if skew else 1)) // 2 if symmetric else height * width, exactly=True
    )
    set_entries = np.zeros(len(table), bool)
    for at in (0, 1):
        [codes], words = table.names(at)
        odd = np.array([*(bool(word) and ("," in word or not is_number(word)) for word in words), True])[
            codes
        ]
        if odd.any():
            raise table.error("a number should stand here.", odd.argmax())
        set_entries |= np.array([float(word or 0) != 0 for word in words], bool)[codes]
    kept = np.flatnonzero(set_entries)
    if symmetric:
        columns, rows = (side[kept] for side in np.triu_indices(height, int(skew)))
    else:
        columns, rows = np.divmod(kept, max(height, 1))
    return rows, columns, pd.DataFrame({"weight": table.values(0), "imaginary": table.values(1)}).iloc[kept]
