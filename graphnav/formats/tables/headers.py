"""Where a table starts: below any title lines, and below its header if it has one."""

import re
from itertools import zip_longest
from statistics import mode

import numpy as np

from graphnav.formats.tables.cells import NO_VALUE, is_number
from graphnav.formats.tables.rows import Rows
from graphnav.formats.tables.separators import SAMPLE_LINES
from graphnav.formats.tables.titles import ATTRIBUTES, KINDS, ROLES, means, named_ends, paired_titles

TITLE_LINES = 20

_UNIT = re.compile(r"[-–—=]*|\(\D*\)|\[\D*\]")


def find_header(
    rows: Rows, chosen: set[str], said: bool | None, *, spaced: bool
) -> tuple[list[str] | None, int]:
    """The titles, if any, and the position of the first row of data.

    `chosen` are titles that the user gave, in lower case. `said` is the user's word on whether there is a header.
    """
    if said is False or rows.marked.all():
        return None, 0
    places = np.flatnonzero(~rows.marked)[:SAMPLE_LINES].tolist()
    sample = list(rows[np.array(places)])
    # The last of the first comments is a header if it fits the rows below it, and they have none.
    at = next((at for at, place in enumerate(places) if place > at), None)
    if at is not None and not _is_header(sample[at], sample[at + 1 :], chosen):
        ((mark, *others),) = rows[places[at] - 1 : places[at]]
        sentence = spaced and not mark.strip(
            "#%"
        )  # It may have as many words as there are columns by chance.
        titles = others if sentence else [mark.lstrip("#% "), *others]
        says_so = (0, 1) in (named_ends(titles), paired_titles(titles))
        fits = said or says_so or (not sentence and _is_header(titles, sample[at:], chosen))
        if fits and len(titles) == len(sample[at]):
            places.insert(at, places[at] - 1)
            sample.insert(at, titles)
    top = _count_title_lines(sample, rows.lines[places].tolist(), chosen)
    first, *rest = sample[top:]
    if not (said or _is_header(first, rest, chosen)):
        return None, places[top - 1] + 1 if top else 0
    has_units = not said and [all(map(_UNIT.fullmatch, row)) for row in rest[:2]] == [True, False]
    return first, places[top + has_units] + 1


def _count_title_lines(rows: list[list[str]], lines: list[int], chosen: set[str]) -> int:
    """Lines are titles if they are set apart from a header or from a table that they cannot be rows of."""
    widths = [sum(map(bool, row)) for row in rows]
    usual = mode(reversed(widths))
    numbered = [any(row[:2]) and all(map(is_number, filter(None, row[:2]))) for row in rows]
    for at, row in enumerate(rows[:TITLE_LINES]):
        above, gap = set(widths[:at]), at > 0 and lines[at] > lines[at - 1] + 1
        if (gap or above != {widths[at]}) and _is_header(row, rows[at + 1 :], chosen):
            return at
        if usual not in above and (all(numbered[at:]) or (gap and above == {1} and widths[at] > 1)):
            return at
        if numbered[at] and widths[at] > 1:
            break
    return 0


def _is_header(row: list[str], below: list[list[str]], chosen: set[str]) -> bool:
    """A header says that it is one, or else it spans the table and is unlike the rows below it."""
    has_chosen = chosen and chosen <= set(map(str.casefold, row))
    if has_chosen or named_ends(row) or re.search(r":ID\b", " ".join(row)) or _labels_matrix(row, below):
        return True
    widths = [sum(map(bool, other)) for other in below or [row]]
    spans = mode(widths) - ("" in row) <= sum(map(bool, row)) <= max(map(len, below or [row]))
    names = {cell for other in below for cell in other[:2]} - {""}
    if not spans or any(map(is_number, row)) or all(map(_UNIT.fullmatch, row)) or names & {*row[:2]}:
        return False
    over_numbers = [
        not NO_VALUE.fullmatch(title)
        and {is_number(cell) for cell in cells if not NO_VALUE.fullmatch(cell)} == {True}
        for title, *cells in zip_longest(row, *below, fillvalue="")
    ]
    if all(over_numbers[:2]) or any(over_numbers[2:]):
        return True
    # "node1" is no title above "node7".
    if re.sub(r"\d+", "0", row[0]) in {re.sub(r"\d+", "0", name) for name in names}:
        return False
    known = sum(means(title, KINDS, ROLES, ATTRIBUTES) for title in row)
    twins = len(max(row, key=len)) > 2 and paired_titles(row) and not any(map(paired_titles, below))
    return bool(twins) or 2 * known > len(row)


def _labels_matrix(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row has an empty corner and then words, or lists the names that start the rows below it."""
    if len(below) < 2 or len(below[0]) < 3 or (is_number(row[0]) and len(row) == len(below[0])):
        return False
    names, labels = {other[0] for other in below}, row[1 - len(below[0]) :]
    empty_corner = not row[0] and all(labels) and not any(map(is_number, labels))
    return empty_corner or (len(names) == len(below) and names <= set(labels))
