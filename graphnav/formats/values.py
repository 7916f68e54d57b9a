"""Attribute values as typed columns: boolean, Int64, Float64 or string, with NA where none is set."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from graphnav.errors import InputError

MAX_COLUMNS = 5_000
MAX_DEPTH = 100
# A table may have this many cells beyond what its content accounts for.
ALLOWED_CELLS = 20_000_000

# A leading zero marks a code, and a plus before many digits a telephone number: both stay text.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}|\+[0-9]|\+[1-9][0-9]{1,2}")
NUMBER = re.compile(
    r"(?!\+[0-9]{4,}$|[-+]?[0-9]{16,}$)[-+]?((0|[1-9][0-9]*+)(\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]{1,3})?"
    r"|[-+]?(inf|Inf|INF|Infinity)|nan|NaN"
)
BOOLEAN = re.compile("true|false", re.IGNORECASE | re.ASCII)


def parse_texts(texts: Sequence[str]) -> pd.Series:
    """Give texts the one type that fits them all. "007" and "NA" fit only text."""
    if all(map(INTEGER.fullmatch, texts)):
        return _column_of(list(map(int, texts)))
    if all(map(NUMBER.fullmatch, texts)):
        numbers = np.array(texts, dtype=object).astype(float)
        overflowed = any(texts[at][-1].isdigit() for at in np.flatnonzero(np.isinf(numbers)).tolist())
        if not overflowed and not np.isnan(numbers).all():
            return pd.Series(numbers, dtype="Float64")
    if all(map(BOOLEAN.fullmatch, texts)):
        return pd.Series([text.lower() == "true" for text in texts], dtype="boolean")
    return pd.Series(texts, dtype="string")


def as_text(value: object) -> str:
    """Lists and maps become JSON, and anything else its usual spelling."""
    if type(value) is str:
        return value
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    # Exactly tuple: Neo4j's points and durations are subclasses, and spell themselves better.
    if isinstance(value, list | set | frozenset | Mapping | np.ndarray) or type(value) is tuple:
        return json.dumps(_plain(value), ensure_ascii=False)
    return str(value)


def as_name(value: object) -> str:
    """A node's name. A whole float counts as an integer, as pandas makes floats of integers with gaps."""
    return str(int(value)) if isinstance(value, float | np.floating) and value.is_integer() else str(value)


def typed_column(column: pd.Series) -> pd.Series:
    """Give any column one of the four types. Empty text counts as not set."""
    column = column.reset_index(drop=True)
    kind = column.dtype.kind
    if kind in "bif":
        return pd.Series(column, dtype={"b": "boolean", "i": "Int64", "f": "Float64"}[kind])
    if not isinstance(column.dtype, pd.StringDtype):
        present = column.astype(object).dropna()
        column = _column_of(present.tolist()).set_axis(present.index).reindex(column.index)
    if isinstance(column.dtype, pd.StringDtype):
        require_unicode(texts := column.dropna().tolist())
        return column.astype("string").replace({"": pd.NA}) if "" in texts else column.astype("string")
    return column


def frame_of(columns: Iterable[tuple[str, pd.Series]], rows: int) -> pd.DataFrame:
    """Put columns side by side, even if their titles repeat."""
    titled = list(columns)
    frame = pd.DataFrame({at: column.array for at, (_, column) in enumerate(titled)}, index=range(rows))
    return frame.set_axis([title for title, _ in titled], axis="columns")


def frame_of_records(records: Sequence[Mapping[Any, object]]) -> pd.DataFrame:
    """Make a row of each mapping, without turning integers that have gaps into floats."""
    columns: dict[object, dict[int, object]] = {}
    for row, record in enumerate(records):
        for key, value in record.items():
            columns.setdefault(key, {})[row] = value
    if len(columns) > MAX_COLUMNS or len(columns) * len(records) > ALLOWED_CELLS + 20 * sum(
        map(len, records)
    ):
        raise InputError(
            f"{len(columns):,} different attributes on {len(records):,} rows are past the limit."
        )
    rows = range(len(records))
    return frame_of(
        ((str(key), pd.Series(cells, dtype=object).reindex(rows)) for key, cells in columns.items()),
        len(rows),
    )


def frame_of_texts(records: Sequence[Mapping[str, str]]) -> pd.DataFrame:
    """Make a row of each mapping of texts, and type every column but the labels."""
    frame = frame_of_records(records)
    return parse_column_texts(frame, set(frame.columns) - {"label"})


def parse_column_texts(frame: pd.DataFrame, titles: Collection[str]) -> pd.DataFrame:
    """Type those columns of text for which the file declares no type."""
    parsed = frame.copy()
    for title in frame.columns.intersection(list(titles)):
        present = frame[title].dropna().map(as_text)
        present = present[present != ""]
        parsed[title] = parse_texts(present.tolist()).set_axis(present.index)
    return parsed


def require_unicode(texts: Iterable[str]) -> None:
    """Refuse half of a surrogate pair, which JSON and Python can spell but no database can store."""
    try:
        "".join(texts).encode()
    except UnicodeEncodeError as error:
        raise InputError(f"{error.object[error.start]!r} is not a Unicode character. Remove it.") from None


def _column_of(values: list[Any]) -> pd.Series:
    kinds = set(map(type, values))
    if all(issubclass(kind, bool | np.bool_) for kind in kinds):
        return pd.Series(values, dtype="boolean")
    if bool not in kinds and all(issubclass(kind, int | float | np.integer | np.floating) for kind in kinds):
        whole = [int(value) for value in values if isinstance(value, int | np.integer)]
        least, most = min(whole, default=0), max(whole, default=0)
        if len(whole) == len(values) and least >= -(2**63) and most < 2**63:
            return pd.Series(np.array(whole, dtype=np.int64), dtype="Int64")
        if max(-least, most) <= 2**53:
            return pd.Series(np.array(values, dtype=float), dtype="Float64")
    return pd.Series(list(map(as_text, values)), dtype="string")


def _plain(value: object, depth: int = 0) -> object:
    if depth > MAX_DEPTH:
        raise InputError(f"An attribute is nested more than {MAX_DEPTH} deep. Flatten it.")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return [_plain(item, depth + 1) for item in sorted(value, key=str)]
    if isinstance(value, list) or type(value) is tuple:
        return [_plain(item, depth + 1) for item in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)


def titled_columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    """A frame's columns with their titles, which may repeat."""
    return [(str(title), column) for title, column in frame.items()]
