"""The two columns of a table that name the ends of each edge or pair."""

import re
from itertools import combinations

from graphnav.formats.raw_graph import Mask
from graphnav.formats.tables.headers import is_number, named_ends, paired_titles
from graphnav.formats.tables.rows import MISSING
from graphnav.formats.tables.table import Column, Table

SAMPLE_ROWS = 5_000
OTHER_SHAPES = "If a row is not one edge, say --format matrix, adjlist or sif."
_NOT_A_SOURCE = re.compile(
    r"(?i)id|index|#|no\.?|(edge|link|row|.*interaction).?id|unnamed: 0|column_1|date|time|timestamp|year|weight|target"
)
_DATE = re.compile(r"(19|20)\d\d$|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b(?!\.)|\d\d?:\d\d")
_BINARY = {"0", "1", "0.0", "1.0"}
_CONNECTORS = {"->", "<-", "<->", "--", "-", "=>", "→", ":", "pp", "pd"}
_NOT_A_TARGET = re.compile(r"(?i).*weight.*|value|count|type|source")


def choose_ends(
    table: Table,
    source: Column | None = None,
    target: Column | None = None,
    *,
    two_mode: bool = False,
    advice: str = f"Choose with --source and --target. {OTHER_SHAPES}",
) -> tuple[int, int]:
    """The columns that the user chose, or those that the titles point to, or else the first two.

    Raises:
        InputError: There are not two columns, or the first two are unlikely to be the ends.
    """
    if len(table.titles) < 2:
        cause = "there is only one column, and two names are needed. Check --separator."
        raise table.error(cause, 0)
    if source is not None and target is not None:
        ends = table.find(source), table.find(target)
        if ends[0] == ends[1]:
            raise table.error(f"--source and --target are both column {table.label(ends[0])}. Choose two.")
        return ends
    doubt = None
    if source is None and target is None:
        titles = table.titles if table.has_titles else []
        if (named := named_ends(titles)) and not _is_a_period(table, named):
            return named
        if paired := paired_titles(titles):
            return paired
        if not named and not (doubt := _doubt(table, two_mode)):
            return 0, 1
    seen = f"They are {table.describe()}{f', and {doubt}' if doubt else ''}."
    raise table.error(f"which two columns name the nodes? {seen} {advice}")


def gaps(table: Table, ends: tuple[int, int]) -> tuple[Mask, Mask]:
    """The rows in which an end is empty, and those in which one is marked as missing."""
    codes, texts = table.encoded(ends)
    return ((texts == "")[codes] & (codes != MISSING)).any(axis=1), (codes == MISSING).any(axis=1)


def _is_a_period(table: Table, ends: tuple[int, int]) -> bool:
    """Whether "start" and "end", or "from" and "to" over dates, come after two columns that may be the ends."""
    title, cell = table.titles[ends[0]].casefold(), "".join(table.sample(ends[0], 1))
    return min(ends) > 1 and (title == "start" or (title == "from" and bool(_DATE.match(cell))))


def _doubt(table: Table, two_mode: bool) -> str | None:
    """Why the first two columns may not be the ends, if there is a reason."""
    (first, second, *others), titled = table.titles, table.has_titles
    if titled and (
        _NOT_A_TARGET.fullmatch(second)
        or (_NOT_A_SOURCE.fullmatch(first) and (others or first.lower() == "target"))
    ):
        return "the first two are not titled like nodes"
    if not others:
        return None
    columns = [table.sample(at, SAMPLE_ROWS) for at in range(min(len(table.titles), 20))]
    # Numbers that two columns share prove nothing, since weights may look like ids.
    texts = [at for at, column in enumerate(columns) if 2 * sum(map(is_number, column)) < len(column)]
    rows, width = table.cells.shape

    def overlap(one: int, other: int) -> float:
        return len(columns[one] & columns[other]) / max(1, min(len(columns[one]), len(columns[other])))

    binary = width > 3 and rows > 2 and all(len(column - _BINARY) < 2 for column in columns[1:])
    if binary or (not titled and not texts and (width > 8 or 4 < width <= rows <= width + 1)):
        return "they look like a matrix"
    if not titled and 2 in texts and max(overlap(0, 2), overlap(1, 2)) > 0.5:
        return "the third names nodes too"
    if columns[1] <= _CONNECTORS or (
        texts == [1] and overlap(0, 2) > 0.5 and len(columns[1]) < len(columns[2])
    ):
        return "the second looks like a kind of link"
    if overlap(0, 1) > 0.1:
        return None
    label_and_numbers = (texts == [0] if titled else 0 in texts and 1 not in texts) and not two_mode
    names_elsewhere = any(overlap(*pair) > 0.3 for pair in combinations(texts, 2))
    if label_and_numbers or names_elsewhere or (not titled and width > 4 and max(texts, default=0) > 1):
        return "the first two share few names or none"
    return None
