"""Adjacency lists: on each line a node, then its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import replace

from graphnav.core.words import counted
from graphnav.formats.files import File
from graphnav.formats.graphs.records import Edge, Node, graph_of_records
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.rows import split_rows
from graphnav.formats.tables.separators import list_separator


def read(file: File) -> RawGraph:
    """A colon or an arrow may follow the first node."""
    data = re.sub(
        rb"(?<![^\r\n])([^\s,;:]++) ?(?::|->)(?=\s|\Z)",
        rb"\1" + list_separator(file.data).encode(),
        file.data,
    )
    lists, notes = word_lists(replace(file, data=data), list_separator(file.data))
    edges = [Edge(words[0], neighbour, {}, None, line) for line, words in lists for neighbour in words[1:]]
    names = (name for _, words in lists for name in words)
    return graph_of_records(nodes_named(names), edges, None, file.error).noting(*notes)


def word_lists(file: File, separator: str) -> tuple[list[tuple[int, list[str]]], list[str]]:
    """Each line's number and the cells that are not empty, and a note on the comments."""
    rows = split_rows(file, separator)
    kept = rows[~rows.marked & (rows.filled > 0)]
    lists = [(line, list(filter(None, row))) for line, row in zip(kept.lines.tolist(), kept, strict=True)]
    skipped = [f"Skipped {counted(rows.marked.sum(), 'comment line')}."] if rows.marked.any() else []
    return lists, [*rows.notes, *skipped]


def nodes_named(names: Iterator[str]) -> list[Node]:
    return [Node(name, {}) for name in dict.fromkeys(names)]
