"""The two columns of a table that name the ends of each edge or pair."""

import re
from itertools import combinations

import numpy as np

from graphnav.core.words import counted
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.cells import is_number
from graphnav.formats.tables.rows import MISSING
from graphnav.formats.tables.table import Column, Table
from graphnav.formats.tables.titles import ATTRIBUTES, KINDS, means, named_ends, paired_titles, word

SAMPLE_ROWS = 5_000
OTHER_SHAPES = "If a row is not one edge, say --format matrix, adjlist or sif."

_ROW_KEY = "|id|index|no|(edge|link|row|.*interaction)id|unnamed0|column1"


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
        InputError: There are not two columns, or the table speaks against the first two.
    """
    if len(table.titles) < 2:
        raise table.error("there is only one column, and two names are needed. Check --separator.", 0)
    if source is not None and target is not None:
        ends = table.find(source), table.find(target)
        if ends[0] == ends[1]:
            raise table.error(f"--source and --target are both column {table.label(ends[0])}. Choose two.")
        return ends
    titles = table.titles if table.has_titles else []
    named = named_ends(titles)
    # After two other columns, "start" and "end" or "from" and "to" over figures may be a period.
    late = named and min(named) > 1 and word(titles[named[0]]) in ("start", "from")
    period = named and late and not "".join(table.sample(named[0], 1))[:1].isalpha()
    if source is not None or target is not None:
        doubt = "only one was chosen"
    elif titled := paired_titles(titles) if period else named or paired_titles(titles):
        return titled
    elif not (doubt := "those titled like ends may be times" if period else _doubt(table, two_mode)):
        return 0, 1
    raise table.error(f"which two columns name the nodes? They are {table.describe()}, and {doubt}. {advice}")


def read_ends(table: Table, ends: tuple[int, int], *, skip_empty: bool) -> tuple[Table, RawGraph]:
    """The rows that have both ends, and their edges. Raises InputError for an empty end, unless `skip_empty`."""
    positions, names = table.names(*ends)
    columns = [table.label(at) for at in ends]
    empty = (positions == names.index("")).any(axis=0) if "" in names else np.False_
    if (skipped := empty | (np.minimum(*positions) == MISSING)).any():
        if skipped.all():
            raise table.error(f"every row lacks a name in column {columns[0]} or {columns[1]}.")
        if empty.any() and not skip_empty:
            advice = "Mend the row, or skip such rows with --missing ''."
            raise table.error(f"an edge needs two names, and one is missing. {advice}", empty.argmax())
        table = table[~skipped].noting(f"Skipped {counted(skipped.sum(), 'row')} in which a name is missing.")
        positions, names = table.names(*ends)
    note = f"Edges run from column {columns[0]} to column {columns[1]}."
    return table, RawGraph(names, positions[0], positions[1], notes=(*table.notes, note))


def _doubt(table: Table, two_mode: bool) -> str:
    """What speaks against the first two columns as the ends, or "" if nothing does."""
    (first, second, *others), titled = map(word, table.titles), table.has_titles
    unfit_first = f"target|{ATTRIBUTES}|{_ROW_KEY}" if others else "target"
    if titled and (re.fullmatch(unfit_first, first) or re.fullmatch(f"source|{ATTRIBUTES}", second)):
        return "the first two are not titled like nodes"
    if not others:
        return ""
    rows, width = table.cells.shape
    columns = [table.sample(at, SAMPLE_ROWS) for at in range(min(width, 20))]
    # Numbers that two columns share prove nothing, since weights may look like ids.
    texts = [at for at, column in enumerate(columns) if 2 * sum(map(is_number, column)) < len(column)]

    def shared(one: int, other: int) -> float:
        return len(columns[one] & columns[other]) / max(1, min(len(columns[one]), len(columns[other])))

    binary = width > 3 and rows > 2 and set().union(*columns[1:]) <= {"0", "1", "0.0", "1.0"}
    labelled = any(len(column) > 2 and column <= set(table.titles) for column in columns)
    if binary or labelled or (not titled and not texts and (width > 8 or 4 < width <= rows <= width + 1)):
        return "they look like a matrix"
    later = [] if titled else [at for at in texts if at > 1]
    if 2 in later and max(shared(0, 2), shared(1, 2)) > 0.5:
        return "the third names nodes too"
    if shared(0, 1) > 0.1 or all(means(title, KINDS) for title in (first, second)):
        return ""
    unlike = (0 in texts) != (1 in texts) and not two_mode
    richer = any(len(columns[at]) >= len(columns[1]) for at in later)
    rivals = any(shared(*pair) > 0.3 for pair in combinations(texts, 2))
    return "the first two share few names or none" if unlike or richer or rivals else ""
