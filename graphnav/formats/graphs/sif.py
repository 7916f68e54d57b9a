"""Cytoscape's simple interaction format: on each line a node, a kind of interaction, and its targets."""

from graphnav.formats.files import File
from graphnav.formats.graphs.adjacency_lists import nodes_named, word_lists
from graphnav.formats.graphs.records import Edge, graph_of_records
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.separators import SPACES
from graphnav.formats.tables.titles import named_ends


def read(file: File) -> RawGraph:
    """As in Cytoscape, a tab anywhere in the file makes spaces part of the names."""
    lists, notes = word_lists(file, "\t" if b"\t" in file.data else SPACES)
    if lists and named_ends(lists[0][1]) == (0, 2):
        lists, notes = lists[1:], [*notes, "Skipped 1 title line."]
    for line, words in lists:
        if len(words) == 2:
            raise file.error("a line needs a node, an interaction and targets, or a node alone.", line)
    edges = [
        Edge(words[0], to, {"interaction": words[1]}, None, line) for line, words in lists for to in words[2:]
    ]
    names = (name for _, words in lists for name in (words[0], *words[2:]))
    return graph_of_records(nodes_named(names), edges, None, file.error).noting(*notes)
