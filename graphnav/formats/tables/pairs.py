"""Files of node names: single nodes, pairs to find paths between, and routes that people took."""

import re
from collections.abc import Container

import numpy as np

from graphnav.core.graph import NamedPairs
from graphnav.formats.files import FilePath, read_file
from graphnav.formats.graphs.adjacency_lists import word_lists
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.cells import is_number
from graphnav.formats.tables.ends import choose_ends
from graphnav.formats.tables.headers import TITLE_LINES
from graphnav.formats.tables.layout import Layout, read_table
from graphnav.formats.tables.rows import split_rows
from graphnav.formats.tables.separators import list_separator, sample_lines
from graphnav.formats.tables.stray_rows import require_no_stray_row
from graphnav.formats.tables.titles import KEYS, means

BACK = "<"
_FINISHED_PATH = re.compile(r"[0-9a-f]{16}\t\d+\t\d+\t([^\t]+)")


def read_names(path: FilePath, known: Container[str] = ()) -> list[str]:
    """Read one name a line, in order and with repeats, or the column of names in a table with a header.

    A line such as `name` or `source` is a header, unless it is among the `known` names. Titles may stand above it.

    Raises:
        InputError: The file is missing or holds no name.
    """
    file = read_file(path)
    if file.binary:
        table = read_table(file, Layout(header=False))
        rows = [table.row(row) for row in range(len(table))]
        rows = [table.titles, *rows] if table.has_titles else rows
    else:
        # A name may hold any separator. Only a header, or one at the end of every line, shows that it is one.
        lines = sample_lines(file.data)
        marks = [
            mark
            for line in lines[:TITLE_LINES]
            for mark in ",;"
            if mark in line and any(map(_is_name_title, line.split(mark)))
        ]
        marks += [mark for mark in ",;" if all(line.rstrip().endswith(mark) for line in lines)]
        split = split_rows(file, [*marks, "\t"][0])
        listed = zip(split, split.marked, strict=True)
        rows = [row for row, marked in listed if not marked or re.fullmatch(r"#\w+", row[0])]
    start, at = _first_name(rows, known)
    names = [row[at] for row in rows[start:] if row[at:] and row[at]]
    if not names:
        raise file.error("there are no names.")
    return names


def _first_name(rows: list[list[str]], known: Container[str]) -> tuple[int, int]:
    """The row and the column at which the names start."""
    for start, row in enumerate(rows[:TITLE_LINES]):
        if any(cell in known or is_number(cell) for cell in row[:1]):
            numbers = [other[0] for other in rows[start:] if other[0]]
            # Words above numbers are titles, whatever they say.
            return start if len(numbers) > 1 and all(map(is_number, numbers)) else 0, 0
        titled = [at for at, cell in enumerate(row) if _is_name_title(cell) and cell not in known]
        # Further down, the word may be a name, unless an empty row is above it or a known name below.
        if titled and (
            not start
            or not any(rows[start - 1])
            or any(cell in known for other in rows[start + 1 : start + 2] for cell in other)
        ):
            return start + 1, titled[0]
    return 0, 0


def _is_name_title(cell: str) -> bool:
    return means(cell, KEYS, "source|target|origin|destination|from|to")


def read_pairs(source: FilePath) -> NamedPairs:
    """Read a file, or "-" for standard input, like any edge list but with order, direction and repeats kept.

    Raises:
        InputError: The file is missing or malformed, or a row lacks a name.
    """
    table = read_table(read_file(source), Layout())
    ends = choose_ends(table, advice="Title them source and target.")
    positions, names = table.names(*ends)
    if (lacking := (np.array([*names, ""], object)[positions] == "").any(axis=0)).any():
        raise table.error("a pair needs two names, and one is missing.", lacking.argmax())
    if table.has_titles:
        raw = RawGraph(names, positions[0], positions[1])
        require_no_stray_row(table, ends, raw, "Remove it or, if it is a pair, remove the header.")
    return NamedPairs(names, np.ascontiguousarray(positions.T))


def read_routes(source: FilePath) -> list[list[str]]:
    """Read one route a line, its names separated by tabs, semicolons, commas or spaces.

    Wikispeedia's paths_finished.tsv is read too: each back click becomes the page that it returns to.

    Raises:
        InputError: The file is missing or holds no route.
    """
    file = read_file(source)
    if file.binary:
        raise file.error("routes are read from text, one a line. Save the file as CSV.")
    if all(map(_FINISHED_PATH.match, sample_lines(file.data))):
        paths = filter(None, map(_FINISHED_PATH.match, file.lines()))
        return [_without_back_clicks(found[1].split(";")) for found in paths]
    lists, _ = word_lists(file, list_separator(file.data))
    if not lists:
        raise file.error("there are only comments, and no routes.")
    return [route for _, route in lists]


def _without_back_clicks(clicks: list[str]) -> list[str]:
    route: list[str] = []
    history: list[str] = []
    for click in clicks:
        if click != BACK:
            history.append(click)
        elif len(history) > 1:
            history.pop()
        route += history[-1:]
    return route
