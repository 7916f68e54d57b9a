"""Text in a CSV cell: the apostrophe that keeps it text in a spreadsheet, put on and taken off."""

import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from graphnav.formats.literals import parse_texts

# How MySQL, PostgreSQL and OpenFlights write a missing value.
NULL = r"\N"
# What other programs write for one. These are kept, since "NA" is also a name.
NO_VALUE = re.compile(r"(?i)|-|\?|\\N|#?n/?a|nan|null|none|inf")

_FORMULA = re.compile(r"(?![-+]([0-9]++\.?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?\Z)[-=+@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?([0-9]++(,[0-9]++|\.[0-9]*+)?|\.[0-9]++)([eE][-+]?[0-9]++)?")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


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


def parse_decimal_commas(texts: list[str]) -> pd.Series:
    """Type a column that may have decimal commas. It stays text if each comma or point could mark thousands."""
    marked = [text for text in texts if not re.fullmatch("-?[0-9]+", text)]
    if marked and all(re.fullmatch("-?[1-9][0-9]{0,2}[.,][0-9]{3}", text) for text in marked):
        return pd.Series(texts, dtype="string")
    commas = all(re.fullmatch("-?[0-9]+,[0-9]+", text) for text in marked)
    return parse_column([text.replace(",", ".") for text in texts] if commas else texts)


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
