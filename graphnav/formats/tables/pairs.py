"""Files of node names: pairs to find paths between, and routes that people took."""

import re

import numpy as np

from graphnav.core.graph import NamedPairs
from graphnav.formats.files import LINE_END, FilePath, read_file
from graphnav.formats.tables.delimited import SPACES, sample_lines, split_line, without_comments
from graphnav.formats.tables.ends import choose_ends, gaps, number_ends
from graphnav.formats.tables.table import Layout, read_table

BACK = "<"
_FINISHED_PATH = re.compile(r"[0-9a-f]{16}\t\d+\t\d+\t([^\t]+)")


def read_pairs(source: FilePath) -> NamedPairs:
    """Read a file, or "-" for standard input, like any edge list but with order, direction and repeats kept.

    Raises:
        InputError: The file is missing or malformed, or a row lacks a name.
    """
    file = read_file(source)
    table = read_table(file, Layout())
    ends = choose_ends(table, advice="Title them source and target.")
    if (lacking := np.logical_or(*gaps(table, ends))).any():
        raise table.error("a pair needs two names, and one is missing.", lacking.argmax())
    names, sources, targets = number_ends(table, ends)
    name, lines = file.name, table.cells.index
    return NamedPairs(names, np.column_stack([sources, targets]), lambda pair: f"{name}, line {lines[pair]}")


def read_routes(source: FilePath) -> list[list[str]]:
    """Read one route a line, its names separated by tabs, semicolons, commas or spaces.

    Wikispeedia's paths_finished.tsv is read too: each back click becomes the page that it returns to.

    Raises:
        InputError: The file is missing or holds no route.
    """
    file = read_file(source)
    file.text()
    data, _ = without_comments(file)
    sample = [text for _, _, text in sample_lines(data)]
    if not sample:
        raise file.error("there are only comments, and no routes.")
    lines = LINE_END.split(data.decode())
    if all(map(_FINISHED_PATH.match, sample)):
        return [
            _without_back_clicks(found[1].split(";")) for found in map(_FINISHED_PATH.match, lines) if found
        ]
    holding = {mark: sum(mark in text.strip() for text in sample) for mark in "\t;,"}
    separator = max(holding, key=holding.__getitem__)
    if 2 * holding[separator] < max(1, sum(" " in text.strip() for text in sample)):
        separator = SPACES
    routes = ([name for name in split_line(text, separator) if name] for text in lines)
    return [route for route in routes if route]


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
