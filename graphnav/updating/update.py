"""Removing links, adding links and setting attributes, from edge tables."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from graphnav.core.words import counted
from graphnav.errors import InputError
from graphnav.navigation.request import GEO
from graphnav.store import changes
from graphnav.store.catalogue import Entry, Summary
from graphnav.store.connection import Connection
from graphnav.store.snapshot import Snapshot
from graphnav.store.writer import writing
from graphnav.updating.change import Change, Link, links_between
from graphnav.updating.committing import commit_change
from graphnav.updating.indexes import is_cost
from graphnav.updating.matching import matching_links, spelled_ends, with_added, with_values
from graphnav.updating.tables import match_columns, newcomers_of, read_table, rows_of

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
    given = {role: read_table(table, options) for role, table in tables.items() if table is not None}
    if not given:
        raise InputError("Give at least one of --add, --remove and --set.")
    match = match_columns(given.get("set"), match)
    with writing(connection, name) as writer:
        snapshot = _checked(Snapshot(connection, writer.existing_entry()))
        entry, positions = snapshot.entry, snapshot.topology.positions
        newcomers = newcomers_of(given.get("add"), positions)
        positions = positions | {node["name"]: index for index, node in enumerate(newcomers, entry.nodes)}
        names = list(positions)
        rows = {role: rows_of(snapshot, role, raw, positions) for role, raw in given.items()}
        before = links_between(snapshot, {row.pair for some in rows.values() for row in some})

        after, set_links = before, 0
        if "remove" in given:
            keys = list(given["remove"].edge_attributes.columns)
            found = matching_links(entry, names, after, rows["remove"], keys, "remove")
            after = [link for place, link in enumerate(after) if place not in found]
        after = with_added(after, rows.get("add", []), directed=entry.directed)
        if "set" in given:
            keys = [key for key in given["set"].edge_attributes.columns if key not in match]
            found = matching_links(entry, names, after, rows["set"], match, "set")
            for place, row in found.items():
                after[place] = with_values(after[place], {key: row.properties.get(key) for key in keys})
            set_links = len(found)
        _require_costs(entry, names, after)

        change = Change(before, after, newcomers)
        summary = commit_change(writer, snapshot, entry, change, rebuild=is_worth_rebuilding(entry, change))
    merged = max(0, len(given["add"].sources) - len(change.added)) if "add" in given else 0
    # Nothing of the table to remove is stored, so how it was read matters only if a row fails to match.
    notes = [
        f"In the table to {role}: {note}" for role in given if role != "remove" for note in given[role].notes
    ]
    if "set" in given:
        notes.append(f"The rows to set matched {counted(set_links, 'link')}.")
    if merged:
        notes.append(f"Merged {counted(merged, 'repeated row')}: the property rows keeps their number.")
    return Update(
        **vars(replace(summary, notes=(*notes, *summary.notes))),
        added_nodes=len(newcomers),
        added_links=len(change.added),
        merged_rows=merged,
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


def _require_costs(entry: Entry, names: list[str], links: list[Link]) -> None:
    """One unfit value of the default cost would block every route."""
    if entry.weight in (None, GEO):
        return
    for link in links:
        if not is_cost(cost := link.properties.get(str(entry.weight))):
            raise InputError(
                f"The link {spelled_ends(names, link)} would have {entry.weight} = {cost!r:.60}, and a cost is "
                "a number that is not negative. Nothing was changed."
            )
