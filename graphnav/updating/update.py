"""Removing links, adding links and setting attributes, from edge tables."""

import shlex
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from graphnav.core.reserved import CLASH_PREFIX, EDGE_PROPERTIES
from graphnav.core.words import counted
from graphnav.errors import InputError, NotFoundError, suggest
from graphnav.formats.merging import merge_rows
from graphnav.formats.raw_graph import RawGraph
from graphnav.formats.reading import read_rows
from graphnav.formats.values import as_name, as_text, require_unicode
from graphnav.navigation.request import GEO
from graphnav.store import changes
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.connection import Connection
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import writing
from graphnav.updating.change import Change, Link, links_between, links_of
from graphnav.updating.committing import commit_change
from graphnav.updating.indexes import is_cost

QUICK_TO_REBUILD = 20_000


@dataclass(frozen=True)
class Update(Summary):
    """A network's summary after an update, and what the update did."""

    added_nodes: int
    added_links: int
    merged_rows: int
    """Rows to add that equalled a link, and are counted in its `rows`."""
    removed_links: int
    set_links: int
    """The links that matched a row to set."""


def update(
    connection: Connection, name: str, tables: dict[str, Any], match: Iterable[str], options: dict[str, Any]
) -> Update:
    """Apply the `tables` "remove", "add" and "set" in that order, as one write. `options` are those of `read_rows`.

    Raises:
        InputError: A table cannot be read, a cost is unfit, or the network is a copy.
        NotFoundError: A row to remove or set matches no link.
    """
    given = {
        role: read_rows(table, may_be_empty=True, **options)
        for role, table in tables.items()
        if table is not None
    }
    if not given:
        raise InputError("Give at least one of --add, --remove and --set.")
    match = _match_columns(given.get("set"), match)
    with writing(connection, name) as writer:
        snapshot = _checked(Snapshot(connection, writer.existing_entry()))
        entry, positions = snapshot.entry, snapshot.topology.positions
        newcomers = _newcomers(given.get("add"), positions)
        positions = positions | {node: index for index, node in enumerate(newcomers, entry.nodes)}
        names = [*snapshot.names, *newcomers]
        rows = {role: _rows(snapshot, role, raw, positions) for role, raw in given.items()}
        before = links_between(snapshot, {row.pair for some in rows.values() for row in some})

        after, set_links = before, 0
        if "remove" in given:
            keys = list(given["remove"].edge_attributes.columns)
            found = _matches(entry, names, after, rows["remove"], keys, "remove")
            after = [link for place, link in enumerate(after) if place not in found]
        after = _with_added(after, rows.get("add", []), directed=entry.directed)
        if "set" in given:
            keys = [key for key in given["set"].edge_attributes.columns if key not in match]
            found = _matches(entry, names, after, rows["set"], match, "set")
            for place, row in found.items():
                after[place] = _with_values(after[place], {key: row.properties.get(key) for key in keys})
            set_links = len(found)
        _require_costs(entry, names, after)

        change = Change(before, after, [{"name": node} for node in newcomers])
        summary = commit_change(writer, snapshot, entry, change, rebuild=is_worth_rebuilding(entry, change))
    merged = len(given["add"].sources) - len(change.added) if "add" in given else 0
    notes = [f"{role.capitalize()}: {note}" for role, raw in given.items() for note in raw.notes]
    notes += [f"The rows to set matched {counted(set_links, 'link')}."] * ("set" in given)
    notes += [f"Merged {counted(merged, 'repeated row')}: the property rows keeps their number."] * (
        merged > 0
    )
    return Update(
        **vars(replace(summary, notes=(*notes, *summary.notes))),
        added_nodes=len(newcomers),
        added_links=len(change.added),
        merged_rows=max(0, merged),
        removed_links=len(change.removed),
        set_links=set_links,
    )


def is_worth_rebuilding(entry: Entry, change: Change) -> bool:
    """Whether deriving the climbs and trees again adds little, as the network is small or the change large."""
    return entry.nodes + entry.links <= max(QUICK_TO_REBUILD, 10 * (len(change.added) + len(change.removed)))


def _checked(snapshot: Snapshot) -> Snapshot:
    """Reading the topology checks its fingerprint, which spares the scan of `Snapshot.verify`."""
    if snapshot.entry.is_copy:
        raise InputError(
            f"{snapshot.name!r} is a copy of a graph in Neo4j. Change the original, and run "
            f"`graphnav refresh {shlex.quote(snapshot.name)}`."
        )
    if list(snapshot.read("network/count_nodes")[0]) != [snapshot.nodes] * 2:
        raise changes.changed(snapshot.name)
    return snapshot


def _match_columns(table: RawGraph | None, match: Iterable[str]) -> list[str]:
    wanted = [match] if isinstance(match, str) else list(match)
    if table is None:
        if wanted:
            raise InputError("--match names columns of the table of --set. Give that table.")
        return []
    titles = {title.casefold(): title for title in table.edge_attributes.columns}
    keys = []
    for column in wanted:
        key = titles.get(column.casefold()) or titles.get(CLASH_PREFIX + column.casefold())
        if key is None:
            raise InputError(
                f"The table to set has no attribute {column!r}.{suggest(column, titles.values())}"
            )
        keys.append(key)
    if len(table.sources) and set(keys) == set(table.edge_attributes.columns):
        raise InputError("The table to set needs a column beside its ends and those of --match.")
    return keys


def _newcomers(table: RawGraph | None, positions: dict[str, int]) -> list[str]:
    newcomers = [name for name in (table.names if table else []) if name not in positions]
    if "" in newcomers:
        raise InputError("A node has an empty name. Give it one.")
    require_unicode(newcomers)
    return newcomers


def _rows(snapshot: Snapshot, role: str, table: RawGraph, positions: dict[str, int]) -> list[Link]:
    """A table's rows, between the network's indices. Those to add are merged as `load` would merge them."""
    if not len(table.sources):
        return []
    for name in table.names:
        if name not in positions:
            raise snapshot.no_such_node(name, f"Nothing was changed, as a row to {role} matches no link. ")
    indices = np.array([positions[name] for name in table.names])
    if role != "add":
        return links_of(indices[table.sources], indices[table.targets], table.edge_attributes)
    links = merge_rows(table, table.edge_attributes, snapshot.entry.directed, mutual_only=False)
    return links_of(indices[links.sources], indices[links.targets], links.properties)


def _signature(link: Link, keys: Sequence[str], *, directed: bool) -> Hashable:
    """Values compare by their spelling, since a small table may type a column otherwise than the whole input did."""
    values = (link.properties.get(key) for key in keys)
    spelled = (
        as_name(value) if type(value) is float else as_text(value) if value is not None else None
        for value in values
    )
    return link[:2] if directed else link.pair, *zip(keys, spelled, strict=True)


def _matches(
    entry: Entry, names: list[str], links: list[Link], rows: list[Link], keys: Sequence[str], role: str
) -> dict[int, Link]:
    """The places of the links that agree with a row in ends and `keys`, each with the last such row."""
    places = defaultdict(list)
    for place, link in enumerate(links):
        places[_signature(link, keys, directed=entry.directed)].append(place)
    found = [places[_signature(row, keys, directed=entry.directed)] for row in rows]
    if missing := [row for row, some in zip(rows, found, strict=True) if not some]:
        row = missing[0]
        values = ", ".join(f"{key} = {row.properties.get(key)!r:.60}" for key in keys)
        raise NotFoundError(
            f"Nothing was changed, as {len(missing):,} of the rows to {role} matched no link. {entry.name!r} has no "
            f"link {_ends(names, row)}{values and f' with {values}'}."
        )
    return {place: row for row, some in zip(rows, found, strict=True) for place in some}


def _with_added(links: list[Link], new: list[Link], *, directed: bool) -> list[Link]:
    """A new link that equals another merges with it, as its rows would have in one input."""

    def content(link: Link) -> Hashable:
        return _signature(link, sorted(link.properties.keys() - EDGE_PROPERTIES), directed=directed)

    links, places = list(links), {content(link): place for place, link in enumerate(links)}
    for link in new:
        if (place := places.get(content(link))) is None:
            links.append(link)
            continue
        old = links[place]
        values = {"rows": sum(_count(each) for each in (old, link))}
        if link.source != old.source or link.properties.get("mutual"):
            values["mutual"] = True
        links[place] = _with_values(old, values)
    return links


def _count(link: Link) -> int:
    rows = link.properties.get("rows")
    return rows if isinstance(rows, int) else 1


def _with_values(link: Link, values: dict[str, Any]) -> Link:
    merged = link.properties | values
    return link._replace(properties={key: value for key, value in merged.items() if value is not None})


def _require_costs(entry: Entry, names: list[str], links: list[Link]) -> None:
    """One unfit value of the default cost would block every route."""
    if entry.weight in (None, GEO):
        return
    for link in links:
        if not is_cost(cost := link.properties.get(str(entry.weight))):
            raise InputError(
                f"The link {_ends(names, link)} would have {entry.weight} = {cost!r:.60}, and a cost is a number "
                "that is not negative. Nothing was changed."
            )


def _ends(names: list[str], link: Link) -> str:
    return f"{names[link.source]!r} → {names[link.target]!r}"
