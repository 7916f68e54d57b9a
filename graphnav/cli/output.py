"""Results as text."""

from __future__ import annotations

import dataclasses
import json
import math
import textwrap
from itertools import chain
from typing import TYPE_CHECKING, Any

from graphnav.core.words import counted, decimal

if TYPE_CHECKING:
    import pandas as pd

    from graphnav.store.catalogue import Summary

WIDEST_CELL = 30
_ESCAPES = {code: repr(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xA0))}


def printable(text: str) -> str:
    """Spell out control characters, so that a node's name cannot break a line or steer the terminal."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def shortened(value: Any) -> Any:
    """A link's attribute, cut to fit a table's cell."""
    if isinstance(value, int | float):
        return value
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if len(text) <= WIDEST_CELL else f"{text[: WIDEST_CELL - 1]}…"


def wrapped(text: str) -> list[str]:
    """A paragraph, as lines."""
    return textwrap.wrap(text, 100, break_on_hyphens=False)


def size_of(summary: Summary) -> str:
    """A network's size, in a line."""
    largest = (
        f" (the largest has {counted(summary.largest_component, 'node')})" if summary.components > 1 else ""
    )
    sizes = (
        counted(summary.nodes, "node"),
        counted(summary.edges, "edge")
        + (f" in {counted(summary.links, 'link')}" if summary.links != summary.edges else ""),
        counted(summary.components, "component"),
    )
    return f"{summary.name}: {', '.join(sizes)}{largest}{', directed' if summary.directed else ''}"


def describe_indexes(summary: Summary) -> list[str]:
    """A line for each route index."""
    return [
        f"Indexed by {index['weight']}, {'directed' if index['directed'] else 'undirected'}: "
        + (
            "stale, until `graphnav index` rebuilds it."
            if index["stale"]
            else f"{index['mean_hubs']:g} hubs in a mean label."
        )
        for index in summary.indexes
    ]


def as_json(value: object) -> str:
    """Dataclasses become objects, tables lists of objects, and missing values null."""
    return json.dumps(_plain(value), ensure_ascii=False, default=str)


def aligned(table: pd.DataFrame) -> list[str]:
    """A table as lines: text to the left, numbers to the right."""
    return _lines(
        [(str(title), _values(column), column.dtype.kind in "iuf") for title, column in table.items()]
    )


def aligned_records(records: list[dict[str, Any]]) -> list[str]:
    """`aligned` without pandas. A column that holds nothing is left out."""
    columns = {
        key: [record.get(key) for record in records] for key in dict.fromkeys(chain.from_iterable(records))
    }
    kinds = {key: set(map(type, values)) - {type(None)} for key, values in columns.items()}
    return _lines(
        [(key, values, kinds[key] <= {int, float}) for key, values in columns.items() if kinds[key]]
    )


def _lines(columns: list[tuple[str, list[Any], bool]]) -> list[str]:
    padded = []
    for title, values, is_numeric in columns:
        cells = [title, *(printable(_cell(value)) for value in values)]
        width = max(map(len, cells))
        padded.append([cell.rjust(width) if is_numeric else cell.ljust(width) for cell in cells])
    return ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]


def _values(column: pd.Series[Any]) -> list[Any]:
    values: list[Any] = column.astype(object).where(column.notna(), None).tolist()
    return values


def _cell(value: object) -> str:
    if isinstance(value, float):
        return decimal(value)
    return "" if value is None else str(value)


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if hasattr(value, "columns"):
        rows = zip(*(_values(column) for _, column in value.items()), strict=True)
        return [_plain(dict(zip(value.columns, row, strict=True))) for row in rows]
    return _plain(value.item()) if hasattr(value, "item") else value
