"""DIMACS files: shortest-path and flow problems with `a` lines, and colouring problems with `e` lines.

PACE's files, whose edges have no letter, are read too.
"""

import re
from dataclasses import replace

import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import (
    column_positions,
    header_and_body,
    names_in_use,
    numbered_names,
    require_filled,
    require_possible,
    whole_numbers,
)
from graphnav.formats.raw_graph import RawGraph, directions
from graphnav.formats.tables.rows import split_rows
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.table import Table

_VALUES = {"max": ["capacity"], "min": ["lower_bound", "capacity", "cost"]}


def read(file: File) -> RawGraph:
    """Read the arcs or edges, among the nodes that the `p` line declares. Arcs alone are a shortest-path problem."""
    data, comments = re.subn(rb"c(?<![^\r\n]c)[^\r\n]*", b" ", file.data)
    if not re.search(rb"[\r\n]\s*+[ae]\s", data):
        data = re.sub(rb"(?<![^\r\n])(?=[ \t]*\d)", b"e ", data)
    rows = split_rows(replace(file, data=data), SPACES)
    problem, line, body = header_and_body(file, rows)
    if problem[0] == "a":
        kind, nodes, edges, body = "sp", None, 0, rows[~rows.marked]
    elif len(problem) == 4 and problem[0] == "p":
        kind, (nodes, edges) = problem[1], whole_numbers(file, problem[2:], line)
        require_possible(file, nodes, edges, line)
    else:
        raise file.error("a line such as 'p sp NODES EDGES' should stand here.", line)

    titles = ["kind", "source", "target", *_VALUES.get(kind, ["weight"]), "column_5", "column_6"]
    table = Table.of(file, body, titles[:6])
    letters = table.text(0)
    if (odd := ~letters.isin(["a", "e", "n", "v", "d", "x"]).to_numpy()).any():
        raise table.error("a line should start with a, e, n or c.", odd.argmax())
    is_link = letters.isin(["a", "e"]).to_numpy()
    links, two_way = table[is_link], (letters == "e").to_numpy()[is_link]
    # Some colouring files list each edge once but count it in both directions.
    if not two_way.all() or 2 * len(two_way) != edges:
        links.require_rows(edges)
    if nodes is None:
        names, sources, targets = names_in_use(links, 1, 2)
    else:
        names = numbered_names(nodes)
        sources, targets = column_positions(links, 1, nodes), column_positions(links, 2, nodes)
    require_filled(links, 3)
    skipped = comments + rows.marked.sum() + len(table) - len(two_way)
    return RawGraph(
        names,
        sources,
        targets,
        pd.DataFrame(),
        links.attributes(leave_out=[0, 1, 2]),
        notes=(f"Skipped {counted(skipped, 'line')} of comments and parameters.",) if skipped else (),
        weight="weight" if kind == "sp" else None,
        **directions(two_way),
    )
