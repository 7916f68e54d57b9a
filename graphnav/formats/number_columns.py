"""Finding columns of plain numbers, which make up most large networks and are spared the work that text needs."""

import io
import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

# Only as Python would spell it, so that a node's name can be made from the number.
PLAIN_INTEGER = rb"(?:-?[1-9][0-9]{0,17}+|0)"
# Only such as neither overflow nor look like codes.
PLAIN_DECIMAL = rb"-?(?:[1-9][0-9]{0,14}+|0)(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]{1,2}+)?+"

_SAMPLE_ROWS = 200
_MOST_COLUMNS = 20


def unsigned_table(data: bytes, separator: bytes) -> NDArray[np.int64] | None:
    """All of the cells, if each is a plain integer without a sign and every line is laid out like the first."""
    if not (first := re.match(rb"[0-9]++(?:%b[0-9]++)++(\r?\n)" % _gap(separator, many=False), data)):
        return None
    data, line_end = data.rstrip(b"\r\n"), first[1]
    layout, row = (text.translate(None, b"0123456789") for text in (data, first[0]))
    rows, width = len(layout) // len(row) + 1, len(row) - len(line_end) + 1
    if layout + line_end != row * rows or (line_end != b"\n" and data.count(line_end) != rows - 1):
        return None
    numbers = np.fromstring(data if separator.isspace() else data.replace(separator, b" "), np.int64, sep=" ")
    # An empty cell leaves a number short, and a leading zero a digit over.
    longest = len(str(numbers.max()))
    digits = len(numbers) + sum(np.count_nonzero(numbers >= 10**power) for power in range(1, longest))
    plain = len(numbers) == rows * width and digits == len(data) - len(layout) and longest <= 18
    return numbers.reshape(rows, width) if plain else None


def number_columns(data: bytes, separator: bytes) -> dict[int, bytes]:
    """Columns that hold a PLAIN_INTEGER, or else a PLAIN_DECIMAL, on every line. A CR ends no line here."""
    if b'"' in data:
        return {}
    gap, text = _gap(separator, many=True), rb"[^ \t\n]++" if separator == b" " else b"[^%b\n]*+" % separator
    sample = [re.split(gap, line.rstrip(b"\n")) for line in islice(io.BytesIO(data), _SAMPLE_ROWS)]
    found = {
        at: kind
        for at, cells in enumerate(islice(zip(*sample, strict=False), _MOST_COLUMNS))
        for kind in (PLAIN_DECIMAL, PLAIN_INTEGER)
        if all(re.fullmatch(kind, cell) for cell in cells)
    }
    while found:
        row = gap.join(found.get(at, text) for at in range(max(found) + 1))
        if re.fullmatch(rb"(?:%b(?:\n|\Z|%b[^\n]*+\n?))++\n*+" % (row, gap), data):
            break
        # Further down, an attribute may have gaps or words where the ends of the edges have none.
        found = dict(islice(found.items(), 2 if len(found) > 2 else 0))
    return found


def _gap(separator: bytes, *, many: bool) -> bytes:
    return rb"[ \t]" + b"++" * many if separator == b" " else re.escape(separator)
