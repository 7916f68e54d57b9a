"""Edge lists as NetworkX writes them by default, with attributes in braces: `a b {'weight': 2}`."""

import ast
import re
import warnings
from functools import cache, partial
from typing import Any

from graphnav.formats.files import File
from graphnav.formats.graphs.records import Edge, graph_of_records
from graphnav.formats.raw_graph import RawGraph

# A name is a word or, as in a grid, a tuple.
_NAME = r"(\([^()]*+\)|[^\s,;]++)"
_ROW = re.compile(rf"\s*+{_NAME}[ \t,;]++{_NAME}[ \t,;]++(\{{.*\}})\s*")
_NUMPY_SCALAR = re.compile(r"\bnp\.\w+\(([^()]*)\)")
MAX_ATTRIBUTE_TEXT = 100_000


def read(file: File) -> RawGraph:
    """Read each row's braces as a Python literal; nothing in them is run."""
    parse = cache(partial(python_literal, kind=dict))
    edges = []
    for line, text in enumerate(file.lines(), 1):
        if not text.strip() or text.startswith("#"):
            continue
        row = _ROW.fullmatch(text)
        if not row or (attributes := parse(row[3])) is None:
            raise file.error("two names without spaces and attributes in braces should stand here.", line)
        edges.append(Edge(row[1], row[2], attributes, None, line))
    return graph_of_records([], edges, None, file.error)


def python_literal(text: str, kind: type) -> Any:
    """The dict or list that `text` spells in Python, or None."""
    if len(text) > MAX_ATTRIBUTE_TEXT:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(_NUMPY_SCALAR.sub(r"\1", text))
    except (MemoryError, RecursionError, SyntaxError, TypeError, ValueError):
        return None
    return value if isinstance(value, kind) else None
