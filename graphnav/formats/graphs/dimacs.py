"""DIMACS files: shortest-path and flow problems with `a` lines, and colouring problems with `e` lines."""

import re
from dataclasses import replace

import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import (
    HeaderAndBody,
    column_positions,
    numbered_names,
    require_filled,
    require_possible,
    whole_numbers,
)
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.delimited import SPACES
from graphnav.formats.tables.parsing import read_cells
from graphnav.formats.tables.table import Table

_VALUES = {"max": ["capacity"], "min": ["lower_bound", "capacity", "cost"]}


def read(file: File) -> RawGraph:
    """Read the nodes that the `p` line declares, and the arcs or edges."""
    file.text()
    problem, line, body, body_line = HeaderAndBody.of(re.sub(rb"c(?<![^\r\n]c)[^\r\n]*", b" ", file.data))
    if len(problem) != 4 or problem[0] != "p":
        raise file.error("a line such as 'p sp NODES EDGES' should stand here.", line)
    nodes, edges = whole_numbers(file, problem[2:], line)
    require_possible(file, nodes, edges, line)

    titles = ["kind", "source", "target", *_VALUES.get(problem[1], ["weight"]), "column_5", "column_6"]
    table = Table(read_cells(file, body, body_line, SPACES, 6), titles[:6], False, file)
    if (odd := ~table.cells[0].isin(["a", "e", "n", "v", "d", "x"]).to_numpy()).any():
        raise table.error("a line should start with a, e, n or c.", odd.argmax())
    links = replace(table, cells=table.cells[table.cells[0].isin(["a", "e"])])
    # Some colouring files list each edge once but count it in both directions.
    directed = bool((links.cells[0] == "a").any())
    if directed or 2 * len(links.cells) != edges:
        links.require_rows(edges)
    sources, targets = column_positions(links, 1, nodes), column_positions(links, 2, nodes)
    require_filled(links, 3)
    skipped = len(table.cells) - len(links.cells)
    return RawGraph(
        numbered_names(nodes),
        sources,
        targets,
        pd.DataFrame(),
        links.attributes(leave_out=[0, 1, 2]),
        directed,
        (links.cells[0] == "e").to_numpy(),
        (f"Skipped {counted(skipped, 'line')} on the problem's nodes and parameters.",) if skipped else (),
    )
