"""TNTP road networks: metadata in angle brackets, titles after a tilde, then a link a line, ended by a semicolon."""

import re
from dataclasses import replace

import pandas as pd

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.graphs.numbered import names_in_use, require_filled
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.rows import split_rows
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.table import Table

# The format fixes the order of the columns; files spell their titles in many ways.
_TITLES = ["init_node", "term_node", "capacity", "length", "free_flow_time"]
_TITLES += ["b", "power", "speed", "toll", "link_type"]


def read(file: File) -> RawGraph:
    """Read the links. None of their numbers is the cost, which in this format depends on the traffic."""
    declared = re.search(rb"<NUMBER OF LINKS>\s*(\d{1,18})", file.data)
    if not declared:
        raise file.error("this TNTP file has no <NUMBER OF LINKS>. Load the network's file, NAME_net.tntp.")
    body, skipped = re.subn(rb"(?<![^\r\n])[ \t]*[<~][^\r\n]*", b"", file.data)
    rows = split_rows(replace(file, data=body.replace(b";", b" ")), SPACES)
    table = Table.of(file, rows[~rows.marked], _TITLES)
    table.require_rows(int(declared[1]), exactly=True)
    for at in range(2, len(table.titles)):
        require_filled(table, at)
    names, sources, targets = names_in_use(table, 0, 1)
    note = f"Skipped {counted(skipped, 'line')} of metadata and comments."
    raw = RawGraph(names, sources, targets, pd.DataFrame(), table.attributes([0, 1]), True, notes=(note,))
    first_through = re.search(rb"<FIRST THRU NODE>\s*(\d{1,18})", file.data)
    zones = pd.Series(list(map(int, names))) < (int(first_through[1]) if first_through else 0)
    if not zones.any():
        return raw
    return replace(raw, node_attributes=zones.to_frame("zone")).noting(
        f"Marked {counted(zones.sum(), 'node')} as zone, where trips only begin or end. "
        "--where-node zone=false keeps routes from passing through them."
    )
