"""The default name of an input, and its description for the catalogue."""

import os
from pathlib import Path
from typing import Any

from graphnav.core.graph import Graph
from graphnav.errors import InputError
from graphnav.formats.files import PACKED_SUFFIXES, FilePath
from graphnav.formats.reading import read_graph


def default_name(data: object) -> str:
    """A file's name without its endings; for KONECT's `out.<name>`, that name."""
    if not isinstance(data, str | os.PathLike) or data == "-":
        raise InputError("Give the network a name, with --name.")
    path = _printable(data)
    path = path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path
    return path.name.removeprefix("out.") if path.name.startswith("out.") else path.stem or str(path)


def from_data(data: Any, **options: Any) -> tuple[Graph, str]:
    """Read a file, standard input, a NetworkX graph or a DataFrame. Also say which it was."""
    graph = read_graph(data, **options)
    if isinstance(data, str | os.PathLike):
        return graph, "standard input" if data == "-" else _printable(data).name
    return graph, f"a {type(data).__module__.partition('.')[0]} {type(data).__name__}"


def _printable(path: FilePath) -> Path:
    """A file's name may be any bytes, and Neo4j stores only Unicode."""
    return Path(os.fsencode(path).decode("utf-8", "backslashreplace"))
