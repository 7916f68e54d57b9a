"""A Graph as a file, in the format that its name tells."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TextIO

from graphnav.core.graph import Graph
from graphnav.errors import InputError, require_one_of
from graphnav.formats.detection import canonical_format
from graphnav.formats.export.atomic import write_all
from graphnav.formats.export.conversions import as_frames, unmerged, with_literals
from graphnav.formats.export.csv_files import write_typed
from graphnav.formats.export.geojson import write_geojson
from graphnav.formats.export.json_files import write_node_link
from graphnav.formats.export.xml_files import write_gexf, write_graphml
from graphnav.formats.files import PACKED_SUFFIXES, FilePath, plain_suffix
from graphnav.formats.hints import COST_COLUMN

EXPORT_FORMATS = ("csv", "tsv", "graphml", "gexf", "json", "parquet", "geojson")
_WRITERS = {"graphml": write_graphml, "gexf": write_gexf, "json": write_node_link, "geojson": write_geojson}


def write_graph(
    graph: Graph, path: FilePath, format: str | None = None, *, replace: bool = False
) -> list[Path]:
    """Write a graph in the format that the suffix names, packed if it ends in .gz, .bz2, .xz or .zip.

    CSV, TSV and Parquet put the nodes in a second file, NAME.nodes.csv. Returns the paths that were written.

    Raises:
        InputError: The format is unknown or cannot hold a character, or the file cannot be written.
        ConflictError: A file exists, and `replace` is not set.
    """
    path = Path(path).expanduser()
    if not format and plain_suffix(path)[1:] not in EXPORT_FORMATS:
        raise InputError(f"The name {path} tells no format. End it in .{', .'.join(EXPORT_FORMATS)}.")
    format = format or plain_suffix(path)
    # GeoJSON is written and never read, so it is not among the formats that have aliases.
    format = "geojson" if format.lower().lstrip(".") == "geojson" else canonical_format(format)
    require_one_of("export format", format, EXPORT_FORMATS)
    rows = unmerged(graph)
    writers: dict[Path, Callable[[TextIO], None]]
    if format in ("csv", "tsv"):
        separator = "," if format == "csv" else "\t"
        # Gephi joins the two tables on `id`, and reads each row's direction from `type`.
        nodes, links = as_frames(rows, "", keys=("id", "name"))
        title = "direction" if "type" in map(str.casefold, links.columns) else "type"
        links.insert(2, title, "Directed" if graph.directed else "Undirected", allow_duplicates=True)
        if graph.weight:
            links.insert(len(links.columns), COST_COLUMN, graph.weight, allow_duplicates=True)
        writers = {
            path: partial(write_typed, links, separator),
            _nodes_path(path): partial(write_typed, nodes, separator),
        }
    elif format == "parquet":
        from graphnav.formats.export.parquet_files import fits_parquet, write_parquet

        nodes, links = as_frames(*with_literals(rows, fits_parquet))
        writers = {path: partial(write_parquet, links), _nodes_path(path): partial(write_parquet, nodes)}
    else:
        writers = {path: partial(_WRITERS[format], rows)}
    write_all(writers, replace)
    return list(writers)


def _nodes_path(path: Path) -> Path:
    packing = path.suffix if path.suffix.lower() in PACKED_SUFFIXES else ""
    plain = Path(path.name.removesuffix(packing))
    return path.parent / f"{plain.stem}.nodes{plain.suffix}{packing}"
