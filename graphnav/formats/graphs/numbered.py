"""What the formats share whose header declares nodes 1 to n."""

import re

import numpy as np

from graphnav.core.graph import MAX_EDGES, MAX_NODES
from graphnav.formats.files import File
from graphnav.formats.raw_graph import Positions
from graphnav.formats.tables.rows import EMPTY, Rows
from graphnav.formats.tables.table import Table

# Declared nodes cost memory but no space in the file, so only this many may exceed its size in bytes.
ALLOWED_NODES = 2_000_000

_WHOLE = re.compile(r"[0-9]{1,18}")


def header_and_body(file: File, rows: Rows) -> tuple[list[str], int, Rows]:
    """The words and the line of the first row that is neither blank nor a comment, and such rows below it."""
    rows = rows[~rows.marked & (rows.filled > 0)]
    if not len(rows):
        raise file.error("there are only comments.")
    return next(iter(rows)), int(rows.lines[0]), rows[1:]


def whole_numbers(file: File, words: list[str], line: int) -> list[int]:
    if not all(map(_WHOLE.fullmatch, words)):
        odd = next(word for word in words if not _WHOLE.fullmatch(word))
        raise file.error(f"{odd[:30]!r} stands where a whole number should.", line)
    return list(map(int, words))


def require_possible(file: File, nodes: int, edges: int, line: int) -> None:
    """Refuse a header's claim before any memory is set aside for it."""
    if nodes > MAX_NODES or edges > MAX_EDGES:
        claim = f"{nodes:,} nodes" if nodes > MAX_NODES else f"{edges:,} edges"
        raise file.error(
            f"the header claims {claim}, past the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} edges.", line
        )
    if nodes > ALLOWED_NODES + len(file.data):
        raise file.error(f"the header claims {nodes:,} nodes, far more than the file can describe.", line)


def numbered_names(count: int, prefix: str = "") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def node_positions(file: File, words: list[str], count: int, line: int) -> list[int]:
    """Node numbers from 1 as positions from 0."""
    numbers = whole_numbers(file, words, line)
    if numbers and not 1 <= min(numbers) <= max(numbers) <= count:
        odd = next(number for number in numbers if not 1 <= number <= count)
        raise file.error(f"there is no node {odd}: the header declares 1 to {count:,}.", line)
    return [number - 1 for number in numbers]


def column_positions(table: Table, at: int, count: int, first: int = 1) -> Positions:
    """A column of node numbers from `first` as positions from 0."""
    [codes], words = table.names(at)
    numbers: Positions = np.array([*(int(word) if _WHOLE.fullmatch(word) else -1 for word in words), -1])[
        codes
    ]
    if (odd := (numbers < first) | (numbers > count)).any():
        cell = table.row(int(odd.argmax()))[at][:30]
        span = f" from 1 to {count:,}" if first else ""
        raise table.error(f"a node's number{span} should stand here, not {cell!r}.", odd.argmax())
    return numbers - first


def names_in_use(table: Table, source: int, target: int) -> tuple[list[str], Positions, Positions]:
    """Where no header declares the nodes: the numbers that occur, in order, and each row's two positions."""
    ends = [column_positions(table, at, 10**18, first=0) for at in (source, target)]
    numbers, positions = np.unique(np.concatenate(ends), return_inverse=True)
    return list(map(str, numbers.tolist())), positions[: len(ends[0])], positions[len(ends[0]) :]


def require_filled(table: Table, at: int) -> None:
    """Refuse a column of values that has gaps."""
    empty = (table.cells[at] == EMPTY).to_numpy()
    if empty.any() and not empty.all():
        raise table.error("this line lacks a value that others have. Is the file cut off?", empty.argmax())
