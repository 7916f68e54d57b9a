"""Text in a CSV cell: the apostrophe that keeps it text in a spreadsheet, put on and taken off."""

import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from graphnav.formats.literals import parse_texts

# How MySQL, PostgreSQL and OpenFlights write a missing value.
NULL = r"\N"

_FORMULA = re.compile(r"(?![-+]([0-9]++\.?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?\Z)[-=+@＝＋－＠]")


def guard(text: str) -> str:
    """Put an apostrophe before a formula, and before text that `clean` would change."""
    return f"'{text}" if _needs_guard(text) else text


def clean(cell: str) -> str:
    """Undo `guard`. Any other cell loses the spaces around it and gets its accents composed."""
    if cell.startswith("'") and _needs_guard(cell):
        return cell[1:]
    return unicodedata.normalize("NFC", cell.strip())


def guard_column(column: pd.Series) -> pd.Series:
    """Put an apostrophe before each value of a text column that would be read back as another type."""
    return "'" + column if _looks_typed(column.dropna().unique().tolist()) else column


def parse_column(texts: Sequence[str]) -> pd.Series:
    """Type the distinct cells of a column, undoing `guard_column`."""
    if all(text.startswith("'") for text in texts) and _looks_typed(texts):
        return pd.Series([text[1:] for text in texts], dtype="string")
    return parse_texts(texts)


def with_decimal_points(texts: list[str]) -> list[str]:
    """Respell a column of numbers with decimal commas, unless each comma could also mark thousands."""
    numbers = all(re.fullmatch("-?[0-9]+(,[0-9]+)?", text) for text in texts)
    if numbers and any(re.search("^-?0,|,(?![0-9]{3}$)", text) for text in texts):
        return [text.replace(",", ".") for text in texts]
    return texts


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return (
        bool(_FORMULA.match(bare))
        or bare != bare.strip()
        or bare == NULL
        or not unicodedata.is_normalized("NFC", bare)
    )


def _looks_typed(texts: Sequence[str]) -> bool:
    return not isinstance(parse_texts([text.lstrip("'") for text in texts]).dtype, pd.StringDtype)
