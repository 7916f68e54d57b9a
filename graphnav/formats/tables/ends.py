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
    if source is None and target is None:
        named, twins = (
            (named_ends(table.titles), paired_titles(table.titles)) if table.has_titles else (None, None)
        )
        if named and not _is_a_period(table, named):
            return named
        if twins:
            return twins
        if not named and not _first_two_are_doubtful(table, two_mode):
            return 0, 1
    raise table.error(f"which two columns name the nodes? They are {table.describe()}. {advice}")


def gaps(table: Table, ends: tuple[int, int]) -> tuple[Mask, Mask]:
    """The rows in which an end is empty, and those in which one is marked as missing."""
    codes, texts = table.encoded(ends)
    return ((texts == "")[codes] & (codes != MISSING)).any(axis=1), (codes == MISSING).any(axis=1)


def _is_a_period(table: Table, ends: tuple[int, int]) -> bool:
    """Whether "start" and "end", or "from" and "to" over dates, come after two columns that may be the ends."""
    title, cell = table.titles[ends[0]].casefold(), "".join(table.sample(ends[0], 1))
    return min(ends) > 1 and (title == "start" or (title == "from" and bool(_DATE.match(cell))))


def _first_two_are_doubtful(table: Table, two_mode: bool) -> bool:
    width = len(table.titles)
    if table.has_titles:
        if _NOT_A_TARGET.fullmatch(table.titles[1]):
            return True
        if _NOT_A_SOURCE.fullmatch(table.titles[0]) and (width > 2 or table.titles[0].lower() == "target"):
            return True
    if width == 2:
        return False
    columns = [table.sample(at, SAMPLE_ROWS) for at in range(min(width, 20))]
    # Numbers prove nothing about ends, since weights may look like ids.
    texts = [at for at, column in enumerate(columns) if 2 * sum(map(is_number, column)) < len(column)]

    def overlap(one: set[str], other: set[str]) -> float:
        return len(one & other) / max(1, min(len(one), len(other)))

    if (
        width > 3
        and len(table) > 2
        and all(len(column - {"0", "1", "0.0", "1.0"}) < 2 for column in columns[1:])
    ):
        return True  # A matrix that is not square.
    if not table.has_titles and 2 in texts and overlap(columns[2], columns[0] | columns[1]) > 0.5:
        return True  # Lists of neighbours.
    if columns[1] <= _CONNECTORS or (
        texts == [1] and overlap(columns[0], columns[2]) > 0.5 and len(columns[1]) < len(columns[2])
    ):
        return True  # A relation between two nodes.
    if not table.has_titles and not texts and (width > 8 or 4 < width <= len(table) <= width + 1):
        return True  # Perhaps a matrix.
    if overlap(columns[0], columns[1]) > 0.1:
        return False
    if 0 in texts and 1 not in texts and not two_mode and (not table.has_titles or texts == [0]):
        return True  # A label, then numbers.
    if any(overlap(columns[one], columns[other]) > 0.3 for one, other in combinations(texts, 2)):
        return True
    return not table.has_titles and width > 4 and max(texts, default=0) > 1
