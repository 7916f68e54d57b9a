"""Results as HTML, for notebooks and the report. Every piece of text is escaped."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from graphnav.core.words import decimal

MOST_ROWS = 40


class Displayed:
    """Gives a dataclass a notebook display: a table of its fields."""

    def _repr_html_(self) -> str:
        return titled(type(self).__name__, self)


def titled(title: str, value: object) -> str:
    """A value under a title. The classes keep notebooks from typesetting a `$` in a name."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><strong>{escape(title)}</strong>{as_html(value)}</div>'
    )


def as_html(value: Any) -> str:
    """A DataFrame or a list of records as a table, a record as its fields, tables last, and the rest as text."""
    if hasattr(value, "columns"):
        frame = value.reset_index() if value.index.name else value
        head = frame.head(MOST_ROWS)
        return _table(frame.columns, head.astype(object).where(head.notna(), None).to_numpy(), len(frame))
    if (record := _record(value)) is not None:
        rows = (
            f'<tr>{_heading(key)}<td style="text-align: left">{shown}</td></tr>'
            for key, item in sorted(record.items(), key=lambda field: hasattr(field[1], "columns"))
            if (shown := as_html(item))
        )
        return f"<table>{''.join(rows)}</table>"
    if isinstance(value, list | tuple):
        if records := [record for item in value[:MOST_ROWS] if (record := _record(item))]:
            return _table(records[0], [record.values() for record in records], len(value))
        items = [as_html(item) for item in value[:MOST_ROWS]]
        sentences = all(item.endswith(".") for item in items)
        return ("<br>" if sentences else ", ").join(items) + _more(len(value))
    return _text(value)


def _record(value: Any) -> Mapping[str, object] | None:
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value if isinstance(value, Mapping) else None


def _table(columns: Iterable[object], rows: Sequence[Iterable[object]], total: int) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{as_html(cell)}</td>' for cell in row)}</tr>" for row in rows)
    head = "".join(map(_heading, columns))
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{_more(total)}"


def _heading(key: object) -> str:
    return f"<th>{escape(str(key).replace('_', ' '))}</th>"


def _more(total: int) -> str:
    return f" … and {total - MOST_ROWS:,} more" if total > MOST_ROWS else ""


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return decimal(value)
    return "" if value is None else escape(str(value))
