"""A Graph as a file, in the format that its name tells."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd

from graphnav.core.graph import Graph
from graphnav.errors import InputError, require_one_of
from graphnav.formats.detection import canonical_format
from graphnav.formats.export.atomic import write_all
from graphnav.formats.export.conversions import to_pandas
from graphnav.formats.export.csv_files import write_typed
from graphnav.formats.export.json_files import write_node_link
from graphnav.formats.export.xml_files import write_gexf, write_graphml
from graphnav.formats.files import PACKED_SUFFIXES, FilePath, plain_suffix
from graphnav.formats.values import frame_of, titled_columns, typed_column

EXPORT_FORMATS = ("csv", "tsv", "graphml", "gexf", "json")


def write_graph(
    graph: Graph, path: FilePath, format: str | None = None, *, replace: bool = False
) -> list[Path]:
    """Write a graph in the format that the suffix names, packed if it ends in .gz, .bz2, .xz or .zip.

    CSV and TSV put the nodes in a second file, NAME.nodes.csv. Returns the paths that were written.

    Raises:
        InputError: The format is unknown or cannot hold a character, or the file cannot be written.
        ConflictError: A file exists, and `replace` is not set.
    """
    path = Path(path).expanduser()
    if not format and plain_suffix(path)[1:] not in EXPORT_FORMATS:
        raise InputError(f"The name {path} tells no format. End it in .{', .'.join(EXPORT_FORMATS)}.")
    format = canonical_format(format or plain_suffix(path))
    require_one_of("export format", format, EXPORT_FORMATS)
    writers: dict[Path, Callable[[IO[str]], None]]
    if format in ("csv", "tsv"):
        separator = "," if format == "csv" else "\t"
        writers = {
            path: lambda stream: write_typed(_edge_table(graph), 2, stream, separator),
            _nodes_path(path): lambda stream: write_typed(to_pandas(graph)[0], 1, stream, separator),
        }
    else:
        writers = {
            path: partial(
                {"graphml": write_graphml, "gexf": write_gexf, "json": write_node_link}[format], graph
            )
        }
    write_all(writers, replace)
    return list(writers)


def _edge_table(graph: Graph) -> pd.DataFrame:
    """The edges with Gephi's column for direction, then a self-loop for each node that has no edge."""
    edges = to_pandas(graph)[1]
    lone = np.flatnonzero(graph.degrees == 0)
    rows = len(edges) + len(lone)
    columns = [(title, typed_column(column).reindex(range(rows))) for title, column in titled_columns(edges)]
    for _, ends in columns[:2]:
        ends.iloc[len(edges) :] = [graph.names[node] for node in lone]
    title = "direction" if "type" in (title.casefold() for title, _ in columns) else "type"
    columns.insert(
        2, (title, pd.Series(["Directed" if graph.directed else "Undirected"] * rows, dtype="string"))
    )
    return frame_of(columns, rows)


def _nodes_path(path: Path) -> Path:
    packing = path.suffix if path.suffix.lower() in PACKED_SUFFIXES else ""
    plain = Path(path.name.removesuffix(packing))
    return path.parent / f"{plain.stem}.nodes{plain.suffix}{packing}"
