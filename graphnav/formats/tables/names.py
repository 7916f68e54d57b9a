"""Node names that were probably damaged on the way. They are pointed out, and never changed."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import filterfalse

from graphnav.core.words import counted
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.table import Table

# Whole numbers as R, pandas and spreadsheets write them: 1e+05, 2.0 and 1,001.
_REFORMATTED = re.compile(r"(\d{1,15}\.0+|\d(?:[.,]\d+)?[eE]\+\d\d)|\d{1,3}(?:[,.\xa0]\d{3}){1,2}")


def require_one_spelling(table: Table, raw: RawGraph, advice: str) -> None:
    """Refuse a number that names two nodes, such as 2 and 2.0."""
    reformatted = list(_reformatted(raw.names))
    known = set(raw.names) if reformatted and all(name[0].isdecimal() for name in raw.names) else set()
    for found in reformatted:
        plain = f"{float(found[1].replace(',', '.')):.15g}" if found[1] else re.sub(r"\D", "", found[0])
        if plain in known and plain != found[0]:
            node = raw.names.index(found[0])
            row = ((raw.sources == node) | (raw.targets == node)).argmax()
            raise table.error(f"are {found[0]!r} and {plain!r} one node? {advice}", row)


def _reformatted(names: list[str]) -> Iterator[re.Match[str]]:
    return filter(None, map(_REFORMATTED.fullmatch, filterfalse(str.isdecimal, names)))


def notes_on_names(names: list[str]) -> list[str]:
    notes = []
    if found := next(_reformatted(names), None):
        notes.append(
            f"A spreadsheet may have rounded or reformatted ids such as {found[0]!r}, which are kept as they are. "
            "If so, export the ids as text, and load again."
        )
    # One call for all names is ten times faster than a call for each.
    folded = unicodedata.normalize("NFKC", "\0".join([*names, ""])).casefold().replace(".\0", "\0")
    spellings = re.sub("[\u00ad\u200b\u2060\ufeff]", "", folded).split("\0")[:-1]
    if surplus := len(names) - len(set(spellings)):
        last = dict(zip(spellings, names, strict=True))
        pairs = zip(names, map(last.get, spellings), strict=True)
        one, other = next(pair for pair in pairs if pair[0] != pair[1])
        notes.append(
            f"{one!r} and {other!r} differ only in letter case, width, a full stop, a no-break space or an "
            f"invisible character, and are kept as two nodes ({counted(surplus, 'such pair')}). "
            "If they are one, spell them alike and load again."
        )
    return notes
