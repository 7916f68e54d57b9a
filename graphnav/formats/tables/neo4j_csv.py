"""The CSV headers of `neo4j-admin database import`, and the one file in which APOC exports a whole graph."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

import pandas as pd

from graphnav.formats.graphs.records import named_by
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.tables.ends import choose_ends, read_ends
from graphnav.formats.tables.layout import Layout
from graphnav.formats.tables.names import notes_on_names
from graphnav.formats.tables.stray_rows import require_no_stray_row
from graphnav.formats.tables.table import Column, Table, notes_on
from graphnav.formats.tables.titles import word
from graphnav.formats.tables.two_mode import as_two_mode
from graphnav.formats.values import frame_of

_FIELD = re.compile(
    r"(?P<name>.*?): *(?P<kind>[A-Za-z_ ]+)(?P<array>\[\])?(?:[(（](?P<space>.*)[)）])?(?:\{.*\})?"
)
_APOC = ("_id", "_labels", "_start", "_end", "_type")
_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("int", "long", "short", "byte"), int),
    **dict.fromkeys(("float", "double"), float),
    **dict.fromkeys(("string", "char", "point", "duration", "type", "label"), str),
    **dict.fromkeys(
        ("datetime", "localdatetime"), lambda text: datetime.fromisoformat(text.partition("[")[0])
    ),
    **dict.fromkeys(("time", "localtime"), time.fromisoformat),
    "date": date.fromisoformat,
    "boolean": lambda text: text.lower() == "true",
}


def id_column(table: Table, kind: str) -> tuple[int, str | None] | None:
    """The position and the id space of the column whose kind is "id", "start_id" or "end_id"."""
    fields = map(_FIELD.fullmatch, table.titles)
    return next(
        ((at, f["space"]) for at, f in enumerate(fields) if f and word(f["kind"]) == word(kind)), None
    )


def is_admin_import(table: Table, source: Column | None) -> bool:
    """A file of nodes counts too, unless the user chose columns of it as the ends."""
    has_ends = id_column(table, "start_id") and id_column(table, "end_id")
    return bool(has_ends or (source is None and id_column(table, "id")))


def read_admin_import(
    table: Table, layout: Layout, source: Column | None, target: Column | None, two_mode: bool | None
) -> RawGraph:
    """Read a file of relationships. Ends from two id spaces are two kinds of node."""
    start, end = id_column(table, "start_id"), id_column(table, "end_id")
    if not start or not end:
        raise table.error("this is a file of nodes. Load the relationships, and give this one with --nodes.")
    ends = choose_ends(table, source or start[0] + 1, target or end[0] + 1)
    if ends == (end[0], start[0]):
        start, end = end, start
    table, raw = read_ends(table, ends, skip_empty=layout.missing == "")
    if layout.header is None:
        require_no_stray_row(table, ends, raw, "Remove it or, if it is an edge, say --header.")
    attributes = declared_attributes(table, list(ends))
    raw = replace(raw, edge_attributes=attributes).noting(*notes_on(attributes), *notes_on_names(raw.names))
    two_spaces = start[1] != end[1]
    if two_mode or (two_spaces and two_mode is None):
        return as_two_mode(raw, (start[1] or "left", end[1] or "right") if two_spaces else ("left", "right"))
    return raw


def declared_attributes(table: Table, leave_out: list[int]) -> pd.DataFrame:
    """The other columns, under their names and with the types that the header declares."""
    columns = []
    for at, title in enumerate(table.titles):
        field = _FIELD.fullmatch(title)
        kind = word(field["kind"]) if field else ""
        if at in leave_out or kind == "ignore":
            continue
        if not field or kind not in _PARSERS:
            columns.append((title, table.values(at)))
            continue
        values: list[Any] = []
        for row, text in enumerate(table.text(at)):
            try:
                is_list, parse = field["array"] or kind == "label", _PARSERS[kind]
                values.append(text and (list(map(parse, text.split(";"))) if is_list else parse(text)))
            except ValueError:
                raise table.error(f"{text[:30]!r} is not of the type that {title!r} declares.", row) from None
        name = {"type": "type", "label": "labels"}.get(kind, field["name"])
        columns.append((name, pd.Series(values, dtype=object)))
    return frame_of(columns, len(table))


def is_apoc(table: Table) -> bool:
    return set(_APOC) <= set(map(str.casefold, table.titles))


def read_apoc(table: Table) -> RawGraph:
    """A row with a `_start` is a relationship, and any other a node."""
    key, labels, start, end, kind = map(table.find, _APOC)
    is_node = (table.text(start) == "").to_numpy()
    nodes, links = table[is_node], table[~is_node]
    ids = pd.Index(nodes.text(key))
    if (unfit := ids.duplicated() | (ids == "")).any():
        raise nodes.error("a node needs an _id of its own.", unfit.argmax())
    sources, targets = (ids.get_indexer(pd.Index(links.text(at))) for at in (start, end))
    if (unknown := (sources < 0) | (targets < 0)).any():
        raise links.error("a relationship ends at an _id that no node has.", unknown.argmax())
    node_attributes = nodes.attributes([key, labels]).dropna(axis="columns", how="all")
    label_lists = [text.split(":")[1:] or None for text in nodes.text(labels)]
    node_attributes.insert(0, "labels", pd.Series(label_lists, dtype=object), allow_duplicates=True)
    titles = [*table.titles[:kind], "type", *table.titles[kind + 1 :]]
    attributes = replace(links, titles=titles).attributes([key, start, end])
    notes = (*table.notes, *notes_on(attributes))
    name = next((str(title) for title in node_attributes if str(title).casefold() == "name"), "name")
    return named_by(RawGraph(ids.tolist(), sources, targets, node_attributes, attributes, notes=notes), name)
