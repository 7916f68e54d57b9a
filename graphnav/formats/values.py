"""Attribute values as columns that Neo4j can store: boolean, Int64, Float64, string or object, NA where unset.

An object column holds dates, times, durations, flat lists, or values of several types.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from graphnav.errors import InputError

MAX_COLUMNS = 5_000
MAX_DEPTH = 100
# A table may have this many cells beyond what its content accounts for.
ALLOWED_CELLS = 20_000_000

TEMPORAL = (date, time, timedelta)


def as_text(value: object) -> str:
    """Lists and maps become JSON, dates and durations ISO 8601, and anything else its usual spelling."""
    if type(value) is str:
        return value
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return f"P{value.days}DT{value.seconds}{f'.{value.microseconds:06}'.rstrip('.0')}S"
    if _is_sequence(value) or isinstance(value, Mapping):
        return json.dumps(as_json(value), ensure_ascii=False)
    return str(value)


def as_name(value: object) -> str:
    """A node's name. A whole float counts as an integer, as pandas makes floats of integers with gaps."""
    return str(int(value)) if isinstance(value, float | np.floating) and value.is_integer() else str(value)


def as_json(value: Any, depth: int = 0) -> Any:
    """A value in the types that JSON has. Anything else becomes text."""
    if depth > MAX_DEPTH:
        raise InputError(f"An attribute is nested more than {MAX_DEPTH} deep. Flatten it.")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): as_json(item, depth + 1) for key, item in value.items()}
    if _is_sequence(value):
        return [as_json(item, depth + 1) for item in _items(value)]
    return value if value is None or isinstance(value, str | int | float) else as_text(value)


def storable(value: Any) -> Any:
    """A value in a type that Neo4j stores. Maps, lists that are not flat and uniform, and the rest become text."""
    if not _is_sequence(value):
        return _scalar(value)
    items = _items(value)
    if any(item is None or _is_sequence(item) or isinstance(item, Mapping) for item in items):
        return as_text(value)
    items = list(map(_scalar, items))
    if set(map(type, items)) == {int, float} and all(float(item) == item for item in items):
        return list(map(float, items))
    has_gaps = any(type(item) is float and math.isnan(item) for item in items)
    return items if len(set(map(type_of, items))) < 2 and not has_gaps else as_text(value)


def type_of(value: object) -> tuple[type, bool]:
    """A value's type, and whether it has a time zone, which makes it another type to Neo4j."""
    return type(value), getattr(value, "tzinfo", None) is not None


def typed_column(column: pd.Series) -> pd.Series:
    """Give any column one of the five types. Empty text counts as not set."""
    column = column.reset_index(drop=True)
    kind = column.dtype.kind
    if kind in "bif":
        return pd.Series(column, dtype={"b": "boolean", "i": "Int64", "f": "Float64"}[kind])
    if isinstance(column.dtype, pd.StringDtype):
        return column.astype("string").replace({"": pd.NA})
    present = column.astype(object).dropna()
    is_set = [type(value) is not str or value != "" for value in present.tolist()]
    present = present[np.array(is_set, bool)]
    return with_gaps(column_of(present.tolist()).set_axis(present.index), column.index)


def with_gaps(column: pd.Series, index: pd.Index) -> pd.Series:
    """Reindex a typed column. pandas would fill the gaps of an object column with NaN."""
    filled = column.reindex(index)
    return filled.where(filled.notna(), pd.NA) if filled.dtype == object else filled


def column_of(values: list[Any]) -> pd.Series:
    """The typed column of values that are all set."""
    kinds = set(map(type, values))
    if all(issubclass(kind, bool | np.bool_) for kind in kinds):
        return pd.Series(values, dtype="boolean")
    if all(issubclass(kind, int | float | np.integer | np.floating) for kind in kinds) and bool not in kinds:
        whole = [int(value) for value in values if isinstance(value, int | np.integer)]
        least, most = min(whole, default=0), max(whole, default=0)
        if len(whole) == len(values) and least >= -(2**63) and most < 2**63:
            return pd.Series(np.array(whole, dtype=np.int64), dtype="Int64")
        if max(-least, most) <= 2**53:
            return pd.Series(np.array(values, dtype=float), dtype="Float64")
        values = list(map(as_text, values))
    elif kinds != {str}:
        values = list(map(storable, values))
    kinds = set(map(type, values))
    require_unicode(item for value in values for item in _items(value) if type(item) is str)
    return pd.Series(values, dtype="string" if kinds == {str} else "Float64" if kinds == {float} else object)


def frame_of(columns: Iterable[tuple[str, pd.Series]], rows: int) -> pd.DataFrame:
    """Put columns side by side, even if their titles repeat."""
    titled = list(columns)
    series = {at: column.reset_index(drop=True) for at, (_, column) in enumerate(titled)}
    return pd.DataFrame(series, index=range(rows)).set_axis([title for title, _ in titled], axis="columns")


def frame_of_records(records: Sequence[Mapping[Any, object]]) -> pd.DataFrame:
    """Make a row of each mapping, without turning integers that have gaps into floats."""
    columns: dict[object, dict[int, object]] = {}
    for row, record in enumerate(records):
        for key, value in record.items():
            columns.setdefault(key, {})[row] = value
    allowed = ALLOWED_CELLS + 20 * sum(map(len, records))
    if len(columns) > MAX_COLUMNS or len(columns) * len(records) > allowed:
        raise InputError(
            f"{len(columns):,} different attributes on {len(records):,} rows are past the limit."
        )
    rows = range(len(records))
    return frame_of(
        ((str(key), pd.Series(cells, dtype=object).reindex(rows)) for key, cells in columns.items()),
        len(rows),
    )


def titled_columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """A frame's columns with their titles, which may repeat."""
    return [(str(title), column) for title, column in frame.items()]


def require_unicode(texts: Iterable[str]) -> None:
    """Refuse half of a surrogate pair, which JSON and Python can spell but no database can store."""
    try:
        "".join(texts).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object[error.start]!r} is not a Unicode character. Remove it.") from None


def _is_sequence(value: object) -> bool:
    # Exactly tuple: Neo4j's points and durations are subclasses.
    return isinstance(value, list | set | frozenset | np.ndarray) or type(value) is tuple


def _items(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if isinstance(value, np.ndarray):
        return list(np.atleast_1d(value))
    return list(value) if _is_sequence(value) else [value]


def _scalar(value: Any) -> Any:
    if type(value) in (str, float, bool):
        return value
    if isinstance(value, np.datetime64 | pd.Timestamp):
        return pd.Timestamp(value).to_pydatetime(warn=False)
    if isinstance(value, np.timedelta64 | pd.Timedelta):
        return pd.Timedelta(value).to_pytimedelta()
    if isinstance(value, np.generic):
        value = value.item()
    elif hasattr(value, "to_native"):  # Neo4j's dates and times.
        value = value.to_native()
    elif isinstance(value, tuple) and getattr(value, "months", None) == 0:  # Neo4j's durations.
        value = timedelta(days=value[1], seconds=value[2], microseconds=value[3] // 1000)
    if isinstance(value, float | Decimal):
        return float(value)
    fits = isinstance(value, TEMPORAL) or (type(value) in (int, bool) and -(2**63) <= value < 2**63)
    return value if fits else as_text(value)
