"""A Graph as a file, a NetworkX graph or DataFrames, and tables as CSV."""

import bz2
import gzip
import io
import json
import lzma
import math
import re
import secrets
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from graphnav.errors import ConflictError, InputError, require_one_of
from graphnav.formats.cells import guard, guard_column
from graphnav.formats.detection import canonical_format
from graphnav.formats.files import PACKED_SUFFIXES, FilePath, plain_suffix
from graphnav.formats.markup_writing import write_gexf, write_graphml
from graphnav.formats.records import edge_records, node_records
from graphnav.formats.values import as_text, frame_of, typed_column
from graphnav.graph import Graph

if TYPE_CHECKING:
    import networkx as nx

_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]|^(#|%|```|sep=)')
EXPORT_FORMATS = ("csv", "tsv", "graphml", "gexf", "json")
_PACKERS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.open, compresslevel=6),
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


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
            path: lambda stream: _write_typed(_edge_table(graph), 2, stream, separator),
            _nodes_path(path): lambda stream: _write_typed(to_pandas(graph)[0], 1, stream, separator),
        }
    else:
        writers = {
            path: partial({"graphml": write_graphml, "gexf": write_gexf, "json": _write_json}[format], graph)
        }
    try:
        write_all(writers, replace)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    return list(writers)


def to_networkx(graph: Graph) -> "nx.Graph[str]":
    """An undirected NetworkX graph with every property that is set.

    NetworkX keeps no arrow, so each edge also gets `source`: the end that `reward_forward` leaves.
    """
    import networkx as nx

    result: nx.Graph[str] = nx.Graph()
    result.add_nodes_from(node_records(graph))
    oriented = graph.directed or "reward_forward" in graph.edge_properties
    result.add_edges_from(
        (source, target, {"source": source} | values if oriented else values)
        for source, target, values in edge_records(graph)
    )
    return result


def to_pandas(graph: Graph) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The nodes, which start with `name`, and the edges, which start with `source` and `target`."""
    names = pd.Series(graph.names, dtype="str")
    ends = [("source", names.take(graph.sources)), ("target", names.take(graph.targets))]
    return (
        frame_of([("name", names), *_columns(graph.node_properties)], len(names)),
        frame_of([*ends, *_columns(graph.edge_properties)], len(graph.sources)),
    )


def write_table(frame: pd.DataFrame, stream: IO[str], separator: str = ",") -> None:
    """Write CSV with a header. Text that a spreadsheet would run as a formula follows an apostrophe."""
    columns = [[_quoted(guard(title)), *_cells(column)] for title, column in _columns(frame)]
    _write_rows(columns, stream, separator)


def write_paths(tables: Iterable[pd.DataFrame], stream: IO[str]) -> None:
    """Write tables of paths as one CSV, in which each `path` is a JSON list of names."""
    for number, table in enumerate(tables):
        if not number:
            write_table(table.head(0), stream)
        # A whole column is encoded and quoted at once, which is several times faster than cell by cell.
        # Within a name every quote is escaped, so none can pass for the text between two records.
        records = table[["path"]].to_json(orient="records", force_ascii=False).replace('"', '""')
        lists = f"}},{records[1:-2]}".split('},{""path"":')[1:]
        paths = ["" if text == "null" else f'"{text}"' for text in lists]
        _write_rows(
            [paths if title == "path" else _cells(column) for title, column in _columns(table)], stream, ","
        )


def _write_rows(columns: list[list[str]], stream: IO[str], separator: str) -> None:
    rows = map(separator.join, zip(*columns, strict=True))
    while batch := list(islice(rows, 100_000)):
        stream.write("\n".join(batch) + "\n")


def _columns(frame: pd.DataFrame) -> list[tuple[str, pd.Series]]:
    return [(str(title), column) for title, column in frame.items()]


def _cells(column: pd.Series) -> list[str]:
    if column.dtype == object:
        column = column.map(as_text, na_action="ignore")
    codes, values = pd.factorize(column)
    texts = values.tolist() if isinstance(values.dtype, pd.StringDtype) else map(as_text, values.tolist())
    plain = [text if text.isascii() and text.isalnum() else _quoted(guard(text)) for text in texts]
    cells: list[str] = np.array([*plain, ""], dtype=object)[codes].tolist()
    return cells


def _quoted(text: str) -> str:
    """Quote more than the csv module would: what could pass for a comment or for another separator."""
    if _NEEDS_QUOTES.search(text):
        return '"' + text.replace('"', '""') + '"'
    return text


def _write_typed(frame: pd.DataFrame, name_columns: int, stream: IO[str], separator: str) -> None:
    """Write a table whose properties come back with the types that they have."""
    columns = _columns(frame)
    for at, (title, column) in enumerate(columns):
        column = typed_column(column)
        if isinstance(column.dtype, pd.StringDtype):
            if "\0" in "".join(column.dropna().tolist()):
                raise InputError(f"CSV cannot hold the NUL character in column {title!r}. Export as JSON.")
            columns[at] = title, column if at < name_columns else guard_column(column)
    write_table(frame_of(columns, len(frame)), stream, separator)


def _edge_table(graph: Graph) -> pd.DataFrame:
    """The edges with Gephi's column for direction, then a self-loop for each node that has no edge."""
    edges = to_pandas(graph)[1]
    lone = np.flatnonzero(
        np.bincount(np.append(graph.sources, graph.targets), minlength=len(graph.names)) == 0
    )
    rows = len(edges) + len(lone)
    columns = [(title, typed_column(column).reindex(range(rows))) for title, column in _columns(edges)]
    for _, ends in columns[:2]:
        ends.iloc[len(edges) :] = [graph.names[node] for node in lone]
    title = "direction" if "type" in (title.casefold() for title, _ in columns) else "type"
    columns.insert(
        2, (title, pd.Series(["Directed" if graph.directed else "Undirected"] * rows, dtype="string"))
    )
    return frame_of(columns, rows)


def _write_json(graph: Graph, stream: IO[str]) -> None:
    def record(identity: dict[str, str], values: dict[str, Any]) -> str:
        # JSON has no infinity, but every parser reads a number this large as one.
        infinite = {
            key: values.pop(key) for key, value in list(values.items()) if value in (math.inf, -math.inf)
        }
        clashing = {key: values.pop(key) for key in (*identity, "attributes") if key in values}
        text = json.dumps(
            identity | values | ({"attributes": clashing} if clashing else {}), ensure_ascii=False
        )
        extra = (f", {json.dumps(key)}: {'-' * (value < 0)}1e999" for key, value in infinite.items())
        return f"{text[:-1]}{''.join(extra)}}}"

    stream.write(
        f'{{"directed": {json.dumps(graph.directed)}, "multigraph": false, "graph": {{}},\n"nodes": [\n'
    )
    stream.write(",\n".join(record({"id": name}, values) for name, values in node_records(graph)))
    stream.write('\n],\n"edges": [\n')
    stream.write(
        ",\n".join(
            record({"source": one, "target": other}, values) for one, other, values in edge_records(graph)
        )
    )
    stream.write("\n]}\n")


def _nodes_path(path: Path) -> Path:
    packing = path.suffix if path.suffix.lower() in PACKED_SUFFIXES else ""
    plain = Path(path.name.removesuffix(packing))
    return path.parent / f"{plain.stem}.nodes{plain.suffix}{packing}"


def write_all(writers: dict[Path, Callable[[IO[str]], None]], replace: bool) -> None:
    """Write every file under another name before any takes its own, so that a failure loses nothing."""
    for path in writers:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a plain file. Choose another name.")
        if path.exists() and not replace:
            raise ConflictError(f"{path} exists. Choose another name, or overwrite it with --replace.")
    drafts = {path: path.resolve().with_name(f".graphnav-{secrets.token_hex(8)}.part") for path in writers}
    try:
        for path, write in writers.items():
            with _text_stream(drafts[path], path) as stream:
                write(stream)
        for path, draft in drafts.items():
            draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


@contextmanager
def _text_stream(draft: Path, path: Path) -> Iterator[IO[str]]:
    with ExitStack() as stack:
        stream: Any = stack.enter_context(draft.open("xb"))
        if path.exists():
            draft.chmod(path.stat().st_mode)
        if path.suffix.lower() == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED))
            stream = archive.open(path.stem, "w", force_zip64=True)
        elif pack := _PACKERS.get(path.suffix.lower()):
            stream = pack(stream, "wb")
        yield stack.enter_context(io.TextIOWrapper(stream, "utf-8", newline=""))
