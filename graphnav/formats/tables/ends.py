"""The two columns of a table that name the ends of each edge or pair."""

import re
from itertools import combinations

import numpy as np
import pandas as pd

from graphnav.formats.raw_graph import Mask, Positions
from graphnav.formats.tables.headers import is_number, named_ends, paired_titles
from graphnav.formats.tables.table import Column, Table

SAMPLE_ROWS = 5_000
_NOT_A_SOURCE = re.compile(r"(?i)id|index|#|no\.?|edge.?id|column_1|date|time|timestamp|year|weight|target")
_DATE = re.compile(r"(19|20)\d\d$|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b(?!\.)|\d\d?:\d\d")
_NOT_A_TARGET = re.compile(r"(?i)weight|value|count|type|source")


def choose_ends(
    table: Table,
    source: Column | None = None,
    target: Column | None = None,
    advice: str = "Choose with --source and --target.",
) -> tuple[int, int]:
    """The columns that the user chose, or those that the titles point to, or else the first two.

    Raises:
        InputError: There are not two columns, or the first two are unlikely to be the ends.
    """
    if len(table.titles) < 2:
        cause = "there is only one column, and two names are needed. Check --separator and --format."
        raise table.error(cause, None if table.cells.empty else 0)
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
        if not named and not _first_two_are_doubtful(table):
            return 0, 1
    raise table.error(f"which two columns name the nodes? They are {table.describe()}. {advice}")


def number_ends(table: Table, ends: tuple[int, int]) -> tuple[list[str], Positions, Positions]:
    """The names in order of first appearance, and each row's two positions among them."""
    (sources, source_names), (targets, target_names) = map(table.names, ends)
    joint, texts = pd.factorize(np.array(source_names + target_names, dtype=object))
    sources, targets = joint[sources], joint[len(source_names) :][targets]
    positions, order = pd.factorize(np.column_stack([sources, targets]).ravel())
    names = texts[order].tolist()
    return names, positions[::2].astype(np.int32), positions[1::2].astype(np.int32)


def gaps(table: Table, ends: tuple[int, int]) -> tuple[Mask, Mask]:
    """The rows in which an end is empty, and those in which one is marked as missing."""
    empty, marked = np.zeros((2, len(table.cells)), bool)
    for codes, names in map(table.names, ends):
        marked |= codes < 0
        if "" in names:
            empty |= codes == names.index("")
    return empty, marked


def _is_a_period(table: Table, ends: tuple[int, int]) -> bool:
    """Whether "start" and "end", or "from" and "to" over dates, come after two columns that may be the ends."""
    title, cell = table.titles[ends[0]].casefold(), "".join(map(str, table.cells[ends[0]].iloc[:1]))
    return min(ends) > 1 and (title == "start" or (title == "from" and bool(_DATE.match(cell))))


def _first_two_are_doubtful(table: Table) -> bool:
    width = len(table.titles)
    if table.has_titles:
        if _NOT_A_TARGET.fullmatch(table.titles[1]):
            return True
        if _NOT_A_SOURCE.fullmatch(table.titles[0]) and (width > 2 or table.titles[0].lower() == "target"):
            return True
    if width == 2:
        return False
    sample = table.cells.iloc[:SAMPLE_ROWS, :20]
    columns = [set(map(str, sample[at].dropna())) - {""} for at in sample.columns]

    if len(sample) == width > 3 and set.union(*columns) == {"0", "1"}:  # An adjacency matrix.
        return True

    def overlap(one: set[str], other: set[str]) -> float:
        return len(one & other) / max(1, min(len(one), len(other)))

    if overlap(columns[0], columns[1]) > 0.1:
        return False
    # The ends of edges share names. Numbers prove nothing, since weights may look like ids.
    texts = [column for column in columns if not all(map(is_number, column))]
    if any(overlap(*pair) > 0.3 for pair in combinations(texts, 2)):
        return True
    return not table.has_titles and width > 4 and any(column in texts for column in columns[2:])
