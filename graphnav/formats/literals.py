"""Typed values from text and back, for the formats and the types that have no other way to hold them."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pandas as pd

from graphnav.formats.values import TEMPORAL, as_text, column_of, frame_of_records, storable

# A leading zero marks a code, and a plus before many digits a telephone number: both stay text.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}|\+[0-9]|\+[1-9][0-9]{1,2}")
NUMBER = re.compile(
    r"(?!\+[0-9]{4,}$|[-+]?[0-9]{16,}$)[-+]?((0|[1-9][0-9]*+)(\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]{1,3})?"
    r"|[-+]?(inf|Inf|INF|Infinity)|nan|NaN"
)
BOOLEAN = re.compile("true|false", re.IGNORECASE | re.ASCII)
_TEMPORAL = re.compile(r"(\d{4}-\d\d-\d\d)(T.+)?|(\d\d:\d\d:\d\d.*)|P(-?\d+)DT([\d.]+)S")


def parse_texts(texts: Sequence[str]) -> pd.Series:
    """Give texts the one type that fits them all, or undo `spell_column`. "007" and "NA" fit only text."""
    if all(map(INTEGER.fullmatch, texts)):
        return column_of(list(map(int, texts)))
    if all(map(NUMBER.fullmatch, texts)):
        numbers = np.array(texts, dtype=object).astype(float)
        overflowed = any(texts[at][-1].isdigit() for at in np.flatnonzero(np.isinf(numbers)).tolist())
        if not overflowed and not np.isnan(numbers).all():
            return pd.Series(numbers, dtype="Float64")
    elif all(map(BOOLEAN.fullmatch, texts)):
        return pd.Series([text.lower() == "true" for text in texts], dtype="boolean")
    elif any(text[:1] == "[" and _parse(text) is not text for text in texts) or all(
        _parse(text) is not text for text in texts
    ):
        parsed = column_of(list(map(_parse, texts)))
        if parsed.dtype == object:
            return parsed
    return pd.Series(texts, dtype="string")


def spell_column(column: pd.Series) -> pd.Series:
    """An object column as text: `12`, `2020-01-02`, `[1, 2]`, and text in quotes where it could be mistaken."""
    present = column.dropna()
    has_lists = any(type(value) is list for value in present)
    texts = [
        value if has_lists and type(value) is str and _parse(value) is value else _spell(value)
        for value in present
    ]
    return pd.Series(texts, index=present.index, dtype="string").reindex(column.index)


def frame_of_texts(records: Sequence[Mapping[str, str]]) -> pd.DataFrame:
    """Make a row of each mapping of texts, and type every column but the labels."""
    frame = frame_of_records(records)
    return parse_columns(frame, set(frame.columns) - {"label"})


def parse_columns(frame: pd.DataFrame, titles: Collection[str]) -> pd.DataFrame:
    """Type those columns of text for which the file declares no type."""
    parsed = frame.copy()
    for title in frame.columns.intersection(list(titles)):
        present = frame[title].dropna().map(as_text)
        present = present[present != ""]
        parsed[title] = parse_texts(present.tolist()).set_axis(present.index)
    return parsed


def _spell(value: Any) -> str:
    if type(value) is list:
        return f"[{', '.join(map(_spell, value))}]"
    return as_text(value) if isinstance(value, TEMPORAL) else json.dumps(value, ensure_ascii=False)


def _parse(text: str) -> Any:
    """The value that `_spell` spells exactly so, or else the text itself. So nothing is lost either way."""
    for parse in (_temporal, json.loads, lambda text: list(map(_temporal, text[1:-1].split(", ")))):
        with suppress(ValueError, OverflowError, RecursionError):
            value = parse(text)
            if text != "NaN" and _spell(storable(value)) == text:
                return value
    return text


def _temporal(text: str) -> date | time | timedelta:
    if not (found := _TEMPORAL.fullmatch(text)):
        raise ValueError(text)
    if found[4]:
        return timedelta(days=int(found[4]), seconds=float(found[5]))
    return (time if found[3] else datetime if found[2] else date).fromisoformat(text)
