"""GML. NetworkX's reader refuses repeated edges, repeated labels and UTF-8, which real files have."""

import html
import re
from collections.abc import Iterator
from typing import Any

from graphnav.formats.files import File
from graphnav.formats.graphs.records import Edge, Node, graph_of_records, named_by
from graphnav.formats.literals import INTEGER, NUMBER
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.values import MAX_DEPTH, as_name

_TOKEN = re.compile(r'\r\n?|\n|#[^\r\n]*|"[^"]*"?|[\[\]]|[^\s\[\]"]+')
_KEY = re.compile(r"[^\W\d][\w.:-]*")
_ENTITY = re.compile(r"&#?\w{1,10};")

# A key, its value and its line. The value is a number, a text or a list of entries.
Entry = tuple[str, Any, int]


def read(file: File) -> RawGraph:
    """Read the file's graph. Labels name the nodes if each has its own."""
    graphs = [entry for entry in _entries(file, _tokens(file), 0) if entry[0] == "graph"]
    if len(graphs) != 1 or not isinstance(graphs[0][1], list):
        raise file.error("a GML file should hold one 'graph [ … ]'.", graphs[-1][2] if graphs else 1)
    nodes, edges, directed = [], [], False
    for key, value, line in graphs[0][1]:
        if key == "directed":
            directed = value in (1, "1", "true")
        elif key in ("node", "edge"):
            if not isinstance(value, list):
                raise file.error(f"'{key}' should be followed by '[ … ]'.", line)
            record = _record(value)
            if key == "node":
                nodes.append(Node(as_name(record.pop("id", "")), record, line))
            else:
                source, target = as_name(record.pop("source", "")), as_name(record.pop("target", ""))
                edges.append(Edge(source, target, record, None, line))
    metadata = _record([entry for entry in graphs[0][1] if entry[0] not in ("directed", "node", "edge")])
    multigraph = metadata.pop("multigraph", 0) == 1
    raw = graph_of_records(nodes, edges, directed, file.error, metadata=metadata, multigraph=multigraph)
    return named_by(raw, "label")


def _tokens(file: File) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(file.text()):
        token = match[0]
        if token[0] in "\r\n":
            line += 1
        elif token[0] != "#":
            yield token, line
            line += token.count("\n")


def _entries(file: File, tokens: Iterator[tuple[str, int]], depth: int) -> list[Entry]:
    entries: list[Entry] = []
    for key, line in tokens:
        if key == "]" and depth:
            return entries
        if not _KEY.fullmatch(key):
            raise file.error(f"{key[:30]!r} stands where a key should.", line)
        token, _ = next(tokens, ("]", line))
        if token == "]":
            raise file.error(f"{key[:30]!r} has no value. Is the file cut off?", line)
        if depth > MAX_DEPTH:
            raise file.error(f"lists are nested more than {MAX_DEPTH} deep.", line)
        entries.append(
            (key, _entries(file, tokens, depth + 1) if token == "[" else _value(file, token, line), line)
        )
    if depth:
        raise file.error("the file ends before a '[' is closed. Is it cut off?", file.last_line)
    return entries


def _value(file: File, token: str, line: int) -> int | float | str:
    if token[0] == '"':
        if token.count('"') < 2:
            raise file.error("a quote opens here and never closes. Is the file cut off?", line)
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), token[1:-1])
    if INTEGER.fullmatch(token):
        return int(token)
    return float(token) if NUMBER.fullmatch(token) or token == "NAN" else token


def _record(entries: list[Entry]) -> dict[str, Any]:
    """A key that repeats stands for a list."""
    values: dict[str, list[Any]] = {}
    for key, value, _ in entries:
        values.setdefault(key, []).append(_record(value) if isinstance(value, list) else value)
    return {key: found[0] if len(found) == 1 else found for key, found in values.items()}
